# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 4830
values: |
  xs = [932, 932, 933, 932, 932, 967]
choices:
  xs: [932, 932, 933, 932, 932, 967]
size: 100
