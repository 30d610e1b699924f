# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'names_best'
kind: best
goal: maximize
utility: 4276866340
values: |
  again = 48
  again = 239
  again = 329
  null = 1
  a_name_of_more_than_sixty_three_bytes_is_saved_as_a_hash_of_itself = 99
  turns = [{key = 69}, {key = 69}, {key = 69}, {key = 69}, {key = 69}]
choices:
  again: 48
  again#2: 239
  again#3: 329
  null: 1
  key 2875572952: 99
  turns: [{key: 69}, {key: 69}, {key: 69}, {key: 69}, {key: 69}]
size: 100
