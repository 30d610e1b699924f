/* The code of a part. It is a macro, so that each copy is a function with a loop of its own, and so
 * a cause of its own: in the subject, and in a library that counts no blocks. */
#ifndef BENCH_VERDICTS_PARTS_H
#define BENCH_VERDICTS_PARTS_H

#include "design.h"

#include <string.h>

typedef struct input {
    const design *design;
    const uint8_t *bytes; /* or NULL */
    const int *items;
    size_t len;
} input;

/* Each returns its steps. */
typedef double part_function(const part *self, const input *given);
extern part_function *const part_functions[MOST_PARTS];
extern part_function *const library_functions[MOST_PARTS];

/* subject.c */
void shared_helper(double steps);
/* formats.c */
void read_format(const format *own, const input *given);
/* library.c */
void move_bytes(double steps);
void scan_bytes(double steps);

extern volatile uint64_t sink;

#define SPIN(steps)                                                                             \
    for (uint64_t left = (steps) < 0x1p63 ? (uint64_t)(steps) : UINT64_MAX; left > 0; left--) { \
        sink += left;                                                                           \
    }

__attribute__((always_inline)) static inline bool is_ordered(order kind, const int *items,
                                                             size_t at) {
    const bool rises = at > 0 && items[at] > items[at - 1];
    const bool falls = at > 0 && items[at] < items[at - 1];
    return kind == EQUAL     ? !rises && !falls
           : kind == RISING  ? rises
           : kind == FALLING ? falls
           : kind == ZIGZAG  ? (at % 2 == 0 ? rises : falls)
                             : true;
}

/* A short trigger is compared byte by byte, and a keyword by libc. */
__attribute__((always_inline)) static inline bool is_hit(const part *self, const input *given,
                                                         size_t at) {
    if (given->bytes == NULL) {
        return is_ordered(self->order, given->items, at);
    }
    const uint8_t *text = given->bytes + at;
    const size_t len = self->trigger_len;
    return len == 0 || (text[0] == self->trigger[0] && at + len <= given->len &&
                        (len == 1 || (len == 2 ? text[1] == self->trigger[1]
                                               : memcmp(text, self->trigger, len) == 0)));
}

/* The number keeps a compiler from making one function of the copies. */
#define PART(name, number)                                                                       \
    __attribute__((noinline)) static double name##number(const part *self, const input *given) { \
        sink = number;                                                                           \
        const bool works = !given->design->only_counts;                                          \
        double total = 0;                                                                        \
        double hits = 0;                                                                         \
        double paid = 0;                                                                         \
        for (size_t at = 0; at < given->len; at++) {                                             \
            if (!is_hit(self, given, at)) {                                                      \
                hits = self->needs_a_run ? 0 : hits;                                             \
                paid = self->needs_a_run ? 0 : paid;                                             \
                continue;                                                                        \
            }                                                                                    \
            at += self->trigger_len - (self->trigger_len > 0);                                   \
            const double steps = steps_of(self, ++hits, (double)given->len) - paid;              \
            paid += steps;                                                                       \
            total += 1 + steps;                                                                  \
            if (!works) {                                                                        \
                continue;                                                                        \
            }                                                                                    \
            if (self->site == IN_A_SHARED_HELPER) {                                              \
                shared_helper(steps);                                                            \
            } else if (self->site == IN_MEMMOVE) {                                               \
                move_bytes(steps);                                                               \
            } else if (self->site == IN_SSCANF) {                                                \
                scan_bytes(steps);                                                               \
            } else {                                                                             \
                SPIN(steps)                                                                      \
            }                                                                                    \
        }                                                                                        \
        return total;                                                                            \
    }

#define PARTS(name)                                                                \
    PART(name, 0)                                                                  \
    PART(name, 1)                                                                  \
    PART(name, 2)                                                                  \
    PART(name, 3)                                                                  \
    PART(name, 4)                                                                  \
    PART(name, 5)                                                                  \
    part_function *const name##functions[MOST_PARTS] = {name##0, name##1, name##2, \
                                                        name##3, name##4, name##5}

#endif
