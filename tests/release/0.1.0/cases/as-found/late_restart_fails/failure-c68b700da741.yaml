# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [195, 190, 999, 552, 197, 553]
choices:
  xs: [195, 190, 999, 552, 197, 553]
size: 100
