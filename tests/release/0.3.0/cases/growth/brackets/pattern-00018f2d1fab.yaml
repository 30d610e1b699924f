# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'brackets'
kind: pattern
choices:
  text: [{of: "]"}, {times: 1, of: "]"}, {times: 2, of: "aa"}, {times: 1, of: "]"}]
size: 4096
