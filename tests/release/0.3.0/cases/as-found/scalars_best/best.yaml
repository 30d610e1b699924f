# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'scalars_best'
kind: best
goal: maximize
utility: 4282107475
values: |
  flag = true
  whole = -1000
  i8 = 48
  i16 = -32768
  i32 = 15
  i64 = 15
  u8 = 112
  u16 = 33028
  u32 = 21
  u64 = 11635141171206345917
  growing = 999
  real = 1
  any = -1.2729790952560607e-54
  five = 5
  side = left
choices:
  flag: 1
  whole: -1000
  i8: 48
  i16: -32768
  i32: 15
  i64: 15
  u8: 112
  u16: 33028
  u32: 21
  u64: 11635141171206345917
  growing: 999
  real: 1.0
  any: -1.2729790952560607e-54
  five: 0
  side: enum left
size: 100
