# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'names_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  again = 4
  again = 13
  again = 7
  null = 4
  a_name_of_more_than_sixty_three_bytes_is_saved_as_a_hash_of_itself = 9
  turns = [{key = 84}, {key = 2}, {key = 98}, {key = 74}]
  digest 2077017366
choices:
  again: 4
  again#2: 13
  again#3: 7
  null: 4
  key 2875572952: 9
  turns: [{key: 84}, {key: 2}, {key: 98}, {key: 74}]
size: 60
