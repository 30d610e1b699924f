# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'structures_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  item = {id = 1, corners = [0, 0, 0], name = "a"}
  pair = {first = false, second = 1}
  optional = [NULL, NULL, NULL, NULL, NULL]
  shapes = [DOT, DOT, DOT, DOT, DOT]
  one_of = [0, 0, 0, 0]
  weighted = [0, 0, 0, 0]
  tree = NULL
  leafy = {key = -1}
  digest 3076269385
choices:
  item: {id: 1, corners: [0, 0, 0], name: "a"}
  pair: {first: 0, second: 1}
  optional: [{branch 0: null}, {branch 0: null}, {branch 0: null}, {branch 0: null}, {branch 0: null}]
  shapes: [{variant DOT: {}}, {variant DOT: {}}, {variant DOT: {}}, {variant DOT: {}}, {variant DOT: {}}]
  one_of: [{branch 0: 0}, {branch 0: 0}, {branch 0: 0}, {branch 0: 0}]
  weighted: [{branch 0: 0}, {branch 0: 0}, {branch 0: 0}, {branch 0: 0}]
  tree: {branch 0: null}
  leafy: {branch 0: {key: -1}}
size: 60
