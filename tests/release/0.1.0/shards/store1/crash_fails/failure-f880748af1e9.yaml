# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'crash_fails'
kind: failure
message: 'crashed with SIGABRT, from a failed assert() or abort()'
values: |
  text = "aaaaaa"
choices:
  text: [97, 97, 97, 97, 97, 97]
size: 51
