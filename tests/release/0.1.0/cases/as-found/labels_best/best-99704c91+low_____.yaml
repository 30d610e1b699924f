# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'labels_best'
kind: best
label: 'low / é'
goal: minimize
utility: 2.5
values: |
  xs = [331, 999, 632, 999, 999, 122]
choices:
  xs: [331, 999, 632, 999, 999, 122]
size: 100
