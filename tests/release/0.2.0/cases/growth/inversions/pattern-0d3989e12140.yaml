# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 9567}, {item: 9567}]}, {times: 2, of: [{item: 9572, step: -1}]}]
size: 32
