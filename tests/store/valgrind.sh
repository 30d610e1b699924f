#!/usr/bin/env bash
# Runs subject.c's program under Valgrind, which must find nothing in any of its processes.
set -euo pipefail

program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

check() {
    valgrind --quiet --leak-check=full --log-file='log.%p' "$program" "$@" >report || (($? == 1))
    if cat log.* | grep .; then
        exit 1
    fi
}

finite=(--filter 'restarted*' --filter bounded --filter search --filter 'every_*' --restarts 3)
check "${finite[@]}" --seed 1 --json all.json
check "${finite[@]}" --jobs 2
check "${finite[@]}" --isolation none
check --filter search --steps 20 --isolation case
check replay .quench/search/best.yaml --repeat 2
check "${finite[@]}" --shard 1/1 --json shard.json
check merge shard.json .quench --out merged --json -
