# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'structures_best'
kind: best
goal: maximize
utility: 4227598166
values: |
  item = {id = 1, corners = [3, 1, 38], name = "#adb "}
  pair = {first = true, second = 1}
  optional = [NULL, 1, NULL, 7, 1]
  shapes = [DOT, DOT, DOT, DOT, DOT]
  one_of = [100, 109, 9, 5]
  weighted = [1, 2, 3, 105]
  tree = {key = 2, left = NULL, right = NULL}
  leafy = {key = 14, left = {key = -3},
    right = {key = 12, left = {key = 9, left = {key = -8}, right = {key = -2}},
      right = {key = -4}}}
choices:
  item: {id: 1, corners: [3, 1, 38], name: "#adb "}
  pair: {first: 1, second: 1}
  optional: [{branch 0: null}, {branch 1: 1}, {branch 0: null}, {branch 1: 7}, {branch 1: 1}]
  shapes: [{branch 0: {}}, {branch 0: {}}, {branch 0: {}}, {branch 0: {}}, {branch 0: {}}]
  one_of: [{branch 1: 100}, {branch 1: 109}, {branch 0: 9}, {branch 0: 5}]
  weighted: [{branch 0: 1}, {branch 0: 2}, {branch 0: 3}, {branch 1: 105}]
  tree: {branch 1: {key: 2, left: {branch 0: null}, right: {branch 0: null}}}
  leafy: {branch 1: {key: 14, left: {branch 0: {key: -3}}, right: {branch 1: {key: 12, left: {
            branch 1: {key: 9, left: {branch 0: {key: -8}}, right: {branch 0: {key: -2}}}},
          right: {branch 0: {key: -4}}}}}}
size: 100
