# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [173, 174, 1, 430, 0, 0]
choices:
  xs: [173, 174, 1, 430, 0, 0]
size: 100
