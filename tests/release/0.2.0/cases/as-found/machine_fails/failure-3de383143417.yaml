# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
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
  calls: [{branch 0: {key: 611, made: 0}}, {branch 2: {key: 0}}, {branch 0: {key: 7, made: 1}},
    {branch 0: {key: 256, made: 2}}, {branch 0: {key: 464, made: 3}}, {branch 2: {key: 3}}]
size: 43
