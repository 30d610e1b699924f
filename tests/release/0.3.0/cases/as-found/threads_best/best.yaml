# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'threads_best'
kind: best
goal: maximize
utility: 4292422268
values: |
  schedule = [{thread = 21, steps = 1}]
  salt in thread 0 = 92
  salt in thread 1 = 75
  salt in thread 2 = 75
  thread  runs until it                next  where
  0       is preempted                 1     mix_in_turn at subject.c:541
  1       ends                         2
  2       ends                         0
  0       ends
choices:
  schedule: [{thread: 21, steps: 1}]
  key 1126365144: 92
  key 1126353067: 75
  key 1126353022: 75
size: 100
