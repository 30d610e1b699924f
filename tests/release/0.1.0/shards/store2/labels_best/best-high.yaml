# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 3960
values: |
  xs = [331, 331, 331, 331, 331, 331]
choices:
  xs: [331, 331, 331, 331, 331, 331]
size: 100
