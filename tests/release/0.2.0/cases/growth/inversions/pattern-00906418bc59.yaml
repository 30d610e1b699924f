# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 9597}]}, {times: 1, of: [{item: 9603, step: -1}]}]
size: 32
