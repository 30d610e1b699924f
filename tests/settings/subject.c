/* The test program of the tests in this folder. */
#include <quench/quench.h>

#include <stdlib.h>
#include <unistd.h>

static int attacks_of(const int *rows, int count) {
    int attacks = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            attacks += abs(rows[i] - rows[j]) == i - j;
        }
    }
    return attacks;
}

QN_FORALL_TARGETED(queens, .steps = 100) {
    QN_DRAW_LIST(int, rows, qn_permutation(30));
    qn_minimize(attacks_of(rows.items, 30));
}

QN_FORALL_TARGETED(hill_v1, .steps = 30) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(-abs(x - 700));
}

/* It fails only with what its own config gives it. */
QN_FORALL(needs_size, .config = "own.yaml", .max_size = 10) {
    QN_DRAW(int, x, qn_int(0, 9));
    QN_ASSERT(qn_size() <= 10);
}

/* BREAK says how it fails, and FROM at what value. */
QN_FORALL_TARGETED(breaks, .steps = 30, .case_timeout_ms = 200) {
    QN_DRAW(int, x, qn_int(0, 1000));
    const char *how = getenv("BREAK");
    const char *from = getenv("FROM");
    if (how != NULL && from != NULL && x >= strtol(from, NULL, 10)) {
        QN_ASSERT(how[0] != 'a');
        if (how[0] == 'c') {
            abort();
        }
        pause();
    }
    qn_maximize(x);
}

/* A search that climbs soon stops, so only the strategy `random` tries enough cases to fail. */
QN_FORALL_TARGETED(breaks_by_chance, .steps = 1000000, .stop_at = QN_AT(1), .max_shrinks = 100) {
    QN_DRAW_LIST(int, order, qn_permutation(20));
    uint32_t hash = 0;
    for (size_t i = 0; i < order.len; i++) {
        hash = hash * 31 + (uint32_t)order.items[i];
    }
    QN_ASSERT(hash % 50021 != 31337);
    qn_minimize(attacks_of(order.items, 20));
}

QN_EXISTS(finds, .steps = 100) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (x > 900) {
        qn_found();
    }
    qn_maximize(x);
}
