#!/usr/bin/env bash
# Checks the snippets of Markdown pages. A `c` or `cpp` block must compile as a file of its own. If it
# has a property or a main, it must also run, and pass or fail without misusing Quench. A `yaml` block
# must work as a config.
#
# A `text` block that begins with "$ ./props" has a command for the last `c` block before it, and then
# what that prints. In it, "..." stands for anything. A failing program's output is not compared under a
# sanitizer, which words failures in its own way.
#
# Usage: snippets.sh PROGRAM PAGE_OR_FOLDER... -- C++ COMPILER [FLAG...] -- LINKED...
# PROGRAM is any test program, to load the configs.
set -euo pipefail

program=$1
shift
pages=() flags=()
while [[ $1 != -- ]]; do
    mapfile -d '' -O "${#pages[@]}" pages < <(find "$1" -name '*.md' -print0)
    shift
done
cxx=$2 cc=$3
shift 3
while [[ $1 != -- ]]; do
    flags+=("$1")
    shift
done
shift

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each block becomes PAGE-LINE.LANGUAGE, and an output goes beside its code.
awk -v work="$work" '
    FNR == 1 { is_open = 0 }
    { sub(/\r$/, "") }
    /^ *```/ {
        is_open = !is_open
        close(out)
        out = ""
        language = tolower($0)
        gsub(/[ `]/, "", language)
        sub(/^yml$/, "yaml", language)
        first = FNR + 1
        if (is_open && (language == "c" || language == "cpp" || language == "yaml")) {
            page = FILENAME
            sub(/.*\//, "", page)
            out = work "/" page "-" FNR "." language
            code = language == "c" ? out : code
        }
        next
    }
    is_open && FNR == first && language == "text" && /^\$ \.\/props/ { out = code "-" sprintf("%05d", FNR) ".output" }
    is_open && out != "" { print >out }
' "${pages[@]}"

check_output() {
    local command expected actual nl=$'\n'
    command=$(head -n 1 "$1")
    actual=$(cd "$work/run" && bash -c "${command#\$ }" 2>&1) || true
    expected=$(tail -n +2 "$1" | sed -e 's/[][\\*?()|]/\\&/g' -e 's/^ *\.\.\.$/.../')
    expected=${expected//"...$nl"/*}
    expected=${expected//"$nl..."/*}
    printf '%s\nprints:\n%s\n' "$command" "$actual"
    # shellcheck disable=SC2053
    [[ $actual == ${expected//.../*} ]] || grep -q 'needs PicoSAT' <<<"$actual"
}

check_c() {
    local snippet=$1 status=0 output
    shift
    rm -rf "$work/run" && mkdir "$work/run" && cp "$snippet" "$work/run/props.c"
    if ! grep -Eq '^(QN_FORALL|QN_EXISTS|int main)' "$snippet"; then
        "$cc" -std=c11 "${flags[@]}" -fsyntax-only "$snippet"
        return
    fi
    (cd "$work/run" && "$cc" -std=c11 -g "${flags[@]}" props.c "$@" -o props) || return
    (cd "$work" && QUENCH_SEED=1 run/props) >"$work/report" 2>&1 || status=$?
    cat "$work/report"
    grep -q 'needs PicoSAT' "$work/report" && return
    local unwanted='Sanitizer|runtime error:|crashed|FLAKY|GAVE UP'
    ! grep -qs crashed "$snippet"-*.output || unwanted='FLAKY|GAVE UP'
    if ((status > 1)) || grep -Eq "$unwanted" "$work/report"; then
        return 1
    fi
    [[ $status == 0 || ${flags[*]} != *-fsanitize=* ]] || return 0
    for output in "$snippet"-*.output; do
        check_output "$output" || return
    done
}

check_cpp() {
    local snippet=$1 linked=()
    shift
    mapfile -t linked < <(printf '%s\n' "$@" | grep -v '\.c$')
    "$cxx" -std=c++17 "${flags[@]}" "$snippet" "${linked[@]}" -o "$work/props" && "$work/props" --no-store --seed 1
}

check_yaml() {
    "$program" --config "$1" --steps 10 --no-store
}

shopt -s nullglob
checked=0 broken=0
for snippet in "$work"/*.c "$work"/*.cpp "$work"/*.yaml; do
    checked=$((checked + 1))
    if ! "check_${snippet##*.}" "$snippet" "$@" >"$work/output" 2>&1; then
        broken=$((broken + 1))
        echo "broken: ${snippet##*/}"
        cat "$work/output"
    fi
done
echo "$checked snippets, $broken broken"
((checked > 0 && broken == 0))
