# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 1'
place: 'scan at subject.c:441'
goal: maximize
utility: 12
values: |
  text = "(a)aaa))aaa("
choices:
  text: "(a)aaa))aaa("
size: 100
