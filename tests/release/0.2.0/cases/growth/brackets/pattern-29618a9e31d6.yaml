# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'brackets'
kind: pattern
choices:
  text: [{of: " ]a[]]]]]a][]    [ ]]a[]a     a []a] []a ]]a a] [[[[ a a "}, {times: 1, of: "a"},
    {of: "a a [[ [a[[[ [[a[[[a[aa[[  a [ [a[[ [[a[[[[a[[a[a[[[[[[[[[[[[[["}, {times: 1, of: [
        {lengthening: " "}]}, {of: "][][  ]a] a ]  ]]  a a a []  [][]]]  ]]a     a a]a a aa]]]aa]
        ]  a ] a  ] ]  ]a aa[]   ] a ]aaaa]a[] a[]]]]]a     ] a    aaa]][ ]]]]a]a] []  []] []]]]]aa"}]
size: 4096
