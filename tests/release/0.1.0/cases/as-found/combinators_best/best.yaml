# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'combinators_best'
kind: best
goal: maximize
utility: 4183250034
values: |
  mapped = twice(17)
  invertible = twice(10)
  filtered = 9
  composed = {from = 10, to = 17}
  custom = roll_port(4, 0.7166764743832502)
  in_domain = 1088
  own_shrinker = 10
  not_shrunk = 933
  own_printer = :409
  by_name = [10, 31]
  text_by_name = "xyy"
choices:
  mapped: 17
  invertible: 10
  filtered: 9
  composed: {from: 10, to: 17}
  custom: {roll: 4, roll#2: 0.7166764743832502}
  in_domain: {made: {roll: 8, roll#2: 0.8887390878821853}}
  own_shrinker: 10
  not_shrunk: 933
  own_printer: 409
  by_name: [10, 31]
  text_by_name: [0, 1, 1]
size: 100
