#!/usr/bin/env bash
# Compares what a shared library would export with symbols.txt. Add a new name to that list. Never
# take one out: programs that were written against a release use it.
#
# Usage: symbols.sh STATIC_LIBRARY
set -euo pipefail
export LC_ALL=C

readelf --wide --syms "$1" |
    awk '$5 ~ /GLOBAL|WEAK/ && $6 == "DEFAULT" && $7 != "UND" && $8 ~ /^qn_/ { print $8 }' | sort -u |
    diff -u "$(dirname "${BASH_SOURCE[0]}")/symbols.txt" -
