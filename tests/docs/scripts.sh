#!/usr/bin/env bash
# Runs the code of the pages on Python, JavaScript and the protocol. Each has a quadratic, so its
# gate must fail, with the family that the page shows.
#
# Usage: scripts.sh DOCS QUENCH
set -euo pipefail
docs=$1
PATH=$(dirname "$2"):$PATH
export QUENCH_STEPS=100
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Usage: block PAGE LANGUAGE NTH
block() {
    awk -v start="\`\`\`$2" -v nth="$3" '/^```/ { inside = $0 == start && ++seen == nth; next } inside' "$docs/$1"
}

# Usage: fails_with TEXT COMMAND...
fails_with() {
    if "${@:2}" >output 2>&1 || ! grep -q -- "$1" output; then
        cat output
        echo "expected a failure with: $1"
        exit 1
    fi
}

mkdir samples
printf 'name=ann\ncity=Oslo' >samples/1
block scripts.md python 1 >settings.py
block scripts.md python 2 >test_settings.py
fails_with 'parse at settings.py:[56]' /usr/bin/python3 -m pytest -p no:cacheprovider test_settings.py

block scripts.md js 1 >trim.js
block scripts.md js 2 >trim.test.js
QUENCH_STEPS=300 fails_with 'trim at trim.js:1' node --test trim.test.js

block protocol.md perl 1 >speaker.pl
printf 'a,b1' >samples/1
fails_with 'n^2   ' quench growth --seed 1 --corpus samples --speaker -- perl speaker.pl
