# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'languages_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  version = "2.4-\n"
  sum = "yz+x+(yz)+yz+x+x+yz+x+x+x+yz"
  miss = "6+14+(2"
  packet = "\x00\x81\x80"
  single = -4.8268844e-06
  digest 2278520524
choices:
  version: "2.4-\n"
  sum: "yz+x+(yz)+yz+x+x+yz+x+x+x+yz"
  miss: "6+14+(2"
  packet: {escaped bytes: '\x{008180}'}
  single: -4.826884378417162e-06
size: 60
