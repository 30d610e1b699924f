# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'steered_best'
kind: best
goal: maximize
utility: 4275617528
values: |
  only_neighbor = 7557
  added_neighbor = 5554
  through_domain = 3141
  started = 3370
  fixed = 12
choices:
  only_neighbor: 7557
  added_neighbor: 5554
  through_domain: {branch 0: 3141}
  started: {made: {roll: 2303, roll#2: 0.6870738299391851}}
  fixed: 12
size: 100
