# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'lists_best'
kind: best
goal: maximize
utility: 4240168572
values: |
  plain = [255, 0, 11, 0, 6, -48, -90, 0]
  empty = []
  unique = [8, 0, 1, 3, 2, 5, 4, 6]
  order = [6, 3, 4, 5, 1, 2, 0]
  nested = [[], [97989, 0, 29491], [0, 44226, 6]]
  flags = [false, false, false, true, true, true, true]
  sides = [left, up, left, up]
  reals = [7.139163035513557, 8.825628120447128]
  small = [6, 29]
  bytes = ")\x02\xff^\x85\x02\2751"
choices:
  plain: [255, 0, 11, 0, 6, -48, -90, 0]
  empty: []
  unique: [8, 0, 1, 3, 2, 5, 4, 6]
  order: [6, 3, 4, 5, 1, 2, 0]
  nested: [[], [97989, 0, 29491], [0, 44226, 6]]
  flags: [0, 0, 0, 1, 1, 1, 1]
  sides: [0, 2, 0, 2]
  reals: [7.139163035513557, 8.825628120447128]
  small: [6, 29]
  bytes: {escaped bytes: ')\x02\xff^\x{8502bd}1'}
size: 100
