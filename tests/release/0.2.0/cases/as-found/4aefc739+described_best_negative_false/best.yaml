# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'described_best/negative=false'
kind: best
goal: maximize
utility: 4190205072
values: |
  x = 165
choices:
  x: 165
size: 100
