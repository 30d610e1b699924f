# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'labels_best'
kind: best
label: 'high'
goal: maximize
utility: 5479
values: |
  xs = [974, 973, 973, 973, 973, 973]
choices:
  xs: [974, 973, 973, 973, 973, 973]
size: 100
