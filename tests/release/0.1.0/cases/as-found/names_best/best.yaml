# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'names_best'
kind: best
goal: maximize
utility: 4291649429
values: |
  again = 1
  again = 941
  again = 2
  null = 73
  a_name_of_more_than_sixty_three_bytes_is_saved_as_a_hash_of_itself = 2
  turns = [{key = 58}, {key = 58}, {key = 2}, {key = 58}, {key = 2}]
choices:
  again: 1
  again#2: 941
  again#3: 2
  null: 73
  key 2875572952: 2
  turns: [{key: 58}, {key: 58}, {key: 2}, {key: 58}, {key: 2}]
size: 100
