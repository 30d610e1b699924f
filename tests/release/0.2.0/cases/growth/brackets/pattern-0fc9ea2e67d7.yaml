# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'brackets'
kind: pattern
choices:
  text: [{of: " ]   aa]aa  ] ] [] []]a[]a  aa ]a]a []a] ]]a ]  []]a a] [[[[ a [a [[[[[[ [  [[a[[
        a[[[a [a[[a[[a[[[a[[[[a[[[[[[[a[ [[[[[[[["}, {times: 1, of: [{lengthening: " "}]}, {
      of: "]  [] a ]  ]]  aaaaa[]  [][]]] ]a     a a aa ]aaa   a]]]aa] a   aa ]a [] ][]] ] ]a]
        []a[]]   ] aa[] a[]]"}, {times: 1, of: "]"}, {of: "]]a]a ]     aaa]a]    []][]]]]a]a]
        []]a]]]]] "}]
size: 4096
