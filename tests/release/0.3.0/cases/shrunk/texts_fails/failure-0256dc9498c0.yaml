# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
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
  ascii: "aaaaaa"
  empty: ""
  digits: "111111"
  one_letter: "z"
  repeated_letters: "aaaaaa"
  yaml_signs: "''''''''"
  wide_letters: "aaaaaa"
  not_utf8: "xxxxxx"
  utf8: "aaaaaaaa"
  tokens: "ifififififififififif"
  constant: 0
  lines: ["a", "a"]
size: 60
