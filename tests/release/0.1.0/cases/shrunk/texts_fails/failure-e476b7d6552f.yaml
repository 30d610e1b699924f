# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'texts_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  ascii = "aaaaaa"
  empty = ""
  digits = "111111"
  one_letter = "z"
  repeated_letters = "aaaaaa"
  yaml_signs = "''''''''"
  wide_letters = "aaaaaa"
  not_utf8 = "xxxxxx"
  utf8 = "aaaaaaaa"
  tokens = "ifififififififififif"
  constant = "as is"
  lines = ["a", "a"]
  digest 1442774087
choices:
  ascii: [97, 97, 97, 97, 97, 97]
  empty: []
  digits: [0, 0, 0, 0, 0, 0]
  one_letter: [0]
  repeated_letters: [0, 0, 0, 0, 0, 0]
  yaml_signs: [0, 0, 0, 0, 0, 0, 0, 0]
  wide_letters: [0, 0, 0, 0, 0, 0]
  not_utf8: [0, 0, 0, 0, 0, 0]
  utf8: [97, 97, 97, 97, 97, 97, 97, 97]
  tokens: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  constant: 0
  lines: [[97], [97]]
size: 60
