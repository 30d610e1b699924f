# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'crash_fails'
kind: failure
message: 'crashed with SIGABRT, from a failed assert() or abort()'
values: |
  text = "aaaaaa"
choices:
  text: "aaaaaa"
size: 51
