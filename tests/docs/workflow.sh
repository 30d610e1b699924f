#!/usr/bin/env bash
# Lints the GitHub Actions job that a page shows.
#
# Usage: workflow.sh PAGE
set -euo pipefail
# shellcheck source=tests/support/need.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/need.sh"
PATH=$PATH:${NEWEST_TOOLS:-newest-tools}/bin
need actionlint
# shellcheck disable=SC2016
job=$(sed -n '/^```yaml workflow$/,/^```$/p' "$1" | grep -v '^```')
actionlint - <<<"$job"
