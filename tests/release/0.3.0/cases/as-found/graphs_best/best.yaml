# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'graphs_best'
kind: best
goal: maximize
utility: 4275790105
values: |
  roads = digraph{vertices = 8,
    edges = [0 -> 1 (0), 0 -> 2 (0), 0 -> 3 (14), 0 -> 4 (14), 0 -> 5 (28),
      0 -> 6 (28), 0 -> 7 (42), 1 -> 5 (85), 2 -> 4 (71), 4 -> 2 (42),
      5 -> 1 (28), 6 -> 0 (14), 7 -> 6 (28), 7 -> 5 (42), 7 -> 4 (57),
      7 -> 3 (71), 7 -> 2 (85), 7 -> 1 (99), 7 -> 0 (85), 5 -> 0 (57),
      4 -> 0 (42), 3 -> 0 (28), 2 -> 0 (14), 1 -> 0 (0)]}
  tree = graph{vertices = 2, edges = [0 -- 1]}
choices:
  roads: {edges: [{from: 0, to: 1, weight: 0}, {from: 0, to: 2, weight: 0}, {from: 0, to: 3,
        weight: 14}, {from: 0, to: 4, weight: 14}, {from: 0, to: 5, weight: 28}, {from: 0, to: 6,
        weight: 28}, {from: 0, to: 7, weight: 42}, {from: 1, to: 5, weight: 85}, {from: 2, to: 4,
        weight: 71}, {from: 4, to: 2, weight: 42}, {from: 5, to: 1, weight: 28}, {from: 6, to: 0,
        weight: 14}, {from: 7, to: 6, weight: 28}, {from: 7, to: 5, weight: 42}, {from: 7, to: 4,
        weight: 57}, {from: 7, to: 3, weight: 71}, {from: 7, to: 2, weight: 85}, {from: 7, to: 1,
        weight: 99}, {from: 7, to: 0, weight: 85}, {from: 5, to: 0, weight: 57}, {from: 4, to: 0,
        weight: 42}, {from: 3, to: 0, weight: 28}, {from: 2, to: 0, weight: 14}, {from: 1, to: 0,
        weight: 0}], lone_vertices: 0}
  tree: {edges: [{from: 0, to: 1}], lone_vertices: 0}
size: 100
