# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'texts_best'
kind: best
goal: maximize
utility: 4277745496
values: "ascii = \" a~aaaai\"\nempty = \"\"\ndigits = \"010101010101\"\none_letter = \"zzzzz\"\nrepeated_letters
  = \"acaabcaaa\"\nyaml_signs = \"'''\\x7f\\x7f#-\\\"\"\nwide_letters = \"aa€\U0001F642aaa\U0001F642\"\nnot_utf8
  = \"\\xfex\\xfex\\xfexxxxxx\\xfe\"\nutf8 = \"b\\x05!a\\xf4\\x8f\\xbf\\xbf\\x01V\\xf4\\x8f\\xbf\\xbf\\xf4\\x8f\\xbf\\xbe\"\n
  \ \"a!\"\ntokens = \"\\xff(if\\xffifif\\xffifififififéif\"\nconstant = \"as is\"\nlines =
  [\"(\", \"2z~\", \"~~a\"]\n"
choices:
  ascii: " a~aaaai"
  empty: ""
  digits: "010101010101"
  one_letter: "zzzzz"
  repeated_letters: "acaabcaaa"
  yaml_signs: {escaped bytes: '''''''\x7f\x7f#-"'}
  wide_letters: "aa€\U0001F642aaa\U0001F642"
  not_utf8: {escaped bytes: '\xfex\xfex\xfexxxxxx\xfe'}
  utf8: {escaped bytes: 'b\x05!a\x{f48fbfbf01}V\x{f48fbfbff48fbfbe}a!'}
  tokens: {escaped bytes: '\xff(if\xffifif\xffififififif\xc3\xa9if'}
  constant: 0
  lines: ["(", "2z~", "~~a"]
size: 100
