# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 4569
values: |
  xs = [917, 917, 545, 211, 578, 239]
choices:
  xs: [917, 917, 545, 211, 578, 239]
size: 100
