# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'machine_best'
kind: best
goal: maximize
utility: 18997
values: |
  calls = [
    1. insert(key = 939)
    2. insert(key = 989)
    3. insert(key = 684)
    4. take out(key = 684)
    5. insert(key = 120)
    6. take out(key = 120)
    7. insert(key = 1)
    8. insert(key = 192)
    9. take out(key = 989)
    10. insert(key = 684)
    11. insert(key = 1)
    12. insert(key = 1)
  ]
choices:
  calls: [{branch 0: {key: 939, made: 0}}, {branch 0: {key: 989, made: 1}}, {branch 0: {key: 684,
        made: 2}}, {branch 2: {key: 2}}, {branch 0: {key: 120, made: 3}}, {branch 2: {key: 3}},
    {branch 0: {key: 1, made: 4}}, {branch 0: {key: 192, made: 5}}, {branch 2: {key: 1}}, {
      branch 0: {key: 684, made: 6}}, {branch 0: {key: 1, made: 7}}, {branch 0: {key: 1, made: 8}}]
size: 100
