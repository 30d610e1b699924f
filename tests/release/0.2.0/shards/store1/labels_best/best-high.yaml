# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 4193
values: |
  xs = [134, 390, 646, 224, 926, 798]
choices:
  xs: [134, 390, 646, 224, 926, 798]
size: 100
