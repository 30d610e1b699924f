# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [0, 1, 2, 3, 3, 2]
choices:
  xs: [0, 1, 2, 3, 3, 2]
size: 100
