/* Laws about functions, tested on generated ones; and a search for the worst function. */
#include <quench/quench.h>

QN_GEN(number, qn_int(-1000, 1000));
QN_GEN(int_to_int, qn_function(qn_int(-2000, 2000), number()));

/* The code under test: map over an optional int, by a callback and its context. */
static const int *map(int (*fn)(int x, void *context), void *context, const int *x) {
    int *mapped = x != NULL ? qn_alloc(sizeof *mapped) : NULL;
    if (mapped != NULL) {
        *mapped = fn(*x, context);
    }
    return mapped;
}

static int call(int x, void *f) {
    return QN_CALL(int, f, x);
}

/* This law is wrong. */
QN_FORALL(mapping_adds_one_first) {
    QN_DRAW(qn_fn *, f, int_to_int());
    QN_DRAW(int *, x, qn_optional(number()));
    if (x != NULL) {
        QN_ASSERT_EQ(*map(call, f, x), QN_CALL(int, f, *x + 1));
    }
}

static int call_both(int x, void *context) {
    qn_fn **both = context;
    return QN_CALL(int, both[1], QN_CALL(int, both[0], x));
}

QN_FORALL(mapping_twice_is_mapping_the_composition) {
    QN_DRAW(qn_fn *, f, int_to_int());
    QN_DRAW(qn_fn *, g, int_to_int());
    QN_DRAW(int *, x, qn_optional(number()));
    const int *twice = map(call, g, map(call, f, x));
    const int *once = map(call_both, (qn_fn *[]){f, g}, x);
    QN_ASSERT(twice != NULL && once != NULL ? *twice == *once : twice == once);
}

/* Which hash makes a table with linear probing step over the most full slots? */
QN_FORALL_TARGETED(worst_hash_for_a_table) {
    static const char *const keys[] = {"if", "else",  "for",    "while",
                                       "do", "break", "return", "goto"};
    QN_DRAW(qn_fn *, hash, qn_function(qn_string(1, 8), qn_u8(0, 255)));
    bool is_full[32] = {false};
    int steps = 0;
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        size_t slot = QN_CALL(uint8_t, hash, keys[i]) % 32;
        for (; is_full[slot]; slot = (slot + 1) % 32) {
            steps++;
        }
        is_full[slot] = true;
    }
    qn_maximize(steps);
}
