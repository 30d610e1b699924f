# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'steered_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  only_neighbor = 32769
  added_neighbor = 99989
  through_domain = 1040
  started = 1030
  fixed = 255
  digest 3211165303
choices:
  only_neighbor: 32769
  added_neighbor: 99989
  through_domain: {made: {roll: 16, roll#2: 1.3401628428766548e-276}}
  started: {made: {roll: 6, roll#2: 1.3269872687866765e-14}}
  fixed: 255
size: 60
