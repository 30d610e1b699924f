# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'machine_fails'
kind: failure
message: 'end->removals < 2 || qn_pool_len(end->keys) < 2 is false'
values: |
  calls = [
    1. insert(key = 611)
    2. take out(key = 611)
    3. insert(key = 7)
    4. insert(key = 256)
    5. insert(key = 464)
    6. take out(key = 464)
  ]
  digest 2981306496
choices:
  calls: [{command insert: {key: 611, made: 0}}, {command take out: {key: 0}}, {command insert: {
        key: 7, made: 1}}, {command insert: {key: 256, made: 2}}, {command insert: {key: 464,
        made: 3}}, {command take out: {key: 3}}]
size: 43
