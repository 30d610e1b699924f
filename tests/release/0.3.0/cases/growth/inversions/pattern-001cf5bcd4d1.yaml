# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 3509}]}, {times: 1, of: [{item: 3508}]}, {of: [{item: 7329}]}]
size: 32
