#!/usr/bin/env bash
# Builds Quench in another way, and runs programs with it. `./dev test --full` brings the tools.
#
# Usage: check.sh KIND QUICKSORT
# QUICKSORT is that example as the usual build has it. With a seed, every build must report the same.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tests/support/need.sh
source "$root/tests/support/need.sh"
usual=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_BUILD_TYPE "${!QUENCH_@}"
strict=(-Wall -Wextra -Wpedantic -Wconversion -Werror)
run=()

build() {
    cmake -S "$root" -B library -DBUILD_TESTING=OFF "$@"
    cmake --build library --parallel 2
}

# Takes a compiler, its flags, and examples.
link_example() {
    "$@" "${strict[@]}" -O1 -g -I"$root/include" library/libquench-main.a library/libquench.a -lm -pthread -o example
}

reports() {
    "${run[@]}" ./example --no-store --seed 1 >report || true
    cat report
    grep -q -e "$1" report
}

try_examples() {
    link_example "$@" "$root/examples/quicksort.c" "$root/examples/subjects/sort.c"
    reports FAILED
    diff <(sed '/replay:/d; s|^/.*/||' report) <("$usual" --no-store --seed 1 | sed '/replay:/d; s|^/.*/||')
    link_example "$@" "$root/examples/failing_allocations.c"
    reports 'failing_allocations = \[3\]'
    link_example "$@" "$root/examples/described_abs.c"
    reports 'needs PicoSAT\|14 passed, 2 failed'
}

case $1 in
newest-gcc | newest-clang)
    tools=${NEWEST_TOOLS:-newest-tools}/bin
    cc=$tools/gcc cxx=$tools/g++
    [[ $1 == newest-gcc ]] || cc=$tools/clang cxx=$tools/clang++
    need "$cc" "$cxx"
    # They have a libc of their own, but the libraries are the system's.
    system=(--sysroot=/ -idirafter "/usr/include/$(cc -print-multiarch)" "-B/usr/lib/$(cc -print-multiarch)"
        "-L/usr/lib/$(cc -print-multiarch)" -Wno-unused-command-line-argument)
    # The engine names its whole-number constants with enums, and uses some among reals.
    [[ $1 == newest-gcc ]] || allowed=-Wno-enum-float-conversion
    build -DCMAKE_C_COMPILER="$cc" -DCMAKE_C_FLAGS="${system[*]} ${strict[*]} ${allowed:-}"
    try_examples "$cc" "${system[@]}"
    link_example "$cxx" "${system[@]}" -static-libstdc++ "$root/examples/in_cxx.cpp"
    reports '1 passed, 1 failed'
    ;;
aarch64)
    need aarch64-linux-gnu-gcc qemu-aarch64 apt-get dpkg-deb
    mkdir -p lists/partial
    apt=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::lists="$work/lists"
        -o Dir::State::status=/dev/null -o Dir::Cache="$work")
    apt-get "${apt[@]}" update
    apt-get "${apt[@]}" download libgsl-dev libyaml-dev libjansson-dev || need "the-packages-for-arm64"
    for package in ./*.deb; do
        dpkg-deb --extract "$package" arm64
    done
    libraries=$work/arm64/usr/lib/aarch64-linux-gnu
    build -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DQUENCH_WITH_PICOSAT=OFF \
        -DGSL_ROOT_DIR="$work/arm64/usr" -DGSL_LIBRARY="$libraries/libgsl.a" -DGSL_CBLAS_LIBRARY="$libraries/libgsl.a" \
        -DQUENCH_yaml_LIBRARY="$libraries/libyaml.a" -DQUENCH_jansson_LIBRARY="$libraries/libjansson.a" \
        -DQUENCH_yaml_INCLUDE_DIR="$work/arm64/usr/include" -DQUENCH_jansson_INCLUDE_DIR="$work/arm64/usr/include"
    run=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    try_examples aarch64-linux-gnu-gcc
    ;;
musl)
    # Debian has none of the libraries for it, so this only compiles.
    need musl-gcc
    find "$root/engine" "$root/strategies" -name '*.c' -print0 |
        xargs -0 musl-gcc -std=c11 -D_GNU_SOURCE -fsyntax-only -Wall -Werror -I"$root/include" -I"$root/engine" \
            -idirafter /usr/include -idirafter /usr/include/picosat
    ;;
fused)
    grep -qw fma /proc/cpuinfo || need a-processor-with-fma
    build -DCMAKE_C_FLAGS=-mfma -DQUENCH_WITH_PICOSAT=OFF
    try_examples cc
    grep -q 'needs PicoSAT' report
    ;;
multi-config)
    need ninja
    cmake -S "$root" -B library -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=None
    cmake --build library --parallel 2
    cmake --install library --prefix prefix
    cmake -S "$root/tests/install/consumer" -B consumer -G "Ninja Multi-Config" -DCMAKE_PREFIX_PATH="$work/prefix"
    cmake --build consumer --config Release
    ctest --test-dir consumer -C release -R meters_work --no-tests=error
    ;;
esac
