# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: best
goal: maximize
utility: 3183
values: |
  xs = [899, 899, 899, 52, 52, 52]
choices:
  xs: [899, 899, 899, 52, 52, 52]
size: 100
