# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 3
property: 'scalars_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  flag = true
  whole = 990
  i8 = 55
  i16 = -256
  i32 = 256
  i64 = -68719476736
  u8 = 156
  u16 = 257
  u32 = 524288
  u64 = 9223372036854775807
  growing = 5
  real = 7.449919282852647e-49
  any = 1.1855989828174734e-05
  five = 5
  side = left
  digest 2168119530
choices:
  flag: 1
  whole: 990
  i8: 55
  i16: -256
  i32: 256
  i64: -68719476736
  u8: 156
  u16: 257
  u32: 524288
  u64: 9223372036854775807
  growing: 5
  real: 7.449919282852647e-49
  any: 1.1855989828174734e-05
  five: 0
  side: enum left
size: 60
