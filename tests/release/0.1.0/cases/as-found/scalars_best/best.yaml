# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'scalars_best'
kind: best
goal: maximize
utility: 4276101190
values: |
  flag = false
  whole = 20
  i8 = -76
  i16 = -4098
  i32 = 732269504
  i64 = -6849122558705380363
  u8 = 100
  u16 = 5497
  u32 = 1251382907
  u64 = 11336047788343366726
  growing = 821
  real = 0.3423676749452489
  any = 7.41691286169067e-309
  five = 5
  side = left
choices:
  flag: 0
  whole: 20
  i8: -76
  i16: -4098
  i32: 732269504
  i64: -6849122558705380363
  u8: 100
  u16: 5497
  u32: 1251382907
  u64: 11336047788343366726
  growing: 821
  real: 0.3423676749452489
  any: 7.41691286169067e-309
  five: 0
  side: 0
size: 100
