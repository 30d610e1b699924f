# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: best
goal: maximize
utility: 2792
values: |
  xs = [943, 713, 47, 564, 48, 628]
choices:
  xs: [943, 713, 47, 564, 48, 628]
size: 100
