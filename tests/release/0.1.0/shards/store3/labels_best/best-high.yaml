# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 5213
values: |
  xs = [655, 434, 655, 226, 774, 655]
choices:
  xs: [655, 434, 655, 226, 774, 655]
size: 100
