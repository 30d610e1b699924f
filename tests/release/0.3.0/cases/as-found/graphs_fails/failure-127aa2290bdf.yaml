# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'graphs_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  roads = digraph{vertices = 2, edges = [1 -> 0 (41)]}
  tree = graph{vertices = 5, edges = [3 -- 0, 2 -- 1, 2 -- 3, 4 -- 1]}
  digest 1119859678
choices:
  roads: {edges: [{from: 1, to: 0, weight: 41}], lone_vertices: 0}
  tree: {edges: [{from: 3, to: 0}, {from: 2, to: 1}, {from: 2, to: 3}, {from: 4, to: 1}], lone_vertices: 0}
size: 60
