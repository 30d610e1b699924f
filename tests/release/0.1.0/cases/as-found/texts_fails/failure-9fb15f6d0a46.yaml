# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'texts_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: "ascii = \"88iuyb\"\nempty = \"\"\ndigits = \"1011110011\"\none_letter = \"zzzzzz\"\nrepeated_letters
  = \"abbbccabab\"\nyaml_signs = \"\\r\\t\\\"\\\"\\\\[\\r\\r\\n\\x01\\x7f \"\nwide_letters =
  \"€€\U0001F642\U0001F642€€€\U0001F642€a\"\nnot_utf8 = \"x\\xff\\x80\\xfe\\xff\\x80x\\xfe\"\nutf8
  = \"R\\xf3\\x90\\xb5\\x8aNVz\\xf0\\xb6\\xa7\\x99\\x0fЎBPi\\xf3\\x84\\x86\\xb8\"\n  \"㗪\"\ntokens
  = \"\\\"éif\\né( fififéf(if\"\nconstant = \"as is\"\nlines = [\"*I$\", \"?]#\", \"{\"]\ndigest
  3736455991\n"
choices:
  ascii: [56, 56, 105, 117, 121, 98]
  empty: []
  digits: [0, 1, 0, 0, 0, 0, 1, 1, 0, 0]
  one_letter: [0, 0, 0, 0, 0, 0]
  repeated_letters: [2, 1, 1, 1, 3, 3, 0, 5, 4, 5]
  yaml_signs: [10, 9, 1, 1, 2, 6, 10, 10, 11, 12, 13, 8]
  wide_letters: [2, 2, 3, 3, 2, 2, 2, 3, 2, 0]
  not_utf8: [0, 1, 2, 1, 0, 2]
  utf8: [82, 853322, 78, 86, 122, 221657, 15, 1038, 66, 80, 105, 801208, 13802]
  tokens: [6, 7, 0, 5, 7, 3, 4, 2, 0, 0, 7, 2, 3, 0]
  constant: 0
  lines: [[42, 73, 36], [63, 93, 35], [123]]
size: 60
