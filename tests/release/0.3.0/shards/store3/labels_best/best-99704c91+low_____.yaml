# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.625
values: |
  xs = [207, 209, 541, 528, 873, 873]
choices:
  xs: [207, 209, 541, 528, 873, 873]
size: 100
