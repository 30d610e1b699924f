# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 1'
goal: maximize
utility: 12
values: |
  text = "))a)a(aa((aa"
  hottest: scan at ././subject.c:442 ran 12 times
           scan at ././subject.c:441 ran 12 times
           scan at ././subject.c:444 ran 9 times
choices:
  text: [2, 2, 0, 2, 0, 1, 0, 0, 1, 1, 0, 0]
size: 100
