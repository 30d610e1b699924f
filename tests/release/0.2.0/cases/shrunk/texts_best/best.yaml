# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'texts_best'
kind: best
goal: maximize
utility: 4293128159
values: "ascii = \"PZNh*q\"\nempty = \"\"\ndigits = \"1001111110\"\none_letter = \"zzzz\"\nrepeated_letters
  = \"cbaaabaa\"\nyaml_signs = \"\\x7f[' \\n\\x01\\\"##\\\\ \\n:\\r\\n'\"\nwide_letters = \"€éé\U0001F642aaa€\"\nnot_utf8
  = \"x\\xff\\x80xx\\xfex\\xff\\x80\\xfe\"\nutf8 = \"\U000FBFA35W⊵$?ꐒ\\xc2\\x9brW)\"\ntokens
  = \"\\\"ifi\\nif\\xffééf\\\"éf\"\nconstant = \"as is\"\nlines = [\"a\", \"u4V\"]\n"
choices:
  ascii: "PZNh*q"
  empty: ""
  digits: "1001111110"
  one_letter: "zzzz"
  repeated_letters: "cbaaabaa"
  yaml_signs: {escaped bytes: '\x7f['' \n\x01"##\\ \n:\r\n'''}
  wide_letters: "€éé\U0001F642aaa€"
  not_utf8: {escaped bytes: 'x\xff\x80xx\xfex\x{ff80fe}'}
  utf8: {escaped bytes: '\x{f3bbbea3}5W\x{e28ab5}$?\x{ea9092c29b}rW)'}
  tokens: {escaped bytes: '"ifi\nif\x{ffc3a9c3a9}f"\xc3\xa9f'}
  constant: 0
  lines: ["a", "u4V"]
size: 100
