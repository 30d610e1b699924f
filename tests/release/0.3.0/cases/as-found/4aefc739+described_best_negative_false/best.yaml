# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'described_best/negative=false'
kind: best
goal: maximize
utility: 4293021230
values: |
  x = 987
choices:
  x: 987
size: 100
