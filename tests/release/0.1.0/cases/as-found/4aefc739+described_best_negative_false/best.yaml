# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'described_best/negative=false'
kind: best
goal: maximize
utility: 4236518283
values: |
  x = 953
choices:
  x: 953
size: 100
