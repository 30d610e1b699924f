#!/usr/bin/env bash
# The step of action.yml that builds the head and the base, and compares them. It takes BUILD,
# ARGUMENTS and BASE from the environment.
set -euo pipefail

git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --no-tags --depth 1 origin -- "$BASE"
sh -c "$BUILD"
# The workflow's author wrote these words, for a shell.
words=()
eval "words=($ARGUMENTS)"
status=0
quench compare --revision "$BASE" ${BUILD:+--build "$BUILD"} --json quench-reports/results.json \
    --html quench-reports/results.html --sarif quench-reports/results.sarif \
    --markdown quench-reports/results.md "${words[@]}" || status=$?
[[ ! -f quench-reports/results.md ]] || cat quench-reports/results.md >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
exit "$status"
