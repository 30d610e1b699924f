#!/usr/bin/env bash
# Uses Quench from another project. `static` and `shared` build the library alone, and use its
# packages, and an install that was moved, by CMake and by pkg-config. `fetched` uses FetchContent.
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

if [[ $1 == fetched ]]; then
    mkdir origin
    cp -r "$here"/../../{CMakeLists.txt,LICENSE,cmake,command,configs,engine,include,strategies} origin
    git -C origin init --quiet --initial-branch=main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit --quiet -m Quench
    # The copy has no tests, so this fails if it tries to build any.
    use_by_cmake consumer -DQUENCH_URL="file://$work/origin" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    grep -q '^CMAKE_BUILD_TYPE:STRING=$' consumer/CMakeCache.txt || fail "it set the build type"
    if grep '"command".*props\.c' consumer/compile_commands.json | grep -E ' -[DOWf]'; then
        fail "it changed the user's flags"
    fi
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
cmake --build library
cmake --install library --prefix "$work/first"
(cd library && cpack -G "DEB;TGZ" -B "$work/packages")
mv first prefix
rm -rf library
export LD_LIBRARY_PATH=$work/prefix/lib PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig

use_by_cmake consumer -DCMAKE_PREFIX_PATH="$work/prefix"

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
for prefix in from_deb/usr from_tarball; do
    LD_LIBRARY_PATH=$work/$prefix/lib use_by_cmake "with_${prefix%/*}" -DCMAKE_PREFIX_PATH="$work/$prefix"
done

# Any other name could clash with one of the user's. Some are for sanitizers and instrumented code to call, and
# malloc and its kin are weak but for a program that makes them fail.
if nm --defined-only --extern-only prefix/lib/libquench.* | grep -E ' [A-UX-Z] ' |
    grep -Ev ' (qn_|(m|c|re|v|aligned_)alloc$|reallocarray$|(posix_)?memalign$|strn?dup$|__(asan_on_error|tsan_on_report|ubsan_on_report|sanitizer_(cov|weak_hook)_.*)$)'; then
    fail "the library defines names that do not begin with qn_"
fi
