# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'inversions'
kind: pattern
choices:
  xs: [{of: [{item: 7116}]}, {times: 1, of: [{item: 1918}]}, {of: [{item: 2687}, {item: 2673}]},
    {times: 1, of: [{item: 9714}]}, {of: [{item: 4603}]}]
size: 32
