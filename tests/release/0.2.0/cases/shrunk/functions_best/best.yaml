# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'functions_best'
kind: best
goal: maximize
utility: 4294722111
values: |
  of_int = [1 -> 3, 4 -> 1, 7 -> 424, _ -> 642]
  of_text = ["cab" -> "!!./", "" -> "b`j1", "b" -> "?XV[", _ -> "a"]
  of_nothing = [_ -> 85]
  never_called = [_ -> false]
choices:
  of_int: {calls: [{argument: 1, result: 3}, {argument: 4, result: 1}, {argument: 7, result: 424}],
    default: 642}
  of_text: {calls: [{argument: "cab", result: "!!./"}, {argument: "", result: "b`j1"}, {argument: "b",
        result: "?XV["}], default: "a"}
  of_nothing: {calls: [], default: 85}
  never_called: {calls: [], default: 0}
size: 100
