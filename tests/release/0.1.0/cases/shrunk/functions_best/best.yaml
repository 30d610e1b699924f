# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'functions_best'
kind: best
goal: maximize
utility: 4292837265
values: |
  of_int = [1 -> 35, 4 -> 226, 7 -> 999, _ -> 490]
  of_text = ["cab" -> "dc", "" -> "30w", "b" -> "[ga", _ -> "a"]
  of_nothing = [_ -> 819]
  never_called = [_ -> false]
choices:
  of_int: {calls: [{argument: 1, result: 35}, {argument: 4, result: 226}, {argument: 7, result: 999}],
    default: 490}
  of_text: {calls: [{argument: [2, 0, 1], result: [100, 99]}, {argument: [], result: [51, 48,
          119]}, {argument: [1], result: [91, 103, 97]}], default: [97]}
  of_nothing: {calls: [], default: 819}
  never_called: {calls: [], default: 0}
size: 100
