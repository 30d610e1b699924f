# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'texts_best'
kind: best
goal: maximize
utility: 4267605003
values: |
  ascii = "o.0^ocap"
  empty = ""
  digits = "1000011"
  one_letter = "zz"
  repeated_letters = "baaaaacbaaba"
  yaml_signs = "-\t\\\\'[\x01\"[''-\\' \n"
  wide_letters = "ééa€aaé"
  not_utf8 = "\xff\x80\xfe\xff\x80x\xfex\xfe\xff\x80x\xff\x80\xff\x80"
  utf8 = "d\x08rk\x0cUo\x03\x01\x06\x07_\t\t\x05"
  tokens = "ifif\"iififif(ifffif(\xff"
  constant = "as is"
  lines = ["aU{[", "["]
choices:
  ascii: [111, 46, 48, 94, 111, 99, 97, 112]
  empty: []
  digits: [0, 1, 1, 1, 1, 0, 0]
  one_letter: [0, 0]
  repeated_letters: [5, 2, 0, 0, 0, 0, 3, 1, 0, 0, 5, 0]
  yaml_signs: [5, 9, 2, 2, 0, 6, 12, 1, 6, 0, 0, 5, 2, 0, 8, 11]
  wide_letters: [1, 1, 0, 2, 0, 0, 1]
  not_utf8: [1, 2, 1, 0, 2, 0, 2, 1, 0, 1, 1]
  utf8: [100, 8, 114, 107, 12, 85, 111, 3, 1, 6, 7, 95, 9, 9, 5]
  tokens: [0, 0, 6, 1, 0, 0, 0, 3, 0, 2, 2, 0, 3, 8]
  constant: 0
  lines: [[97, 85, 123, 91], [91]]
size: 100
