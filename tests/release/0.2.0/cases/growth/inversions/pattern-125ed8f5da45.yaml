# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 3597}, {item: 3597}]}, {times: 2, of: [{item: 3602, step: -1}]}]
size: 32
