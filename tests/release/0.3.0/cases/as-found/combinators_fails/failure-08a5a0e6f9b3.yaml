# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'combinators_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  mapped = twice(68)
  invertible = twice(18)
  filtered = 1
  composed = {from = 25, to = 26}
  custom = roll_port(0, 0.0002816959254338101)
  in_domain = 6370
  own_shrinker = 53
  not_shrunk = 63
  own_printer = :63
  by_name = [15, 56, 13, 83]
  text_by_name = "yzxyx"
  digest 270189025
choices:
  mapped: 68
  invertible: 18
  filtered: 1
  composed: {from: 25, to: 26}
  custom: {roll: 0, roll#2: 0.0002816959254338101}
  in_domain: {made: {roll: 5282, roll#2: 1.0}}
  own_shrinker: 53
  not_shrunk: 63
  own_printer: 63
  by_name: [15, 56, 13, 83]
  text_by_name: "yzxyx"
size: 60
