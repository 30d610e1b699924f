# shellcheck shell=bash
# For scripts: skips the test if a program is missing. Where NEVER_SKIP is set, that fails it.
need() {
    local program
    for program in "$@"; do
        if ! command -v "$program" >/dev/null; then
            echo "this test is skipped, since it needs $program"
            [[ -z ${NEVER_SKIP:-} ]] || exit 1
            exit 77
        fi
    done
}
