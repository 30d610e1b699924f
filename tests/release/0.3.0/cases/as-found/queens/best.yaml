# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'queens'
kind: best
goal: minimize
utility: 1
values: |
  rows = [0, 26, 16, 35, 19, 17, 2, 25, 12, 6, 39, 13, 21, 4, 36, 22, 14, 28, 11,
    24, 33, 5, 9, 29, 23, 31, 15, 37, 20, 7, 38, 3, 8, 34, 1, 30, 10, 18, 32, 27]
choices:
  rows: [0, 26, 16, 35, 19, 17, 2, 25, 12, 6, 39, 13, 21, 4, 36, 22, 14, 28, 11, 24, 33, 5,
    9, 29, 23, 31, 15, 37, 20, 7, 38, 3, 8, 34, 1, 30, 10, 18, 32, 27]
size: 100
