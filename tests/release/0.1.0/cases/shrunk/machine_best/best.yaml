# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'machine_best'
kind: best
goal: maximize
utility: 18999
values: |
  calls = [
    1. insert(key = 615)
    2. insert(key = 178)
    3. insert(key = 189)
    4. insert(key = 290)
    5. insert(key = 997)
    6. insert(key = 1)
    7. insert(key = 12)
    8. insert(key = 11)
    9. insert(key = 998)
    10. take out(key = 178)
    11. take out(key = 189)
    12. take out(key = 290)
  ]
choices:
  calls: [{branch 0: {key: 615, made: 0}}, {branch 0: {key: 178, made: 1}}, {branch 0: {key: 189,
        made: 2}}, {branch 0: {key: 290, made: 3}}, {branch 0: {key: 997, made: 4}}, {branch 0: {
        key: 1, made: 5}}, {branch 0: {key: 12, made: 6}}, {branch 0: {key: 11, made: 7}}, {
      branch 0: {key: 998, made: 8}}, {branch 2: {key: 1}}, {branch 2: {key: 2}}, {branch 2: {
        key: 3}}]
size: 100
