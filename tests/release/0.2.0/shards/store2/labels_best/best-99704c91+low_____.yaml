# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.5
values: |
  xs = [34, 0, 68, 565, 136, 136]
choices:
  xs: [34, 0, 68, 565, 136, 136]
size: 100
