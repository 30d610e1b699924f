# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'described_fails/negative=true'
kind: failure
message: 'abs(x) < 100 is false'
values: |
  x = -100
choices:
  x: -100
size: 1
