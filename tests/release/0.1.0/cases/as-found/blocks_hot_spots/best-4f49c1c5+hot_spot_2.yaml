# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 2'
goal: maximize
utility: 12
values: |
  text = "))))))))))))"
  hottest: scan at ././subject.c:442 ran 12 times
           scan at ././subject.c:444 ran 12 times
           scan at ././subject.c:446 ran 12 times
choices:
  text: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
size: 100
