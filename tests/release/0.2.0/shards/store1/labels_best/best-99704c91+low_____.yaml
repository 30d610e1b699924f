# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 1.125
values: |
  xs = [0, 126, 897, 589, 224, 926]
choices:
  xs: [0, 126, 897, 589, 224, 926]
size: 100
