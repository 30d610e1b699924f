# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'names_best'
kind: best
goal: maximize
utility: 4269519205
values: |
  again = 239
  again = 680
  again = 329
  null = 341
  a_name_of_more_than_sixty_three_bytes_is_saved_as_a_hash_of_itself = 79
  turns = [{key = 12}, {key = 88}, {key = 61}, {key = 28}, {key = 58}]
choices:
  again: 239
  again#2: 680
  again#3: 329
  null: 341
  key 2875572952: 79
  turns: [{key: 12}, {key: 88}, {key: 61}, {key: 28}, {key: 58}]
size: 100
