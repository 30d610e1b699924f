# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'machine_best'
kind: best
goal: maximize
utility: 18999
values: |
  calls = [
    1. insert(key = 557)
    2. take out(key = 557)
    3. insert(key = 18)
    4. insert(key = 6)
    5. insert(key = 256)
    6. insert(key = 255)
    7. insert(key = 6)
    8. insert(key = 6)
    9. take out(key = 6)
    10. insert(key = 7)
    11. insert(key = 117)
    12. take out(key = 6)
  ]
choices:
  calls: [{command insert: {key: 557, made: 0}}, {command take out: {key: 0}}, {command insert: {
        key: 18, made: 1}}, {command insert: {key: 6, made: 2}}, {command insert: {key: 256,
        made: 3}}, {command insert: {key: 255, made: 4}}, {command insert: {key: 6, made: 5}},
    {command insert: {key: 6, made: 6}}, {command take out: {key: 2}}, {command insert: {key: 7,
        made: 7}}, {command insert: {key: 117, made: 8}}, {command take out: {key: 5}}]
size: 100
