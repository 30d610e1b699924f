# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 1.125
values: |
  xs = [5, 124, 243, 897, 612, 224]
choices:
  xs: [5, 124, 243, 897, 612, 224]
size: 100
