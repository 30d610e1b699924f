# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'texts_best'
kind: best
goal: maximize
utility: 4283319950
values: "ascii = \"fNDl_k\"\nempty = \"\"\ndigits = \"1110110100\"\none_letter = \"zzzzz\"\nrepeated_letters
  = \"acabccbacacb\"\nyaml_signs = \"\\r\\x7f:{\\\\{\\x01\\\\{ \\x01{\\x7f\\\"-{\"\nwide_letters
  = \"ééé€é\U0001F642€\U0001F642\"\nnot_utf8 = \"\\xfe\\xfex\\xff\\x80xx\\xff\\x80\\xff\\x80\\xfe\\xfe\"\nutf8
  = \"覛cꌬ<ꁵu\\x10\\xc2\\x8d\\x01\\xf2\\x8f\\x9c\\x8f\\xf2\\xa8\\x83\\x91\"\n  \"袋\\xf3\\x93\\x93\\x9d\\xf2\\x98\\xae\\xbf\\xf1\\xb6\\xb0\\x9c\\xf2\\x88\\x89\\xaf\"\ntokens
  = \"(é\\377ff \\n\\n\\n\\nif (\\n\"\nconstant = \"as is\"\nlines = [\"(>$P\", \"vaGi\", \",,((\"]\n"
choices:
  ascii: [102, 78, 68, 108, 95, 107]
  empty: []
  digits: [0, 0, 0, 1, 0, 0, 1, 0, 1, 1]
  one_letter: [0, 0, 0, 0, 0]
  repeated_letters: [2, 3, 2, 1, 3, 3, 1, 0, 3, 4, 3, 1]
  yaml_signs: [10, 13, 3, 7, 2, 7, 12, 2, 7, 8, 12, 7, 13, 1, 5, 7]
  wide_letters: [1, 1, 1, 2, 1, 3, 2, 3]
  not_utf8: [2, 2, 0, 1, 0, 0, 1, 1, 2, 2]
  utf8: [35227, 99, 41772, 60, 41077, 117, 16, 141, 1, 585487, 686289, 34955, 863453, 623551,
    484380, 555631]
  tokens: [3, 7, 8, 2, 2, 4, 5, 5, 5, 5, 0, 4, 3, 5]
  constant: 0
  lines: [[40, 62, 36, 80], [118, 97, 71, 105], [44, 44, 40, 40]]
size: 100
