# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'texts_best'
kind: best
goal: maximize
utility: 4266949418
values: "ascii = \"qponmlkjihgfedcb\"\nempty = \"\"\ndigits = \"100010001000\"\none_letter =
  \"zzzzzzzz\"\nrepeated_letters = \"cabbbaba\"\nyaml_signs = \"'\\x01: {-\\x7f\\x7f\\x7f\\\"\\\\\\t'\\t\\\\\\\"\"\nwide_letters
  = \"a\U0001F642éééa\U0001F642€€\U0001F642é€\"\nnot_utf8 = \"\\xfe\\xff\\x80x\\xfe\\xfe\\xff\\x80\\xfe\\xfex\"\nutf8
  = \"۽\\xf0\\x94\\x8e\\x81獬_\\x1a\\xf1\\x8a\\x8f\\x9a#36템ӏҨ\\xf0\\x9b\\xa0\\x91\"\ntokens
  = \"f\\\" ii \\xff\\n\\n\\\"(if\\\"é\"\nconstant = \"as is\"\nlines = [\" \", \"\\\\{S]\",
  \"w]\"]\n"
choices:
  ascii: "qponmlkjihgfedcb"
  empty: ""
  digits: "100010001000"
  one_letter: "zzzzzzzz"
  repeated_letters: "cabbbaba"
  yaml_signs: {escaped bytes: '''\x01: {-\x{7f7f7f}"\\\t''\t\\"'}
  wide_letters: "a\U0001F642éééa\U0001F642€€\U0001F642é€"
  not_utf8: {escaped bytes: '\x{feff80}x\x{fefeff80fefe}x'}
  utf8: {escaped bytes: '\x{dbbdf0948e81e78daceeaaaa}_\x{1af18a8f9a}#36\x{ed859cd38fd2a8f09ba091}'}
  tokens: {escaped bytes: 'f" ii \xff\n\n"(if"\xc3\xa9'}
  constant: 0
  lines: [" ", "\\{S]", "w]"]
size: 100
