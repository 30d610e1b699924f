# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 5107
values: |
  xs = [962, 960, 958, 956, 954, 952]
choices:
  xs: [962, 960, 958, 956, 954, 952]
size: 100
