#!/usr/bin/env bash
# Checks that each folder of engine/ includes only from itself and from those before it.
#
# Usage: layers.sh ENGINE FOLDER...
set -euo pipefail
cd "$1"
shift

allowed=
status=0
for folder; do
    allowed+=${allowed:+|}$folder
    if grep -rn '#include "' "$folder" | grep -Ev "#include \"($allowed)/"; then
        status=1
    fi
done
diff <(printf '%s/\n' "$@" | sort) <(printf '%s\n' */ | sort) || status=1
exit $status
