format: 1
property: 'any'
kind: best
label: 'low'
goal: minimize
utility: 2.5
values: |
  x = 1
choices:
  x: {branch 1: {real: -.inf, wide: 18446744073709551615, next: {branch 0: null}}}
  x#2: [0, -1, 1e+16]
  key 7: []
size: 7
