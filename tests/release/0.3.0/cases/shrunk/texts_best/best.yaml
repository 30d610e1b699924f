# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'texts_best'
kind: best
goal: maximize
utility: 4290631554
values: "ascii = \"q*hNZP\"\nempty = \"\"\ndigits = \"1001111110\"\none_letter = \"zzzzzzzzz\"\nrepeated_letters
  = \"aaaaaaaa\"\nyaml_signs = \"\\x7f[' \\n\\x01\\\"##\\\\ \\n:\\r\\n'\"\nwide_letters = \"€éé\U0001F642aaa€\"\nnot_utf8
  = \"x\\xff\\x80xx\\xfex\\xff\\x80\\xfe\"\nutf8 = \"\U000FBFA35W⊵$?ꐒ\\xc2\\x9brW)\"\ntokens
  = \"\\\"ifi\\nifééf\\\"éf\"\nconstant = \"as is\"\nlines = [\"a\", \"u4V\"]\n"
choices:
  ascii: "q*hNZP"
  empty: ""
  digits: "1001111110"
  one_letter: "zzzzzzzzz"
  repeated_letters: "aaaaaaaa"
  yaml_signs: {escaped bytes: '\x7f['' \n\x01"##\\ \n:\r\n'''}
  wide_letters: "€éé\U0001F642aaa€"
  not_utf8: {escaped bytes: 'x\xff\x80xx\xfex\x{ff80fe}'}
  utf8: {escaped bytes: '\x{f3bbbea3}5W\x{e28ab5}$?\x{ea9092c29b}rW)'}
  tokens: "\"ifi\nifééf\"éf"
  constant: 0
  lines: ["a", "u4V"]
size: 100
