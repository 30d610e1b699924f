#!/usr/bin/env bash
# The GitHub Actions job that a page shows must upload every file that a run's findings leave.
#
# Usage: uploads.sh PAGE QUENCH PROGRAM
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

printf 'a!' >crashing
printf ']]]]]]]]]]]]' >slow
"$2" --seed 1 --steps 20 --max-size 8 --corpus crashing --html report.html -- "$3" crash || true
"$2" growth --from slow --max-size 512 --cost output -- "$3" echo || true
findings=(report.html .quench/*/crash-* .quench/*/failure-*.yaml .quench/*/family-*.yaml)
ls -d "${findings[@]}"

# A path stands for all that is under it, and one with a ! takes files out again.
# shellcheck disable=SC2016
mapfile -t paths < <(sed -n '/^```yaml workflow$/,/^```$/p' "$1" | sed '1,/path: |/d; /^```/d; s/^ *//')
for finding in "${findings[@]}"; do
    is_uploaded=false
    for path in "${paths[@]}"; do
        pattern=${path#!}
        if [[ $finding/ == ${pattern%/}/* ]]; then
            [[ $path == !* ]] && is_uploaded=false || is_uploaded=true
        fi
    done
    $is_uploaded || {
        echo "$finding is not uploaded"
        exit 1
    }
done
