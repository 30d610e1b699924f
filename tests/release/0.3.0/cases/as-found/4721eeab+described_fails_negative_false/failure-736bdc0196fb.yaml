# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'described_fails/negative=false'
kind: failure
message: 'abs(x) < 100 is false'
values: |
  x = 999
choices:
  x: 999
size: 100
