# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'brackets'
kind: pattern
choices:
  text: [{of: "]] [   [ ]]a[]a     ]a]a a] ]]aa]]aa[[[[ "}, {times: 2, of: "a aa a [ [a[[ [
        \ [[a[ a[ "}, {of: " a[ [a[a[[[[a[[[[[[[[[[[[[["}, {times: 1, of: [{lengthening: " "}]},
    {of: "]]["}]
size: 4096
