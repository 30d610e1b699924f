# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'functions_best'
kind: best
goal: maximize
utility: 4286974263
values: |
  of_int = [1 -> 2, 4 -> 1, 7 -> 424, _ -> 607]
  of_text = ["cab" -> "a ", "" -> "!2Zg", "b" -> "Ro", _ -> "a"]
  of_nothing = [_ -> 999]
  never_called = [_ -> false]
choices:
  of_int: {calls: [{argument: 1, result: 2}, {argument: 4, result: 1}, {argument: 7, result: 424}],
    default: 607}
  of_text: {calls: [{argument: "cab", result: "a "}, {argument: "", result: "!2Zg"}, {argument: "b",
        result: "Ro"}], default: "a"}
  of_nothing: {calls: [], default: 999}
  never_called: {calls: [], default: 0}
size: 100
