#!/usr/bin/env bash
# Builds the library alone, installs it, moves the prefix, and uses it by CMake and by pkg-config.
#
# Usage: check.sh static|shared
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# This is a user's build, whatever flags the tests were built with.
unset CFLAGS CXXFLAGS LDFLAGS CMAKE_BUILD_TYPE "${!QUENCH_@}"

fail() {
    echo "check.sh: $1" >&2
    exit 1
}

finds_the_failure() {
    local status=0
    "$1" --no-store >report || status=$?
    cat report
    if ((status != 1)) || ! grep -q 'x = 990$' report; then
        fail "$1 did not report x = 990 with status 1"
    fi
}

shared=OFF
[[ $1 == static ]] || shared=ON
cmake -S "$here/../.." -B library -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=$shared \
    -DCMAKE_INSTALL_LIBDIR=lib
grep -q '^CMAKE_BUILD_TYPE:STRING=Release$' library/CMakeCache.txt || fail "it is not optimized"
if grep -Ei '^[a-z0-9_]*(cmocka|pcre2|cxx_compiler)' library/CMakeCache.txt; then
    fail "the library alone looked for what only tests need"
fi
cmake --build library
cmake --install library --prefix "$work/first"
mv first prefix
rm -rf library
export LD_LIBRARY_PATH=$work/prefix/lib PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig

cmake -S "$here/consumer" -B consumer -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build consumer
finds_the_failure consumer/props

read -ra flags <<<"-Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags --libs quench-main)"
"${CC:-cc}" -std=c11 "$here/consumer/props.c" "${flags[@]}" -o as_c
finds_the_failure ./as_c
"${CXX:-c++}" -std=c++17 -x c++ "$here/consumer/props.c" "${flags[@]}" -o as_cxx
finds_the_failure ./as_cxx

# Any other name could clash with one of the user's. Three are for the sanitizers to call.
if nm --defined-only --extern-only prefix/lib/libquench.* | grep -E ' [A-UX-Z] ' |
    grep -Ev ' (qn_|__(asan_on_error|ubsan_on_report|sanitizer_cov_trace_pc)$)'; then
    fail "the library defines names that do not begin with qn_"
fi
