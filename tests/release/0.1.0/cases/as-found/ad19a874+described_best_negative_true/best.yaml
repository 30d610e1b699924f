# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'described_best/negative=true'
kind: best
goal: maximize
utility: 4286723628
values: |
  x = -233
choices:
  x: -233
size: 100
