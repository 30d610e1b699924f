/* A harness for lines that each begin with a tag, in two versions. The macros say what it is like:
 *
 *     IS_NEW   0 or 1
 *     CHANGE   what the new version does to the handler of the first tag: changes.h
 *     FACTOR   of that change
 *     TAGS     five bytes, of which the last is no tag of the old version
 *     WEIGHTS  each handler's steps for each byte
 *     FAULT    what both versions have in the handler of the second tag */
#include "changes.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef CHANGE
#define IS_NEW 1
#define CHANGE COSTLIER
#define FACTOR 3
#define TAGS "abcde"
#define WEIGHTS 10, 20, 30, 40
#define FAULT NO_FAULT
#endif

#define HAS(change) (IS_NEW && CHANGE == (change))
#define SPIN(steps)                                 \
    for (size_t left = (steps); left > 0; left--) { \
        sink += left;                               \
    }
#define APART __attribute__((noinline))

static volatile size_t sink;
static const size_t weights[] = {WEIGHTS};

typedef struct line {
    const uint8_t *bytes;
    size_t len;
    size_t before; /* lines of its tag */
} line;

static APART void added_helper(const line *own) {
    SPIN(own->len * weights[0] * (FACTOR - 1))
}

static APART void first_loop(const line *own) {
    SPIN(own->len * weights[0])
}

static APART void renamed_loop(const line *own) {
    SPIN(own->len * weights[0])
}

static APART void first(const line *own) {
    if (HAS(INLINED)) {
        SPIN(own->len * weights[0])
    } else if (!HAS(CHEAPER)) {
        (HAS(RENAMED) ? renamed_loop : first_loop)(own);
    }
    SPIN(HAS(COSTLIER)            ? own->len * weights[0] * (FACTOR - 1)
         : HAS(SLIGHTLY_COSTLIER) ? own->len * weights[0] / 3
                                  : 0)
    SPIN(HAS(CUBIC)                          ? own->before * own->before / 16
         : HAS(QUADRATIC) || CHANGE == CUBIC ? own->before
                                             : 0)
    if (HAS(HELPER)) {
        added_helper(own);
    }
    if (HAS(CRASH) && own->len > 3 && own->bytes[own->len - 2] == own->bytes[own->len - 3]) {
        abort();
    }
}

static APART void second(const line *own) {
    SPIN(own->len * weights[1] + (FAULT == SHARED_QUADRATIC ? own->before : 0))
    if (FAULT == SHARED_CRASH && own->before == 100) {
        abort();
    }
}

static APART void third(const line *own) {
    SPIN(own->len * weights[2])
}

static APART void fourth(const line *own) {
    SPIN(own->len * weights[3])
}

static APART void feature_body(const line *own) {
    SPIN(own->len * weights[3])
}

static APART void feature(const line *own) {
    feature_body(own);
    sink = 1;
}

static APART void set_up(void) {
    SPIN(HAS(FIXED_COST) ? 50000 : 100)
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len) {
    static void (*const handlers[])(const line *own) = {first, second, third, fourth, feature};
    const size_t known = HAS(FEATURE_FOR_SKIPPED) || HAS(FEATURE_FOR_REJECTED) ? 5 : 4;
    size_t counts[5] = {0};
    if (len > 0) {
        set_up();
    }
    for (size_t at = 0, end = 0; at < len; at = end) {
        while (end < len && bytes[end++] != '\n') {
        }
        size_t tag = 0;
        while (tag < known && (uint8_t)TAGS[tag] != bytes[at]) {
            tag++;
        }
        if (tag < known) {
            handlers[tag](&(line){bytes + at, end - at, counts[tag]++});
        } else if (CHANGE == FEATURE_FOR_REJECTED) {
            break;
        }
    }
    return 0;
}
