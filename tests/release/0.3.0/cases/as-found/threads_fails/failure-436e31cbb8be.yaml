# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'threads_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  schedule = [{thread = 2, steps = 3}]
  salt in thread 2 = 41
  salt in thread 0 = 93
  salt in thread 1 = 56
  thread  runs until it                next  where
  2       is preempted                 0     mix_in_turn at subject.c:541
  0       ends                         1
  1       ends                         2
  2       ends
  digest 21354421
choices:
  schedule: [{thread: 2, steps: 3}]
  key 1126353022: 41
  key 1126365144: 93
  key 1126353067: 56
size: 60
