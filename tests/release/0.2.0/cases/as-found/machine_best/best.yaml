# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'machine_best'
kind: best
goal: maximize
utility: 18991
values: |
  calls = [
    1. insert(key = 1)
    2. insert(key = 1)
    3. insert(key = 1)
    4. insert(key = 1)
    5. take out(key = 1)
    6. insert(key = 2)
    7. insert(key = 2)
    8. insert(key = 2)
    9. insert(key = 2)
    10. take out(key = 1)
    11. insert(key = 3)
    12. take out(key = 2)
  ]
choices:
  calls: [{branch 0: {key: 1, made: 0}}, {branch 0: {key: 1, made: 1}}, {branch 0: {key: 1,
        made: 2}}, {branch 0: {key: 1, made: 3}}, {branch 2: {key: 1}}, {branch 0: {key: 2,
        made: 4}}, {branch 0: {key: 2, made: 5}}, {branch 0: {key: 2, made: 6}}, {branch 0: {
        key: 2, made: 7}}, {branch 2: {key: 0}}, {branch 0: {key: 3, made: 8}}, {branch 2: {
        key: 5}}]
size: 100
