# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'steered_best'
kind: best
goal: maximize
utility: 4257497639
values: |
  only_neighbor = 7564
  added_neighbor = 5312
  through_domain = 3155
  started = 1562
  fixed = 12
choices:
  only_neighbor: 7564
  added_neighbor: 5312
  through_domain: {branch 0: 3155}
  started: {made: {roll: 510, roll#2: 0.45006628423151296}}
  fixed: 12
size: 100
