# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'queens'
kind: best
goal: minimize
utility: 1
values: |
  rows = [4, 19, 28, 26, 12, 32, 6, 29, 38, 10, 0, 36, 27, 22, 11, 39, 18, 16, 14,
    5, 8, 37, 35, 33, 2, 20, 15, 25, 34, 24, 1, 13, 23, 17, 9, 7, 30, 3, 21, 31]
choices:
  rows: [4, 19, 28, 26, 12, 32, 6, 29, 38, 10, 0, 36, 27, 22, 11, 39, 18, 16, 14, 5, 8, 37,
    35, 33, 2, 20, 15, 25, 34, 24, 1, 13, 23, 17, 9, 7, 30, 3, 21, 31]
size: 100
