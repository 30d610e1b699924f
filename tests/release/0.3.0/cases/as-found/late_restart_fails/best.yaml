# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: best
goal: maximize
utility: 3932
values: |
  xs = [919, 102, 950, 103, 981, 104]
choices:
  xs: [919, 102, 950, 103, 981, 104]
size: 100
