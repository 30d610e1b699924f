# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'combinators_best'
kind: best
goal: maximize
utility: 4166804465
values: |
  mapped = twice(42)
  invertible = twice(48)
  filtered = 439
  composed = {from = 8, to = 12}
  custom = roll_port(2965, 0.45702369093241046)
  in_domain = 8335
  own_shrinker = 90
  not_shrunk = 132
  own_printer = :252
  by_name = [20, 100, 79, 11]
  text_by_name = "xyxy"
choices:
  mapped: 42
  invertible: 48
  filtered: 439
  composed: {from: 8, to: 12}
  custom: {roll: 2965, roll#2: 0.45702369093241046}
  in_domain: {made: {roll: 7301, roll#2: 0.17175556381543544}}
  own_shrinker: 90
  not_shrunk: 132
  own_printer: 252
  by_name: [20, 100, 79, 11]
  text_by_name: "xyxy"
size: 100
