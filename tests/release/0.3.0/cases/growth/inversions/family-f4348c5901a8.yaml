# Slow inputs that Quench saved. Each part of its `choices` comes `times` n times.
format: 2
property: 'inversions'
kind: family
message: 'it grows as n^2'
accepted: false
values: '[-i wrapping in 0..9999, -i wrapping in 0..9999] * n'
choices:
  xs: [{times: 1, of: [{item: 0, step: -1}, {item: 0, step: -1}]}]
size: 32
