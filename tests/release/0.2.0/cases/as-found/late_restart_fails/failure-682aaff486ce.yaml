# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [765, 764, 763, 762, 761, 526]
choices:
  xs: [765, 764, 763, 762, 761, 526]
size: 100
