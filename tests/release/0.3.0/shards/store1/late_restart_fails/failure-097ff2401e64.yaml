# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [943, 713, 47, 48, 628, 943]
choices:
  xs: [943, 713, 47, 48, 628, 943]
size: 100
