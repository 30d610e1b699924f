# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'late_restart_fails'
kind: failure
message: 'sum % 20 != 7 is false'
values: |
  xs = [225, 379, 533, 0, 841, 995]
choices:
  xs: [225, 379, 533, 0, 841, 995]
size: 100
