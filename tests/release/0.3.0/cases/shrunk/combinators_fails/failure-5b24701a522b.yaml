# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'combinators_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  mapped = twice(1)
  invertible = twice(1)
  filtered = 1
  composed = {from = 1, to = 1}
  custom = roll_port(0, 0)
  in_domain = 1024
  own_shrinker = 1
  not_shrunk = 356
  own_printer = :1
  by_name = [10, 10]
  text_by_name = "xxx"
  digest 2317421418
choices:
  mapped: 1
  invertible: 1
  filtered: 1
  composed: {from: 1, to: 1}
  custom: {roll: 0, roll#2: 0.0}
  in_domain: {made: {roll: 0, roll#2: 0.0}}
  own_shrinker: 1
  not_shrunk: 356
  own_printer: 1
  by_name: [10, 10]
  text_by_name: "xxx"
size: 60
