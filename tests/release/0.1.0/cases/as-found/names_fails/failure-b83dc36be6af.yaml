# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'names_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  again = 83
  again = 638
  again = 230
  null = 491
  a_name_of_more_than_sixty_three_bytes_is_saved_as_a_hash_of_itself = 19
  turns = [{key = 51}, {key = 57}, {key = 31}, {key = 22}]
  digest 105092820
choices:
  again: 83
  again#2: 638
  again#3: 230
  null: 491
  key 2875572952: 19
  turns: [{key: 51}, {key: 57}, {key: 31}, {key: 22}]
size: 60
