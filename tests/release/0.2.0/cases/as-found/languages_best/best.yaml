# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'languages_best'
kind: best
goal: maximize
utility: 4247331706
values: |
  version = "65.54.56"
  sum = "(yz+yz+yz+(yz)+x+yz+(x)+x+(x))+yz+(yz+x)"
  miss = "7463238895x75611+1+4+5+0+0+(4+9)+2+3+4+8"
  packet = "\x00\xf2\xe5\xd8˾\xb1\xa4\x97"
  single = 0.41464144
choices:
  version: "65.54.56"
  sum: "(yz+yz+yz+(yz)+x+yz+(x)+x+(x))+yz+(yz+x)"
  miss: "7463238895x75611+1+4+5+0+0+(4+9)+2+3+4+8"
  packet: {escaped bytes: '\x{00f2e5d8cbbeb1a497}'}
  single: 0.41464143991470337
size: 100
