# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'functions_best'
kind: best
goal: maximize
utility: 4250852926
values: |
  of_int = [1 -> 8, 4 -> 967, 7 -> 213, _ -> 1]
  of_text = ["cab" -> "{|}~", "" -> "}kY", "b" -> "p", _ -> "\\"]
  of_nothing = [_ -> 446]
  never_called = [_ -> false]
choices:
  of_int: {calls: [{argument: 1, result: 8}, {argument: 4, result: 967}, {argument: 7, result: 213}],
    default: 1}
  of_text: {calls: [{argument: "cab", result: "{|}~"}, {argument: "", result: "}kY"}, {argument: "b",
        result: "p"}], default: "\\"}
  of_nothing: {calls: [], default: 446}
  never_called: {calls: [], default: 0}
size: 100
