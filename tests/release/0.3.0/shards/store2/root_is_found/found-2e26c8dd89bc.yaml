# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'root_is_found'
kind: found
values: |
  x = 1234
choices:
  x: 1234
size: 100
