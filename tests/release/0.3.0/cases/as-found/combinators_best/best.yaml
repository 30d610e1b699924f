# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'combinators_best'
kind: best
goal: maximize
utility: 4276495848
values: |
  mapped = twice(42)
  invertible = twice(48)
  filtered = 439
  composed = {from = 8, to = 76}
  custom = roll_port(48, 1)
  in_domain = 1074
  own_shrinker = 90
  not_shrunk = 999
  own_printer = :252
  by_name = [10, 11, 12, 12]
  text_by_name = "zxyz"
choices:
  mapped: 42
  invertible: 48
  filtered: 439
  composed: {from: 8, to: 76}
  custom: {roll: 48, roll#2: 1.0}
  in_domain: {made: {roll: 48, roll#2: 0.0421352169672119}}
  own_shrinker: 90
  not_shrunk: 999
  own_printer: 252
  by_name: [10, 11, 12, 12]
  text_by_name: "zxyz"
size: 100
