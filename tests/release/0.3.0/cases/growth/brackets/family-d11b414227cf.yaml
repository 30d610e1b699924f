# Slow inputs that Quench saved. Each part of its `choices` comes `times` n times.
format: 2
property: 'brackets'
kind: family
message: 'it grows as n^2'
accepted: false
values: '"[" * n'
choices:
  text: [{times: 1, of: "["}]
size: 4096
