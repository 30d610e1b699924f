# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_coverage_fails'
kind: coverage
choices:
  text: "(aa()"
size: 100
