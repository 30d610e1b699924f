# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'functions_best'
kind: best
goal: maximize
utility: 4265803512
values: |
  of_int = [1 -> 15, 4 -> 125, 7 -> 449, _ -> 787]
  of_text = ["cab" -> "ov}2", "" -> "N2N2", "b" -> "p", _ -> "pppp"]
  of_nothing = [_ -> 446]
  never_called = [_ -> true]
choices:
  of_int: {calls: [{argument: 1, result: 15}, {argument: 4, result: 125}, {argument: 7, result: 449}],
    default: 787}
  of_text: {calls: [{argument: "cab", result: "ov}2"}, {argument: "", result: "N2N2"}, {argument: "b",
        result: "p"}], default: "pppp"}
  of_nothing: {calls: [], default: 446}
  never_called: {calls: [], default: 1}
size: 100
