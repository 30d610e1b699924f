# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'crash_fails'
kind: failure
message: 'crashed with SIGABRT, from a failed assert() or abort()'
values: |
  text = "JW X~Q"
choices:
  text: "JW X~Q"
size: 43
