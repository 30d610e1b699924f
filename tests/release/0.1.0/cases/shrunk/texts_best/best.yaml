# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'texts_best'
kind: best
goal: maximize
utility: 4294016073
values: |
  ascii = "=.a*_]=;aY_*a;a"
  empty = ""
  digits = "01011010"
  one_letter = "zzzzzzzz"
  repeated_letters = "abbbabacaba"
  yaml_signs = "\x7f'# '-''\":#"
  wide_letters = "€€€€€ééaaaa"
  not_utf8 = "\xff\x80\xfe\xff\x80x\xff\x80xx\xff\x80\xff\x80\xfe\xfex"
  utf8 = "\xf4\x8f\xbf\xbf\x01\x01ã\x03\x03\x01'\x04-\x17_I_\x01"
  tokens = "fifififiif(if\xff\xff\377f"
  constant = "as is"
  lines = ["a", "j~_"]
choices:
  ascii: [61, 46, 97, 42, 95, 93, 61, 59, 97, 89, 95, 42, 97, 59, 97]
  empty: []
  digits: [1, 0, 1, 0, 0, 1, 0, 1]
  one_letter: [0, 0, 0, 0, 0, 0, 0, 0]
  repeated_letters: [0, 1, 1, 1, 0, 1, 0, 3, 0, 1, 0]
  yaml_signs: [13, 0, 4, 8, 0, 5, 0, 0, 1, 3, 4]
  wide_letters: [2, 2, 2, 2, 2, 1, 1, 0, 0, 0, 0]
  not_utf8: [1, 2, 1, 0, 1, 0, 0, 1, 1, 2, 2, 0]
  utf8: [1112063, 1, 1, 227, 3, 3, 1, 39, 4, 45, 23, 95, 73, 95, 1]
  tokens: [2, 1, 2, 0, 0, 1, 0, 3, 0, 8, 8, 8, 2]
  constant: 0
  lines: [[97], [106, 126, 95]]
size: 100
