# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 2'
place: 'scan at subject.c:442'
goal: maximize
utility: 12
values: |
  text = "((aaa((()aaa"
choices:
  text: "((aaa((()aaa"
size: 100
