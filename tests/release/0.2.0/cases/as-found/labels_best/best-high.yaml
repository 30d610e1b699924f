# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 5935
values: |
  xs = [994, 995, 993, 994, 995, 996]
choices:
  xs: [994, 995, 993, 994, 995, 996]
size: 100
