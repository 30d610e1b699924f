# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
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
  utf8 = "\xf1\xbc\x8b\xb4զ%\xc2\x87홬t\x7f""a"
  tokens = "\xff\xffif\n if\xffif if"
  constant = "as is"
  lines = ["g", "g"]
  digest 185346184
choices:
  ascii: "abcdef"
  empty: ""
  digits: "110100"
  one_letter: "z"
  repeated_letters: "aababa"
  yaml_signs: "'\"\\:#-'["
  wide_letters: "aéa€aa"
  not_utf8: "xxxxxx"
  utf8: {escaped bytes: '\x{f1bc8bb4d5a6}%\x{c287ed99ac}t\x7fa'}
  tokens: {escaped bytes: '\xff\xffif\n if\xffif if'}
  constant: 0
  lines: ["g", "g"]
size: 60
