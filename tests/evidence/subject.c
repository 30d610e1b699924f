/* A property for each way to end. The variable EDITED stands for a later version of them, and RARE
 * makes a bug so rare that only a saved case meets it. */
#include <quench/quench.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN: the faults are meant. */

static bool is_set(const char *variable) {
    return getenv(variable) != NULL;
}

static bool is_bad(int x) {
    return !is_set("FIXED") && (is_set("RARE") ? x == 500001 : x > 500000);
}

#define FAULT(name, ...)                     \
    QN_FORALL(name) {                        \
        QN_DRAW(int, x, qn_int(0, 1000000)); \
        if (is_bad(x)) {                     \
            __VA_ARGS__;                     \
        }                                    \
    }

static int recurse(int depth) {
    volatile char frame[1024] = {(char)depth};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void fill_memory(void) {
    enum {
        BYTES = 96 << 20
    };
    volatile char *block = malloc(BYTES);
    for (size_t at = 0; at < BYTES; at += 1024) {
        block[at] = 1;
    }
    usleep(200000);
    free((void *)block);
}

FAULT(asserts, QN_ASSERT(x < 0))
FAULT(crashes, abort())
FAULT(exits, _exit(0))
FAULT(overflows, recurse(0))
FAULT(hangs, for (;;) pause())
FAULT(fills_memory, fill_memory())

QN_FORALL(holds) {
    QN_DRAW(int, x, qn_int(0, 10));
}

QN_FORALL_TARGETED(climbs, .steps = 50) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(is_set("EDITED") ? 1.5 * x : x);
}

QN_FORALL_TARGETED(warns, .steps = 50) {
    QN_DRAW(uint64_t, x, qn_u64(0, 1000));
    qn_maximize(UINT64_MAX / 2 + x);
}

QN_FORALL_TARGETED(has_one_target, .steps = 50, .pareto = true) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(x);
}

QN_FORALL_TARGETED(misses_a_share, .steps = 2000) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_cover(50, x < 0, "negative");
    qn_maximize(x);
}

QN_EXISTS(finds) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(x);
    if (x > 50) {
        qn_found();
    }
}

QN_EXISTS(finds_nothing, .steps = 50) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(x);
}

QN_FORALL(discards) {
    QN_DRAW(int, x, qn_int(0, 10));
    qn_assume(x < 0);
}

QN_FORALL(misuses) {
    QN_DRAW(int, x, qn_int(10, 0));
}

QN_FORALL(flakes) {
    static int runs;
    QN_ASSERT(++runs != 50);
}

static void fails(void) {
    QN_ASSERT(false);
}

QN_FORALL(tears_down_badly, .tear_down = fails) {
    QN_DRAW(int, x, qn_int(0, 10));
}

QN_FORALL(interrupts) {
    if (is_set("INTERRUPT")) {
        kill(getppid(), SIGINT);
        usleep(100000);
    }
}

QN_FORALL_TARGETED(sorts, .steps = 100, .max_size = 1024) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 9), 0, qn_size()));
    double cost = 0;
    for (size_t rest = xs.len; rest > 1; rest /= 2) {
        cost += (double)xs.len;
    }
    qn_maximize(cost);
}

/* No search finds its word, so it needs a sample or a saved family. */
QN_FORALL_TARGETED(scans, .steps = 50, .max_size = 2048, .growth = QN_O_N_LOG_N) {
    QN_DRAW_LIST(uint8_t, text, qn_bytes(0, qn_size()));
    double words = 0;
    for (size_t i = 0; i + 4 <= text.len; i++) {
        uint32_t word;
        memcpy(&word, text.items + i, sizeof word);
        words += word * 2654435761U == UINT32_C(0x7A71787A) * 2654435761U;
    }
    qn_maximize((double)text.len + (is_set("FIXED") ? words : words * words));
}

/* Its cost has no pattern, so only the ladder sees it. */
QN_FORALL_TARGETED(counts, .steps = 50, .max_size = 1024, .growth = QN_O_N) {
    QN_DRAW(int, n, qn_int(0, (int)qn_size()));
    qn_maximize(is_set("FIXED") ? n : (double)n * n);
}

QN_FORALL(gains_a_draw) {
    int mode = 7;
    if (is_set("EDITED")) {
        QN_DRAW(int, drawn, qn_int(0, 9));
        mode = drawn;
    }
    QN_DRAW(int, x, qn_int(0, 1000000));
    QN_ASSERT(mode != 7 || !is_bad(x));
}

typedef struct traits {
    bool odd;
    bool large;
} traits;

static void describe(void *description, const void *value, void *user) {
    (void)user;
    const int x = *(const int *)value;
    *(traits *)description = (traits){x % 2 != 0, x >= 1000};
}

static const qn_gen *attributes(void) {
    return is_set("EDITED") ? QN_STRUCT(traits, QN_FIELD(traits, odd, qn_bool()),
                                        QN_FIELD(traits, large, qn_bool()))
                            : QN_STRUCT(traits, QN_FIELD(traits, odd, qn_bool()));
}

QN_GEN(ints, qn_with_description(qn_int(0, is_set("NARROW") ? 2000 : 1000000), attributes(),
                                 describe, NULL, NULL, NULL));

QN_FORALL_DESCRIBED(gains_an_attribute, .described = ints, .where = "odd") {
    QN_DRAW(int, x, ints());
    QN_ASSERT(!is_bad(x));
}

QN_FORALL_DESCRIBED(expects, .described = ints, .where = "odd", .expect = "odd") {
    QN_DRAW(int, x, ints());
    if (is_set("CRASH")) {
        abort();
    }
    QN_ASSERT(is_set("FIXED"));
}

/* NOLINTEND */
