# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.5
values: |
  xs = [999, 935, 999, 558, 575, 0]
choices:
  xs: [999, 935, 999, 558, 575, 0]
size: 100
