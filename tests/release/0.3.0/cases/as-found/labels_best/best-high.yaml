# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 5849
values: |
  xs = [984, 986, 988, 990, 992, 994]
choices:
  xs: [984, 986, 988, 990, 992, 994]
size: 100
