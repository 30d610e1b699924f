# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 0.5
values: |
  xs = [14, 200, 393, 597, 5, 995]
choices:
  xs: [14, 200, 393, 597, 5, 995]
size: 100
