# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'brackets'
kind: pattern
choices:
  text: [{of: "a     ]] ]a"}, {times: 1, of: "[ ] [] ]  ] aa][[] ]]a"}, {of: "]a"}]
size: 4096
