# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'described_fails/negative=false'
kind: failure
message: 'abs(x) < 100 is false'
values: |
  x = 564
choices:
  x: 564
size: 100
