# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 4514
values: |
  xs = [432, 360, 288, 227, 144, 145]
choices:
  xs: [432, 360, 288, 227, 144, 145]
size: 100
