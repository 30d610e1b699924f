# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [912, 905, 912, 0, 0, 0]
choices:
  xs: [912, 905, 912, 0, 0, 0]
size: 100
