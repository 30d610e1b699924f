# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'steered_best'
kind: best
goal: maximize
utility: 4289764698
values: |
  only_neighbor = 250
  added_neighbor = 97381
  through_domain = 8283
  started = 5571
  fixed = 923
choices:
  only_neighbor: 250
  added_neighbor: 97381
  through_domain: {branch 0: 8283}
  started: {made: {roll: 4486, roll#2: 0.9678808813217384}}
  fixed: 923
size: 100
