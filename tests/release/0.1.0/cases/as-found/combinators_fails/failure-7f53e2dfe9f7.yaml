# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'combinators_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  mapped = twice(68)
  invertible = twice(18)
  filtered = 249
  composed = {from = 20, to = 20}
  custom = roll_port(76, 0.0669588861983742)
  in_domain = 2017
  own_shrinker = 77
  not_shrunk = 785
  own_printer = :659
  by_name = [38, 47]
  text_by_name = "zxy"
  digest 1265503139
choices:
  mapped: 68
  invertible: 18
  filtered: 249
  composed: {from: 20, to: 20}
  custom: {roll: 76, roll#2: 0.0669588861983742}
  in_domain: {made: {roll: 961, roll#2: 0.5021550354995354}}
  own_shrinker: 77
  not_shrunk: 785
  own_printer: 659
  by_name: [38, 47]
  text_by_name: [2, 0, 1]
size: 60
