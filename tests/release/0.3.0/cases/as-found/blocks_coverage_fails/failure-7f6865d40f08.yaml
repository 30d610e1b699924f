# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_coverage_fails'
kind: failure
message: 'strstr(text, "(a)") == NULL is false'
values: |
  text = "((a)((a(((("
choices:
  text: "((a)((a(((("
size: 100
