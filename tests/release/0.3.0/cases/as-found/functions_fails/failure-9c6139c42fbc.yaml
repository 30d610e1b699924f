# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'functions_fails'
kind: failure
message: 'qn_size() < 60 is false'
values: |
  of_int = [1 -> 988, 4 -> 12, 7 -> 7, _ -> 996]
  of_text = ["cab" -> ">C", "" -> "+h", "b" -> "[N", _ -> "Xb"]
  of_nothing = [_ -> 8]
  never_called = [_ -> false]
  digest 1916212594
choices:
  of_int: {calls: [{argument: 1, result: 988}, {argument: 4, result: 12}, {argument: 7, result: 7}],
    default: 996}
  of_text: {calls: [{argument: "cab", result: ">C"}, {argument: "", result: "+h"}, {argument: "b",
        result: "[N"}], default: "Xb"}
  of_nothing: {calls: [], default: 8}
  never_called: {calls: [], default: 0}
size: 60
