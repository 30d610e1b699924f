# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'steered_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  only_neighbor = 56723
  added_neighbor = 56722
  through_domain = 7032
  started = 6129
  fixed = 248
  digest 1095335426
choices:
  only_neighbor: 56723
  added_neighbor: 56722
  through_domain: {made: {roll: 6000, roll#2: 0.13595317057894196}}
  started: {made: {roll: 5105, roll#2: 6.669908034262324e-07}}
  fixed: 248
size: 60
