# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'languages_best'
kind: best
goal: maximize
utility: 4286202070
values: |
  version = "65.56"
  sum = "(yz+yz+yz+(yz)+x+yz+(x)+(yz+yz)+(x))+yz"
  miss = "7464638895x75611+1+4+5+0+0+(4+9)+2+3+8+4"
  packet = "\x00։ԇ\xff\xf2"
  single = 0.41464144
choices:
  version: "65.56"
  sum: "(yz+yz+yz+(yz)+x+yz+(x)+(yz+yz)+(x))+yz"
  miss: "7464638895x75611+1+4+5+0+0+(4+9)+2+3+8+4"
  packet: {escaped bytes: '\x{00d689d487fff2}'}
  single: 0.41464143991470337
size: 100
