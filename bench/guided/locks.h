/* Functions whose bugs lie behind exact values. */
#ifndef BENCH_GUIDED_LOCKS_H
#define BENCH_GUIDED_LOCKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LOCKS = 4,
    MOST_KEY_BYTES = 64
};

/* Whether some bytes reach the bug of the nth, from 1. */
bool opens_lock(int nth, const uint8_t *bytes, size_t len);

#endif
