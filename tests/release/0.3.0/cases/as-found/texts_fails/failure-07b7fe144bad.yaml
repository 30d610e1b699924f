# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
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
  ascii: "88iuyb"
  empty: ""
  digits: "1011110011"
  one_letter: "zzzzzz"
  repeated_letters: "abbbccabab"
  yaml_signs: {escaped bytes: '\r\t""\\[\r\r\n\x01\x7f '}
  wide_letters: "€€\U0001F642\U0001F642€€€\U0001F642€a"
  not_utf8: {escaped bytes: 'x\x{ff80feff80}x\xfe'}
  utf8: {escaped bytes: 'R\x{f390b58a}NVz\x{f0b6a7990fd08e}BPi\x{f38486b8e397aa}'}
  tokens: "\"éif\né( fififéf(if"
  constant: 0
  lines: ["*I$", "?]#", "{"]
size: 60
