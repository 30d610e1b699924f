# Slow inputs that Quench saved. Each part of its `choices` comes `times` n times.
format: 2
property: 'inversions'
kind: family
message: 'it grows as n^2'
accepted: false
values: '[3508] + [2673] * n + [0] + [0] * n'
choices:
  xs: [{of: [{item: 3508}]}, {times: 1, of: [{item: 2673}]}, {of: [{item: 0}]}, {times: 1, of: [
        {item: 0}]}]
size: 32
