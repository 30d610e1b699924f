# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.5
values: |
  xs = [211, 578, 239, 524, 239, 933]
choices:
  xs: [211, 578, 239, 524, 239, 933]
size: 100
