# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 4'
place: 'scan at subject.c:444'
goal: maximize
utility: 12
values: |
  text = "aaaaaaaaaaaa"
choices:
  text: "aaaaaaaaaaaa"
size: 100
