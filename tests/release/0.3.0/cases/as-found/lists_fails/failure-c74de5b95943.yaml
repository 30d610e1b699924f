# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'lists_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  plain = [-129, 290, -127]
  empty = []
  unique = [9, 5, 3, 8]
  order = [2, 0, 4, 3, 6, 5, 1]
  nested = [[], [4], [127, 1]]
  flags = [false, false, true, false, false, false, false]
  sides = [left, left, up, right]
  reals = [0.11839106595021566, -9.723179346819363e-189, -4.655644539651825e-36]
  small = [32, 1]
  bytes = "\x84\x1c\xff\x00\x01\xfe\x00\x16\xf8\xff\x90\t\xfc\x16"
  digest 3650099199
choices:
  plain: [-129, 290, -127]
  empty: []
  unique: [9, 5, 3, 8]
  order: [2, 0, 4, 3, 6, 5, 1]
  nested: [[], [4], [127, 1]]
  flags: [0, 0, 1, 0, 0, 0, 0]
  sides: [enum left, enum left, enum up, enum right]
  reals: [0.11839106595021566, -9.723179346819363e-189, -4.655644539651825e-36]
  small: [32, 1]
  bytes: {escaped bytes: '\x{841cff0001fe0016f8ff90}\t\xfc\x16'}
size: 60
