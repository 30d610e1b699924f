# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'machine_best'
kind: best
goal: maximize
utility: 18998
values: |
  calls = [
    1. insert(key = 5)
    2. take out(key = 5)
    3. insert(key = 2)
    4. insert(key = 3)
    5. insert(key = 6)
    6. insert(key = 151)
    7. insert(key = 3)
    8. take out(key = 2)
    9. insert(key = 414)
    10. take out(key = 414)
    11. insert(key = 381)
    12. insert(key = 903)
  ]
choices:
  calls: [{branch 0: {key: 5, made: 0}}, {branch 2: {key: 0}}, {branch 0: {key: 2, made: 1}},
    {branch 0: {key: 3, made: 2}}, {branch 0: {key: 6, made: 3}}, {branch 0: {key: 151, made: 4}},
    {branch 0: {key: 3, made: 5}}, {branch 2: {key: 1}}, {branch 0: {key: 414, made: 6}}, {
      branch 2: {key: 6}}, {branch 0: {key: 381, made: 7}}, {branch 0: {key: 903, made: 8}}]
size: 100
