# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 2858}]}, {times: 1, of: [{item: 6142}]}, {of: [{item: 39}, {item: 9070}]}]
size: 32
