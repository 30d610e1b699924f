# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'lists_best'
kind: best
goal: maximize
utility: 4281588268
values: |
  plain = [-135, -23, -263, 249, -34, 194, -116, 58]
  empty = []
  unique = [1, 8, 6, 9, 7, 4, 5, 2]
  order = [5, 4, 6, 2, 0, 3, 1]
  nested = [[85629], []]
  flags = [true, true, true, false, false, true]
  sides = [left, up, left, up, right, left]
  reals = [0.15189037864629107, 6.412254381743337]
  small = [166, 129]
  bytes = "\xc7{{!\x16\x11\xc0>"
choices:
  plain: [-135, -23, -263, 249, -34, 194, -116, 58]
  empty: []
  unique: [1, 8, 6, 9, 7, 4, 5, 2]
  order: [5, 4, 6, 2, 0, 3, 1]
  nested: [[85629], []]
  flags: [1, 1, 1, 0, 0, 1]
  sides: [0, 2, 0, 2, 1, 0]
  reals: [0.15189037864629107, 6.412254381743337]
  small: [166, 129]
  bytes: [199, 123, 123, 33, 22, 17, 192, 62]
size: 100
