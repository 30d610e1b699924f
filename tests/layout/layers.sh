#!/usr/bin/env bash
# Checks that each folder of engine/ includes only from itself and from those before it, and that
# only platform/ uses what POSIX lacks.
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

posix='assert|ctype|dirent|errno|fcntl|float|fnmatch|inttypes|iconv|limits|locale|math|poll|pthread|sched|semaphore|setjmp'
posix+='|signal|std[a-z]+|strings?|time|unistd|wchar|wctype|sys/(resource|socket|stat|types|wait)'
libraries='quench/[a-z]+|gsl/[a-z_]+|yaml|jansson|picosat'
extensions='"/proc/|\b(O_TMPFILE|SI_KERNEL|on_exit|getentropy|reallocarray|explicit_bzero|[a-z_]+_np)\b'
if grep -rn --exclude-dir=platform '#include <' . | grep -Ev "<($posix|$libraries)\.h>" ||
    grep -rnE --exclude-dir=platform "$extensions" .; then
    status=1
fi
exit $status
