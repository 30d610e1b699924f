#!/usr/bin/env bash
# Uses Quench from another project. `static` and `shared` build the library alone, and use its
# packages, and an install that was moved, by CMake and by pkg-config. `fetched` uses FetchContent,
# from a project that has only C++, and with a wrapper round its C compiler.
#
# Usage: check.sh static|shared|fetched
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

# Takes a build folder, and arguments for cmake.
use_by_cmake() {
    cmake -S "$here/consumer" -B "$@"
    cmake --build "$1" --parallel 2
    finds_the_failure "$1/props"
    ctest --test-dir "$1" -L searches >tested || true
    grep -q 'props.stays_small .*Failed' tested || fail "CTest did not run the property that fails"
    grep -q 'props.meters_work .*Passed' tested || fail "CTest did not run the property that passes"
}

library_types=(STATIC SHARED OBJECT WRAPPED)
with_libraries=-DLIBRARY_TYPES=$(IFS=';' && echo "${library_types[*]}")

# Takes the build folder of a project that was made with_libraries.
counts_blocks() {
    for type in "${library_types[@]}"; do
        "$1/tool_$type" || fail "a program without Quench does not run with a counted $type library"
        "$1/counts_$type" --no-store || fail "the blocks of a $type library are not counted"
        "$1/search_$type" --no-store --seed 1 --steps 20000 >report || true
        grep -q '"!quench!"' report || fail "the comparisons of a $type library are not seen"
    done
    readelf --section-headers "$1/libparser_SHARED.so" >report
    grep -q debug_line report || fail "a counted library has no lines"
}

if [[ $1 == fetched ]]; then
    mkdir origin
    cp -r "$here"/../../{CMakeLists.txt,LICENSE,cmake,command,configs,engine,include,strategies} origin
    git -C origin init --quiet --initial-branch=main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit --quiet -m Quench
    # The copy has no tests, so this fails if it tries to build any.
    CC="env ${CC:-cc}" use_by_cmake consumer -DQUENCH_URL="file://$work/origin" -DLANGUAGE=CXX \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$with_libraries"
    counts_blocks consumer
    grep -q '^CMAKE_BUILD_TYPE:STRING=$' consumer/CMakeCache.txt || fail "it set the build type"
    if grep '"command".*props\.c' consumer/compile_commands.json | grep -E ' -[DOWf]'; then
        fail "it changed the user's flags"
    fi
    cmake consumer -DQUENCH_gsl_LICENSE="$work/nowhere"
    cmake --install consumer --prefix unlicensed 2>report && fail "it was installed without a license"
    grep -q QUENCH_gsl_LICENSE report || fail "it did not say how to give a license"
    [[ ! -e unlicensed ]] || fail "a part was installed without a license"
    CC="env ${CC:-cc}" CXX="env ${CXX:-c++}" cmake -S "$here/../.." -B with_tests >report ||
        fail "Quench's own tests do not configure with wrappers round the compilers"
    exit 0
fi

shared=OFF
[[ $1 == static ]] || shared=ON
cmake -S "$here/../.." -B library -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=$shared \
    -DCMAKE_INSTALL_LIBDIR=lib
grep -q '^CMAKE_BUILD_TYPE:STRING=Release$' library/CMakeCache.txt || fail "it is not optimized"
if grep -Ei '^[a-z0-9_]*(cmocka|pcre2|cxx_compiler)' library/CMakeCache.txt; then
    fail "the library alone looked for what only tests need"
fi
cmake --build library --parallel 2
cmake --install library --prefix "$work/first"
(cd library && cpack -G "DEB;TGZ" -B "$work/packages")
mv first prefix
rm -rf library
export LD_LIBRARY_PATH=$work/prefix/lib PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig

use_by_cmake consumer -DCMAKE_PREFIX_PATH="$work/prefix" "$with_libraries"
counts_blocks consumer
"$here/links.sh"

for compilers in "CC=gcc CXX=g++" "CC=clang CXX=clang++"; do
    # shellcheck disable=SC2086
    make --always-make -f "$here/consumer/Makefile" VPATH="$here/consumer" $compilers
    finds_the_failure ./as_c
    finds_the_failure ./as_cxx
done

if command -v meson >/dev/null || [[ -n ${NEVER_SKIP:-} ]]; then
    mkdir with_meson
    cp "$here/consumer/props.c" with_meson
    # shellcheck disable=SC2016
    sed -n '/^```meson$/,/^```$/p' "$here/../../docs/projects.md" | grep -v '^```' >with_meson/meson.build
    meson setup with_meson/build with_meson
    meson test -C with_meson/build --print-errorlogs >tested && fail "Meson passed a property that fails"
    grep -q 'x = 990$' tested || fail "Meson did not run the properties"
else
    echo "the project for Meson is skipped, since it needs meson"
fi

# shellcheck disable=SC2046
cc -D_GNU_SOURCE "$here/../black_box/harness.c" $(pkg-config --cflags --libs quench-harness) -o harness
./harness --no-store -runs=100 || fail "a harness did not pass"
prefix/bin/quench --no-store --steps 10 -- wc || fail "the command did not pass"
[[ -f prefix/share/man/man1/quench.1 ]] || fail "there is no manual page"

dpkg-deb --extract packages/libquench-dev_*.deb from_deb
mkdir from_tarball
tar -xf packages/quench-*.tar.gz -C from_tarball --strip-components=1
for prefix in prefix from_deb/usr from_tarball; do
    licenses=$prefix/share/doc/quench/licenses
    grep -rq 'TERMS AND CONDITIONS' "$licenses/gsl" || fail "$prefix lacks the text of the GPL"
    for library in yaml jansson picosat; do
        if grep -q "qn_own_${library/jansson/json}_" "$prefix"/lib/libquench.*; then
            grep -rq 'Permission is hereby granted' "$licenses/$library" || fail "$prefix lacks the license of $library"
        fi
    done
done
for prefix in from_deb/usr from_tarball; do
    LD_LIBRARY_PATH=$work/$prefix/lib use_by_cmake "with_${prefix%/*}" -DCMAKE_PREFIX_PATH="$work/$prefix"
done

# Any other name could clash with one of the user's. Some are for sanitizers and instrumented code to call, and
# malloc and its kin are weak but for a program that makes them fail. One is to clash with glibc's static archive.
if nm --defined-only --extern-only prefix/lib/libquench.* | grep -E ' [A-UX-Z] ' |
    grep -Ev ' (qn_|_dl_non_dynamic_init$|(m|c|re|v|aligned_)alloc$|reallocarray$|(posix_)?memalign$|strn?dup$|__(asan_on_error|tsan_on_report|ubsan_on_report|sanitizer_(cov|weak_hook)_.*)$)'; then
    fail "the library defines names that do not begin with qn_"
fi
