# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 3500
values: |
  xs = [503, 520, 331, 359, 355, 124]
choices:
  xs: [503, 520, 331, 359, 355, 124]
size: 100
