# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'structures_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  item = {id = 241, corners = [10, 6, 15], name = "cX>9>"}
  pair = {first = true, second = 46}
  optional = [7, 8, 3, 2, 3]
  shapes = [BOX{width = 5}, DOT, BOX{width = 6}, DOT,
    CIRCLE{radius = 8.045740112970046}]
  one_of = [7, 1, 8, 106]
  weighted = [101, 104, 6, 104]
  tree = {key = 40,
    left = {key = 21, left = {key = 5, left = NULL, right = NULL}, right = NULL},
    right = {key = 77, left = NULL, right = NULL}}
  leafy = {key = 54, left = {key = 39, left = {key = -6}, right = {key = -4}},
    right = {key = 25, left = {key = -8}, right = {key = -1}}}
  digest 1318266041
choices:
  item: {id: 241, corners: [10, 6, 15], name: [99, 88, 62, 57, 62]}
  pair: {first: 1, second: 46}
  optional: [{branch 1: 7}, {branch 1: 8}, {branch 1: 3}, {branch 1: 2}, {branch 1: 3}]
  shapes: [{branch 2: {width: 5}}, {branch 0: {}}, {branch 2: {width: 6}}, {branch 0: {}}, {
      branch 1: {radius: 8.045740112970046}}]
  one_of: [{branch 0: 7}, {branch 0: 1}, {branch 0: 8}, {branch 1: 106}]
  weighted: [{branch 1: 101}, {branch 1: 104}, {branch 0: 6}, {branch 1: 104}]
  tree: {branch 1: {key: 40, left: {branch 1: {key: 21, left: {branch 1: {key: 5, left: {branch 0: null},
              right: {branch 0: null}}}, right: {branch 0: null}}}, right: {branch 1: {key: 77,
          left: {branch 0: null}, right: {branch 0: null}}}}}
  leafy: {branch 1: {key: 54, left: {branch 1: {key: 39, left: {branch 0: {key: -6}}, right: {
            branch 0: {key: -4}}}}, right: {branch 1: {key: 25, left: {branch 0: {key: -8}},
          right: {branch 0: {key: -1}}}}}}
size: 60
