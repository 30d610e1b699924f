#!/usr/bin/env bash
# Checks that configs/default.yaml and docs/options.md are true to the program.
#
# Usage: defaults.sh PROGRAM SOURCE_FOLDER
set -euo pipefail

program=$1
config=$2/configs/default.yaml
page=$2/docs/options.md

# The replay command names the config, so it alone may differ.
results() {
    "$program" --seed 1 --no-store --json - "$@" | grep -Ev '"(replay|rerun)":'
}

with_every_setting() {
    sed -E 's/^#([a-z]|  )/\1/' "$config"
}

expected=$(results)
actual=$(results --config "$config")
diff <(echo "$expected") <(echo "$actual")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
with_every_setting >"$work/all.yaml"
for strategy in annealing hill_climbing; do
    expected=$(results --filter 'plain_*' --strategy "$strategy")
    actual=$(results --filter 'plain_*' --strategy "$strategy" --config "$work/all.yaml")
    diff <(echo "$expected") <(echo "$actual")
done

# --help has each option as "--max-size N ... [100]".
options=$("$program" --help | sed -nE 's/^  --([a-z-]+) .*\[(.*)\]$/\1 \2/p' | tr - _)
[[ -n $options ]]
while read -r name default; do
    if ! grep -q "^$name: $default " "$work/all.yaml" || ! grep -q "^| \`$name\` |" "$page"; then
        echo "$name, with the default $default, is missing from $config or $page"
        exit 1
    fi
done <<<"$options"
