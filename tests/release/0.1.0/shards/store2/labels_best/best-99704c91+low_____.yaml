# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.625
values: |
  xs = [324, 999, 331, 999, 331, 999]
choices:
  xs: [324, 999, 331, 999, 331, 999]
size: 100
