# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 4340
values: |
  xs = [796, 995, 597, 398, 199, 194]
choices:
  xs: [796, 995, 597, 398, 199, 194]
size: 100
