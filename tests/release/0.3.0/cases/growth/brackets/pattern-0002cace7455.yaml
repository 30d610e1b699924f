# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'brackets'
kind: pattern
choices:
  text: [{times: 1, of: "[]"}, {of: " "}]
size: 4096
