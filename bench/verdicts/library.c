/* Code that counts no blocks, as a system's library does not. */
#include "parts.h"

#include <math.h>
#include <stdio.h>

enum {
    /* libc goes over so many in about the time of a step. */
    BYTES_PER_STEP = 64,
    /* It fits in any cache, so that its time is in proportion to its bytes. */
    BUFFER_BYTES = 1 << 14
};

static char buffer[BUFFER_BYTES + 2];

volatile uint64_t sink;

PARTS(library_);

void move_bytes(double steps) {
    for (double left = steps * BYTES_PER_STEP; left > 0;) {
        const size_t bytes = (size_t)fmin(left, BUFFER_BYTES);
        memmove(buffer, buffer + 1, bytes);
        left -= (double)bytes;
    }
}

/* sscanf takes the length of its whole string, however little it reads. */
void scan_bytes(double steps) {
    static char text[BUFFER_BYTES + 1];
    if (text[0] == '\0') {
        memset(text, 'x', BUFFER_BYTES);
    }
    for (double left = steps * BYTES_PER_STEP; left > 0;) {
        const size_t bytes = (size_t)fmin(left, BUFFER_BYTES);
        char first = 0;
        left -= (double)bytes * sscanf(text + BUFFER_BYTES - bytes, "%c", &first);
    }
}
