# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'blocks_hot_spots'
kind: best
label: 'hot spot 5'
place: 'scan at subject.c:446'
goal: maximize
utility: 12
values: |
  text = "))))))))))))"
choices:
  text: "))))))))))))"
size: 100
