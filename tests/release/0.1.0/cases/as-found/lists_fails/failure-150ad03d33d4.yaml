# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'lists_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  plain = [-20, -17, 273]
  empty = []
  unique = [1, 8, 3]
  order = [1, 0, 4, 3, 5, 6, 2]
  nested = [[], [88877], [274], [6, 4]]
  flags = [true, false, true, false, true, true, false]
  sides = [left, up, right]
  reals = [-9.410630387036779, -0.2764630055139321, -2.9970644335480223]
  small = [54, 1, 8, 11, 1]
  bytes = "\x08\x02\x00\x00Y\x8f\xc2\x03\x08\x90\x03\t\x01\003e"
  digest 3099327184
choices:
  plain: [-20, -17, 273]
  empty: []
  unique: [1, 8, 3]
  order: [1, 0, 4, 3, 5, 6, 2]
  nested: [[], [88877], [274], [6, 4]]
  flags: [1, 0, 1, 0, 1, 1, 0]
  sides: [0, 2, 1]
  reals: [-9.410630387036779, -0.2764630055139321, -2.9970644335480223]
  small: [54, 1, 8, 11, 1]
  bytes: [8, 2, 0, 0, 89, 143, 194, 3, 8, 144, 3, 9, 1, 3, 101]
size: 60
