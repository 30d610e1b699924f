# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 8179}]}, {times: 1, of: [{item: 880}]}, {of: [{item: 1119}]}, {times: 1,
      of: [{item: 2661}]}]
size: 32
