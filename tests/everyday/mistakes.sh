#!/usr/bin/env bash
# Each mistake must be refused when it is compiled, in one error that names it.
#
# Usage: mistakes.sh INCLUDE_FOLDER COMPILER...
set -euo pipefail
include=$1
shift

refuses() {
    local errors
    errors=$(printf '#include <quench/quench.h>\ntypedef struct { int x; } point;\nQN_FORALL(p%s) { %s; }\n' "${options:-}" "$2" |
        LC_ALL=C "$1" -I"$include" -fsyntax-only -x "${4:-c}" ${4:+-std=c++17} - 2>&1 | grep 'error:') || true
    if [[ $errors != *"$3"* || $errors == *$'\n'* ]]; then
        printf '%s: for %s\nexpected one error with: %s\ngot: %s\n' "$1" "$2" "$3" "$errors"
        exit 1
    fi
}

for compiler in "$@"; do
    refuses "$compiler" 'point a = {1}; QN_ASSERT_EQ(a, a)' 'cannot compare structs'
    for language in "" c++; do
        options=$(printf ', .tests = %d' {1..41}) refuses "$compiler" '' 'at most 40 options' $language
        refuses "$compiler" 'QN_DRAW(double, x, qn_int(0, 9))' 'x is declared as double, which is not what qn_int(0, 9) gives' $language
        refuses "$compiler" 'QN_DRAW(unsigned, x, qn_i32(0, 9))' 'x is declared as unsigned' $language
        refuses "$compiler" 'QN_DRAW(int, xs, qn_list(qn_int(0, 9), 0, 9))' 'xs is declared as int' $language
        refuses "$compiler" 'QN_DRAW_LIST(long, xs, qn_list(qn_int(0, 9), 0, 9))' 'xs is declared as a list of long' $language
        refuses "$compiler" 'QN_DRAW_LIST(char, text, qn_string(0, 9))' 'text is declared as a list of char' $language
    done
done
