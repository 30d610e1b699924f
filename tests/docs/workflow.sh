#!/usr/bin/env bash
# Lints the GitHub Actions jobs that the docs show, one of which uses our action.
#
# Usage: workflow.sh SOURCE
set -euo pipefail
# shellcheck source=tests/support/need.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/need.sh"
PATH=$PATH:${NEWEST_TOOLS:-newest-tools}/bin
need actionlint
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
git init --quiet "$folder"
mkdir -p "$folder/.github/workflows" "$folder/third_party/quench"
cp "$1/action.yml" "$folder/third_party/quench"
for page in projects compare; do
    # shellcheck disable=SC2016
    sed -n '/^```yaml workflow$/,/^```$/p' "$1/docs/$page.md" | grep -v '^```' >"$folder/.github/workflows/$page.yml"
done
cd "$folder"
actionlint
