# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 3'
goal: maximize
utility: 12
values: |
  text = "(((((((((((("
  hottest: scan at ././subject.c:442 ran 12 times
           scan at ././subject.c:443 ran 12 times
           scan at ././subject.c:441 ran 12 times
choices:
  text: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
size: 100
