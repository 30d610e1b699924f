# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: best
goal: maximize
utility: 3431
values: |
  xs = [911, 904, 911, 42, 904, 45]
choices:
  xs: [911, 904, 911, 42, 904, 45]
size: 100
