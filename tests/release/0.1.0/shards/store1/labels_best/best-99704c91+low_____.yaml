# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.5
values: |
  xs = [331, 124, 52, 100, 53, 100]
choices:
  xs: [331, 124, 52, 100, 53, 100]
size: 100
