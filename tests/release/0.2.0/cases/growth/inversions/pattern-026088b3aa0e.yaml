# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 7535}, {item: 7535}]}, {times: 2, of: [{item: 7540, step: -1}]}]
size: 32
