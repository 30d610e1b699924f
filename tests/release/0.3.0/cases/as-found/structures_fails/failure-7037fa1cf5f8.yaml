# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'structures_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  item = {id = 9, corners = [24, 10, 6], name = "m"}
  pair = {first = true, second = 28}
  optional = [1, NULL, 3, 3, 3]
  shapes = [CIRCLE{radius = 2.4648480121327627e-35}, DOT, BOX{width = 2},
    CIRCLE{radius = 4.4919443315847174e-151}, DOT]
  one_of = [109, 107, 109, 102]
  weighted = [106, 7, 105, 105]
  tree = NULL
  leafy = {key = 62, left = {key = -5},
    right = {key = 85, left = {key = -2}, right = {key = -1}}}
  digest 463569429
choices:
  item: {id: 9, corners: [24, 10, 6], name: "m"}
  pair: {first: 1, second: 28}
  optional: [{branch 1: 1}, {branch 0: null}, {branch 1: 3}, {branch 1: 3}, {branch 1: 3}]
  shapes: [{variant CIRCLE: {radius: 2.4648480121327627e-35}}, {variant DOT: {}}, {variant BOX: {
        width: 2}}, {variant CIRCLE: {radius: 4.4919443315847174e-151}}, {variant DOT: {}}]
  one_of: [{branch 1: 109}, {branch 1: 107}, {branch 1: 109}, {branch 1: 102}]
  weighted: [{branch 1: 106}, {branch 0: 7}, {branch 1: 105}, {branch 1: 105}]
  tree: {branch 0: null}
  leafy: {branch 1: {key: 62, left: {branch 0: {key: -5}}, right: {branch 1: {key: 85, left: {
            branch 0: {key: -2}}, right: {branch 0: {key: -1}}}}}}
size: 60
