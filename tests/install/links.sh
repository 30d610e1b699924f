#!/usr/bin/env bash
# Links an installed Quench by pkg-config in each way that a user's script may, in this folder.
#
# Usage: links.sh
set -Eeuo pipefail
sources=$(cd "$(dirname "${BASH_SOURCE[0]}")/consumer" && pwd)
read -ra quench <<<"$(pkg-config --cflags --libs quench)"
read -ra engine <<<"$(pkg-config --cflags --libs quench-harness)"
counted=(-O1 -g '-fsanitize-coverage=trace-pc,trace-cmp')
plugin=-DPLUGIN=\"$PWD/plugin.so\"
trap 'echo "links.sh: line $LINENO failed" >&2; cat report >&2' ERR
: >report

# Older sanitizers do not expect as much randomness in addresses as newer kernels have.
run() {
    setarch -R ./program --no-store --seed 1 "$@" >report 2>&1
}

finds_the_word() {
    run --steps 20000 "$@" && return 1
    grep -q 'SIGABRT' report
    grep -q '"!quench!"' report
}

cc "${counted[@]}" -c "$sources/parser.c"
ar rc libparser.a parser.o
cc "${counted[@]}" -fPIC -shared "$sources/parser.c" -o plugin.so
cc -c "$sources/harness.c"
ar rc libharness.a harness.o

# Only the library is instrumented, and it comes last.
for linker in bfd gold lld; do
    command -v ld.$linker >/dev/null || continue
    for library in libparser.a "$PWD/plugin.so"; do
        cc -fuse-ld=$linker "$sources/counts.c" "${quench[@]}" "$library" -o program
        run
        cc -fuse-ld=$linker harness.o "${engine[@]}" "$library" -o program
        finds_the_word --cost blocks
    done
    # The harness is in an archive, on either side.
    cc -fuse-ld=$linker libharness.a libparser.a "${engine[@]}" -o program
    finds_the_word --cost blocks
    cc -fuse-ld=$linker "${engine[@]}" libharness.a libparser.a -o program
    finds_the_word --cost blocks
    cc -fuse-ld=$linker "$plugin" "$sources/harness.c" "${engine[@]}" -o program
    finds_the_word --cost blocks
done

# Calls that are made in other ways.
cc "${counted[@]}" -fPIC -fno-plt -shared "$sources/parser.c" -o no_plt.so
cc "$sources/counts.c" "${quench[@]}" "$PWD/no_plt.so" -o program
run
cc -no-pie -s -Wl,--gc-sections "$sources/counts.c" "${quench[@]}" libparser.a -o program
run

# That the hooks are there does not mean that anything calls them.
echo 'const char constant[] = "ASan poisons what follows this, in the segment of the code";' >constant.c
cc -fsanitize=address -Wl,-z,noseparate-code constant.c harness.o "$sources/parser.c" "${engine[@]}" -o program
run --cost blocks && false
grep -q 'needs code that is built with' report

for sanitizer in "" -fsanitize=address; do
    clang -O1 -fsanitize-coverage=trace-pc-guard,trace-cmp,trace-div,trace-gep $sanitizer -c "$sources/parser.c"
    clang $sanitizer "$sources/counts.c" parser.o "${quench[@]}" -o program
    run
    clang $sanitizer harness.o parser.o "${engine[@]}" -o program
    finds_the_word --cost blocks
done

# A plugin that each case opens and closes.
for flag in "${counted[2]}" -fsanitize=fuzzer-no-link; do
    clang -O1 "$flag" -fPIC -shared "$sources/parser.c" -o plugin.so
    cc "$plugin" -DEACH_TIME "$sources/harness.c" "${engine[@]}" -o program
    finds_the_word
done

# A harness for libFuzzer itself may still use the library.
clang -fsanitize=fuzzer -Wl,-u,qn_run harness.o "$sources/parser.c" "${quench[@]}" -o program
./program -runs=10 2>report

if [[ -f $(pkg-config --variable=libdir quench)/libquench.a ]]; then
    for flag in -static -static-pie; do
        cc $flag harness.o libparser.a "${engine[@]}" -o program 2>report && false
        grep -q 'Quench cannot be linked with -static' report
    done
fi

# glibc before 2.34 has dlsym and timer_create in libraries of their own.
[[ " ${quench[*]} " == *" -ldl "* && " ${quench[*]} " == *" -lrt "* ]]
