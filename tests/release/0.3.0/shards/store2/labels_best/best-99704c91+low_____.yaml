# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 1.125
values: |
  xs = [983, 999, 1, 996, 2, 2]
choices:
  xs: [983, 999, 1, 996, 2, 2]
size: 100
