# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 1
property: 'functions_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  of_int = [1 -> 202, 4 -> 762, 7 -> 545, _ -> 633]
  of_text = ["cab" -> "xM", "" -> "gT", "b" -> "#*4", _ -> "V1v"]
  of_nothing = [_ -> 319]
  never_called = [_ -> false]
  digest 879309488
choices:
  of_int: {calls: [{argument: 1, result: 202}, {argument: 4, result: 762}, {argument: 7, result: 545}],
    default: 633}
  of_text: {calls: [{argument: [2, 0, 1], result: [120, 77]}, {argument: [], result: [103, 84]},
      {argument: [1], result: [35, 42, 52]}], default: [86, 49, 118]}
  of_nothing: {calls: [], default: 319}
  never_called: {calls: [], default: 0}
size: 60
