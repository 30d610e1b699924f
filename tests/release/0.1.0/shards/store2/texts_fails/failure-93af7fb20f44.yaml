# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'texts_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  ascii = "abcdef"
  empty = ""
  digits = "110100"
  one_letter = "z"
  repeated_letters = "aababa"
  yaml_signs = "'\"\\:#-'["
  wide_letters = "aéa€aa"
  not_utf8 = "xxxxxx"
  utf8 = "\xf1\xbc\x8b\xb4զ%\xc2\x87홬t\177a"
  tokens = "\xff\xffif\n if\xffif if"
  constant = "as is"
  lines = ["g", "g"]
  digest 185346184
choices:
  ascii: [97, 98, 99, 100, 101, 102]
  empty: []
  digits: [0, 0, 1, 0, 1, 1]
  one_letter: [0]
  repeated_letters: [0, 0, 1, 0, 1, 2]
  yaml_signs: [0, 1, 2, 3, 4, 5, 0, 6]
  wide_letters: [0, 1, 0, 2, 0, 0]
  not_utf8: [0, 0, 0, 0, 0, 0]
  utf8: [506612, 1382, 37, 135, 54892, 116, 127, 97]
  tokens: [8, 8, 0, 5, 4, 0, 8, 0, 4, 0]
  constant: 0
  lines: [[103], [103]]
size: 60
