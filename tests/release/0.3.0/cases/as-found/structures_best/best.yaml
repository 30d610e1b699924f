# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'structures_best'
kind: best
goal: maximize
utility: 4270969170
values: |
  item = {id = 161, corners = [3, 0, 54], name = "_XcSd"}
  pair = {first = true, second = 98}
  optional = [6, NULL, 1, 1, NULL]
  shapes = [DOT, DOT, DOT, DOT, DOT]
  one_of = [2, 2, 1, 0]
  weighted = [101, 109, 102, 0]
  tree = {key = 9, left = NULL, right = NULL}
  leafy = {key = -6}
choices:
  item: {id: 161, corners: [3, 0, 54], name: "_XcSd"}
  pair: {first: 1, second: 98}
  optional: [{branch 1: 6}, {branch 0: null}, {branch 1: 1}, {branch 1: 1}, {branch 0: null}]
  shapes: [{variant DOT: {}}, {variant DOT: {}}, {variant DOT: {}}, {variant DOT: {}}, {variant DOT: {}}]
  one_of: [{branch 0: 2}, {branch 0: 2}, {branch 0: 1}, {branch 0: 0}]
  weighted: [{branch 1: 101}, {branch 1: 109}, {branch 1: 102}, {branch 0: 0}]
  tree: {branch 1: {key: 9, left: {branch 0: null}, right: {branch 0: null}}}
  leafy: {branch 0: {key: -6}}
size: 100
