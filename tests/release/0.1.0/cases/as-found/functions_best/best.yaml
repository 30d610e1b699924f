# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'functions_best'
kind: best
goal: maximize
utility: 4244253938
values: |
  of_int = [1 -> 850, 4 -> 999, 7 -> 999, _ -> 1]
  of_text = ["cab" -> "~l", "" -> "~a~", "b" -> "h@>@", _ -> "a"]
  of_nothing = [_ -> 920]
  never_called = [_ -> false]
choices:
  of_int: {calls: [{argument: 1, result: 850}, {argument: 4, result: 999}, {argument: 7, result: 999}],
    default: 1}
  of_text: {calls: [{argument: [2, 0, 1], result: [126, 108]}, {argument: [], result: [126,
          97, 126]}, {argument: [1], result: [104, 64, 62, 64]}], default: [97]}
  of_nothing: {calls: [], default: 920}
  never_called: {calls: [], default: 0}
size: 100
