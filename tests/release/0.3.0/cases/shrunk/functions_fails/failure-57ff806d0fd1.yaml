# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'functions_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  of_int = [_ -> 1]
  of_text = [_ -> "a"]
  of_nothing = [_ -> 1]
  never_called = [_ -> false]
  digest 3166215329
choices:
  of_int: {calls: [], default: 1}
  of_text: {calls: [], default: "a"}
  of_nothing: {calls: [], default: 1}
  never_called: {calls: [], default: 0}
size: 60
