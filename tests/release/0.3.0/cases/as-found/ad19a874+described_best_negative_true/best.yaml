# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'described_best/negative=true'
kind: best
goal: maximize
utility: 4265141422
values: |
  x = -322
choices:
  x: -322
size: 100
