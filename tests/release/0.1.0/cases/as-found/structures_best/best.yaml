# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'structures_best'
kind: best
goal: maximize
utility: 3306610744
values: |
  item = {id = 720, corners = [74, 18, 84], name = ")Ea[\\L6"}
  pair = {first = true, second = 20}
  optional = [NULL, NULL, NULL, NULL, NULL]
  shapes = [CIRCLE{radius = 2.437463867984218},
    CIRCLE{radius = 5.355046150689349}, CIRCLE{radius = 0.3442053151155544}, DOT,
    BOX{width = 2}]
  one_of = [0, 0, 0, 2]
  weighted = [6, 1, 105, 100]
  tree = {key = 88, left = {key = 73, left = NULL, right = NULL},
    right = {key = 95, left = {key = 45, left = NULL, right = NULL},
      right = {key = 23, left = NULL, right = NULL}}}
  leafy = {key = 89, left = {key = -7}, right = {key = -7}}
choices:
  item: {id: 720, corners: [74, 18, 84], name: [41, 69, 97, 91, 92, 76, 54]}
  pair: {first: 1, second: 20}
  optional: [{branch 0: null}, {branch 0: null}, {branch 0: null}, {branch 0: null}, {branch 0: null}]
  shapes: [{branch 1: {radius: 2.437463867984218}}, {branch 1: {radius: 5.355046150689349}},
    {branch 1: {radius: 0.3442053151155544}}, {branch 0: {}}, {branch 2: {width: 2}}]
  one_of: [{branch 0: 0}, {branch 0: 0}, {branch 0: 0}, {branch 0: 2}]
  weighted: [{branch 0: 6}, {branch 0: 1}, {branch 1: 105}, {branch 1: 100}]
  tree: {branch 1: {key: 88, left: {branch 1: {key: 73, left: {branch 0: null}, right: {branch 0: null}}},
      right: {branch 1: {key: 95, left: {branch 1: {key: 45, left: {branch 0: null}, right: {
                branch 0: null}}}, right: {branch 1: {key: 23, left: {branch 0: null}, right: {
                branch 0: null}}}}}}}
  leafy: {branch 1: {key: 89, left: {branch 0: {key: -7}}, right: {branch 0: {key: -7}}}}
size: 100
