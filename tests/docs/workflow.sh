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
awk -v to="$folder/.github/workflows/" '/^```/ { inside = $0 == "```yaml workflow"; count += inside; next }
    inside { print >(to count ".yml") }' "$1/docs/pull-requests.md"
cd "$folder"
actionlint
