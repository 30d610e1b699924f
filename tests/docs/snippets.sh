#!/usr/bin/env bash
# Checks the snippets of Markdown pages. A `c` block must compile as a file of its own. If it has a
# property or a main, it must also run, and pass or fail without misusing Quench. A `yaml` block
# must work as a config.
#
# Usage: snippets.sh PROGRAM PAGE_OR_FOLDER... -- COMPILER [FLAG...] -- LINKED...
# PROGRAM is any test program, to load the configs.
set -euo pipefail

program=$1
shift
pages=() compile=()
while [[ $1 != -- ]]; do
    mapfile -d '' -O "${#pages[@]}" pages < <(find "$1" -name '*.md' -print0)
    shift
done
shift
while [[ $1 != -- ]]; do
    compile+=("$1")
    shift
done
shift

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each block becomes PAGE-LINE.LANGUAGE, and messages about C point into the page.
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
        if (is_open && (language == "c" || language == "yaml")) {
            page = FILENAME
            sub(/.*\//, "", page)
            out = work "/" page "-" FNR "." language
            if (language == "c") printf "#line %d \"%s\"\n", FNR + 1, page >out
        }
        next
    }
    is_open && out != "" { print >out }
' "${pages[@]}"

check_c() {
    local snippet=$1 status=0
    shift
    if ! grep -Eq '^(QN_FORALL|QN_EXISTS|int main)' "$snippet"; then
        "${compile[@]}" -fsyntax-only "$snippet"
        return
    fi
    "${compile[@]}" "$snippet" "$@" -o "$work/snippet" || return
    (cd "$work" && QUENCH_SEED=1 ./snippet) >"$work/report" 2>&1 || status=$?
    cat "$work/report"
    local unwanted='Sanitizer|runtime error:|crashed|FLAKY|GAVE UP'
    [[ $snippet != */crashes.md-* ]] || unwanted='FLAKY|GAVE UP'
    ((status <= 1)) && ! grep -Eq "$unwanted" "$work/report"
}

check_yaml() {
    "$program" --config "$1" --steps 10 --no-store
}

shopt -s nullglob
checked=0 broken=0
for snippet in "$work"/*.c "$work"/*.yaml; do
    checked=$((checked + 1))
    if ! "check_${snippet##*.}" "$snippet" "$@" >"$work/output" 2>&1; then
        broken=$((broken + 1))
        echo "broken: ${snippet##*/}"
        cat "$work/output"
    fi
done
echo "$checked snippets, $broken broken"
((checked > 0 && broken == 0))
