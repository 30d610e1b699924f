# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'crash_fails'
kind: failure
message: 'crashed with SIGABRT, from a failed assert() or abort()'
values: |
  text = "JW X~Q"
choices:
  text: [74, 87, 32, 88, 126, 81]
size: 43
