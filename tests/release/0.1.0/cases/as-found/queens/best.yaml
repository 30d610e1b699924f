# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'queens'
kind: best
goal: minimize
utility: 2
values: |
  rows = [20, 22, 24, 29, 18, 28, 3, 37, 19, 5, 26, 4, 6, 38, 33, 1, 8, 2, 31, 21,
    32, 27, 23, 14, 15, 0, 30, 34, 10, 13, 39, 36, 9, 16, 12, 25, 7, 35, 17, 11]
choices:
  rows: [20, 22, 24, 29, 18, 28, 3, 37, 19, 5, 26, 4, 6, 38, 33, 1, 8, 2, 31, 21, 32, 27, 23,
    14, 15, 0, 30, 34, 10, 13, 39, 36, 9, 16, 12, 25, 7, 35, 17, 11]
size: 100
