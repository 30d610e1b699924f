# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'machine_best'
kind: best
goal: maximize
utility: 18981
values: |
  calls = [
    1. insert(key = 710)
    2. insert(key = 711)
    3. insert(key = 695)
    4. insert(key = 599)
    5. insert(key = 170)
    6. insert(key = 982)
    7. insert(key = 576)
    8. take out(key = 695)
    9. take out(key = 576)
    10. insert(key = 6)
    11. insert(key = 6)
    12. take out(key = 6)
  ]
choices:
  calls: [{command insert: {key: 710, made: 0}}, {command insert: {key: 711, made: 1}}, {command insert: {
        key: 695, made: 2}}, {command insert: {key: 599, made: 3}}, {command insert: {key: 170,
        made: 4}}, {command insert: {key: 982, made: 5}}, {command insert: {key: 576, made: 6}},
    {command take out: {key: 2}}, {command take out: {key: 6}}, {command insert: {key: 6, made: 7}},
    {command insert: {key: 6, made: 8}}, {command take out: {key: 8}}]
size: 100
