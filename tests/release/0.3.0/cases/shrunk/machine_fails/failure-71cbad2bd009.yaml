# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'machine_fails'
kind: failure
message: 'end->removals < 2 || qn_pool_len(end->keys) < 2 is false'
values: |
  calls = [
    1. insert(key = 1)
    2. insert(key = 1)
    3. insert(key = 1)
    4. insert(key = 1)
    5. take out(key = 1)
    6. take out(key = 1)
  ]
  digest 3345671069
choices:
  calls: [{command insert: {key: 1, made: 0}}, {command insert: {key: 1, made: 1}}, {command insert: {
        key: 1, made: 2}}, {command insert: {key: 1, made: 3}}, {command take out: {key: 0}},
    {command take out: {key: 1}}]
size: 45
