/* A test program with every kind of fault, each of which has one simplest case. It is built by each
 * compiler, with sanitizers and without. The properties named sanitized_* need them. */
#include <quench/quench.h>

#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN: the faults are meant. */

/* The compiler must not see through these. */
static int *volatile null_pointer;
static volatile int sink;
static void *volatile kept;
#define UNCHECKED __attribute__((noinline, no_sanitize("undefined")))

/* True from xs = [0, 500] on. */
static bool draws_trouble(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 0, 20));
    qn_maximize(xs.len > 1 ? xs.items[1] : 0);
    return xs.len > 1 && xs.items[1] >= 500;
}

#define FAULT(name, ...)       \
    QN_FORALL_TARGETED(name) { \
        if (draws_trouble()) { \
            __VA_ARGS__;       \
        }                      \
    }

UNCHECKED static void write_through_null(void) {
    *null_pointer = 1;
}

UNCHECKED static void read_through_null(void) {
    sink = *null_pointer;
}

/* Quench's own strdup is then on the stack. */
UNCHECKED static void copy_through_null(void) {
    kept = strdup((const char *)null_pointer);
}

__attribute__((noinline)) static int recurse(int depth) {
    volatile char frame[256] = {0};
    return sink == -1 ? 0 : recurse(depth + 1) + frame[depth % 256];
}

static void fill_megabytes(size_t count) {
    kept = malloc(count << 20);
    memset(kept, 1, count << 20);
}

FAULT(segfault, write_through_null())
FAULT(segfault_in_libc, copy_through_null())
FAULT(trap, __builtin_trap())
FAULT(failed_assert, assert(sink == 1))
FAULT(stack_overflow, sink = recurse(0))
FAULT(exits, exit(0))
FAULT(exits_abruptly, _exit(3))
FAULT(killed, raise(SIGKILL))
FAULT(loud, printf("no newline"); write_through_null())
FAULT(floods, for (int i = 0; i < 100000; i++) printf("line %d\n", i); abort())
FAULT(forks_and_crashes, if (fork() == 0) pause(); write_through_null())

QN_FORALL_TARGETED(hang, .case_timeout_ms = 300) {
    while (draws_trouble()) {
        for (;;) {
            sink++;
        }
    }
}

QN_FORALL_TARGETED(runaway, .memory_limit_mb = 40) {
    for (const bool is_runaway = draws_trouble(); is_runaway;) {
        fill_megabytes(1);
    }
}

/* Both bugs are a SIGSEGV, and the second is the simpler. */
QN_FORALL_TARGETED(two_bugs) {
    static const int start = 900;
    QN_DRAW(int, x, qn_starting_from(qn_int(0, 1000), &start, 1));
    qn_maximize(x);
    if (x >= 700) {
        write_through_null();
    } else if (x >= 10) {
        read_through_null();
    }
}

QN_FORALL(attaches) {
    QN_DRAW(char *, text, qn_string(0, 20));
    qn_attach("../input.txt", text, strlen(text));
    if (strlen(text) >= 3) {
        memset(text, '!', 3);
        write_through_null();
    }
}

QN_FORALL(crashes_on_its_tenth_run) {
    static int runs;
    QN_DRAW(int, x, qn_int(5, 5));
    if (++runs == 10) {
        write_through_null();
    }
}

/* In a worker that is used again, every x seems to fail. */
QN_FORALL(stays_broken) {
    static bool is_broken;
    QN_DRAW(int, x, qn_int(0, 1000));
    is_broken |= x >= 500;
    QN_ASSERT(!is_broken);
}

QN_FORALL(harmless_child, .tests = 5) {
    QN_DRAW(int, x, qn_int(0, 9));
    qn_assume(fork() != 0);
    QN_ASSERT_EQ(getchar(), EOF);
}

QN_FORALL(harmless_cache, .tests = 60, .memory_limit_mb = 20) {
    static void *cache[60];
    static size_t count;
    fill_megabytes(2);
    cache[count++ % 60] = kept;
    sink = cache[0] != NULL;
}

QN_FORALL(harmless_discards) {
    QN_DRAW(int, x, qn_int(0, 9));
    kept = malloc(100);
    void *block = kept;
    kept = NULL;
    qn_assume(x % 2 == 0);
    free(block);
}

FAULT(sanitized_heap, kept = malloc(4); sink = ((char *)kept)[4])
FAULT(sanitized_use_after_free, kept = malloc(4); free(kept); sink = *(char *)kept)
FAULT(sanitized_double_free, kept = malloc(4); free(kept); free(kept))
FAULT(sanitized_overflow, sink = INT_MAX; sink = sink + 1)
FAULT(sanitized_leak, kept = malloc(4); kept = NULL)
FAULT(sanitized_leak_from_the_case, *(void **)qn_alloc(sizeof(void *)) = malloc(4))

QN_FORALL(sanitized_list) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, 100));
    sink = bytes.len >= 3 ? bytes.items[bytes.len] : 0;
}

QN_FORALL(sanitized_string) {
    QN_DRAW(char *, text, qn_string(0, 100));
    sink = strlen(text) >= 3 ? text[strlen(text) + 1] : 0;
}

/* NOLINTEND */
