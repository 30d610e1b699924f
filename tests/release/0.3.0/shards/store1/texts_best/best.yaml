# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'texts_best'
kind: best
goal: maximize
utility: 4273600846
values: "ascii = \"7BI78bqkedn~H\"\nempty = \"\"\ndigits = \"100010101000\"\none_letter = \"zzzzzzzz\"\nrepeated_letters
  = \"cabbbbaa\"\nyaml_signs = \"'\\x01: {-\\\"\\\\\\t'\\t\\\\\\\"\\\"'\"\nwide_letters = \"a\U0001F642éééa\U0001F642€€\U0001F642é€\"\nnot_utf8
  = \"\\xfe\\xff\\x80x\\xfe\\xfe\\xff\\x80\\xfe\\xfex\\xff\\x80\"\nutf8 = \"혈۽\\xf0\\x94\\x8e\\x81獬_\\x1a\\xf1\\x8a\\x8f\\x9a#36템ӏ\"\n
  \ \"Ҩ\\xf0\\x9b\\xa0\\x91\"\ntokens = \"f\\\" ii \\xff\\n\\n\\\"(ifé\"\nconstant = \"as is\"\nlines
  = [\"RQS\", \"!+t?\", \"+Fa|\"]\n"
choices:
  ascii: "7BI78bqkedn~H"
  empty: ""
  digits: "100010101000"
  one_letter: "zzzzzzzz"
  repeated_letters: "cabbbbaa"
  yaml_signs: {escaped bytes: '''\x01: {-"\\\t''\t\\""'''}
  wide_letters: "a\U0001F642éééa\U0001F642€€\U0001F642é€"
  not_utf8: {escaped bytes: '\x{feff80}x\x{fefeff80fefe}x\xff\x80'}
  utf8: {escaped bytes: '\x{ed9888dbbdf0948e81e78daceeaaaa}_\x{1af18a8f9a}#36\x{ed859cd38fd2a8f09ba091}'}
  tokens: {escaped bytes: 'f" ii \xff\n\n"(if\xc3\xa9'}
  constant: 0
  lines: ["RQS", "!+t?", "+Fa|"]
size: 100
