# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'lists_best'
kind: best
goal: maximize
utility: 4120275442
values: |
  plain = [255, 0, 300, 0, -25, -48, -90, 0]
  empty = []
  unique = [7, 8, 0, 9, 3, 2, 5, 6]
  order = [0, 2, 6, 3, 4, 5, 1]
  nested = [[], [92945], [], []]
  flags = [false, false, false, true]
  sides = [up, up, left, up]
  reals = [7.398099790541803, 7.398099790541803]
  small = [127, 1]
  bytes = ")\x02\xff^\t\x02\xbd\x1b"
choices:
  plain: [255, 0, 300, 0, -25, -48, -90, 0]
  empty: []
  unique: [7, 8, 0, 9, 3, 2, 5, 6]
  order: [0, 2, 6, 3, 4, 5, 1]
  nested: [[], [92945], [], []]
  flags: [0, 0, 0, 1]
  sides: [enum up, enum up, enum left, enum up]
  reals: [7.398099790541803, 7.398099790541803]
  small: [127, 1]
  bytes: {escaped bytes: ')\x02\xff^\t\x{02bd1b}'}
size: 100
