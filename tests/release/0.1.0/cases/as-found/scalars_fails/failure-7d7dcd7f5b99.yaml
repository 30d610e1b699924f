# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'scalars_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  flag = true
  whole = 436
  i8 = 1
  i16 = -12897
  i32 = -195
  i64 = -5640118981762562918
  u8 = 190
  u16 = 133
  u32 = 6
  u64 = 9223372036854775997
  growing = 11
  real = -0.02712287375592215
  any = -9.049642633978245e+307
  five = 5
  side = left
  digest 2822066437
choices:
  flag: 1
  whole: 436
  i8: 1
  i16: -12897
  i32: -195
  i64: -5640118981762562918
  u8: 190
  u16: 133
  u32: 6
  u64: 9223372036854775997
  growing: 11
  real: -0.02712287375592215
  any: -9.049642633978245e+307
  five: 0
  side: 0
size: 60
