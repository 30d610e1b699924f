# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_coverage'
kind: coverage
choices:
  text: "("
size: 100
