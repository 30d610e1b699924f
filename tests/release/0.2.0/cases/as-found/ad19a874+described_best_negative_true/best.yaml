# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'described_best/negative=true'
kind: best
goal: maximize
utility: 4256897754
values: |
  x = -555
choices:
  x: -555
size: 100
