# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'blocks_coverage_fails'
kind: failure
message: 'strstr(text, "(a)") == NULL is false'
values: |
  text = "(a)aaa"
  hottest: scan at ././subject.c:442 ran 6 times
           scan at ././subject.c:441 ran 6 times
           scan at ././subject.c:444 ran 5 times
choices:
  text: [1, 0, 2, 0, 0, 0]
size: 100
