# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.625
values: |
  xs = [0, 163, 433, 433, 654, 226]
choices:
  xs: [0, 163, 433, 433, 654, 226]
size: 100
