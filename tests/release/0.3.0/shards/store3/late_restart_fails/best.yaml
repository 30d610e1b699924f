# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: best
goal: maximize
utility: 2297
values: |
  xs = [118, 568, 899, 52, 721, 252]
choices:
  xs: [118, 568, 899, 52, 721, 252]
size: 100
