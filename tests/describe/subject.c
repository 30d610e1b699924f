/* Described properties, for family_test.c. */
#include <quench/quench.h>

typedef struct traits {
    bool odd;
    bool large;
} traits;

QN_GEN(attributes,
       QN_STRUCT(traits, QN_FIELD(traits, odd, qn_bool()), QN_FIELD(traits, large, qn_bool())));

static void describe(void *description, const void *value, void *user) {
    (void)user;
    const int x = *(const int *)value;
    *(traits *)description = (traits){x % 2 != 0, x >= 100};
}

static const qn_gen *always_one(const void *description, void *user) {
    (void)description;
    (void)user;
    return qn_int(1, 1);
}

#define INTS(most, rules, generator_for) \
    qn_with_description(qn_int(0, most), attributes(), describe, rules, generator_for, NULL)
QN_GEN(ints, INTS(1000, NULL, NULL));
QN_GEN(small_ints, INTS(50, NULL, NULL));
QN_GEN(wrongly_ruled, INTS(1000, "large implies odd", NULL));
QN_GEN(wrongly_made, INTS(1000, NULL, always_one));

QN_FORALL_DESCRIBED(never, .described = ints) {
    QN_DRAW(int, x, ints());
    QN_ASSERT_LT(x, 0);
}

QN_FORALL_DESCRIBED(expecting, .described = ints, .expect = "large", .where = "odd or large") {
    QN_DRAW(int, x, ints());
    QN_ASSERT(x < 100 || x % 2 != 0);
}

QN_FORALL_DESCRIBED(greatest, .described = ints) {
    QN_DRAW(int, x, ints());
    qn_maximize(x);
}

QN_FORALL_DESCRIBED(out_of_reach, .described = small_ints) {
    QN_DRAW(int, x, small_ints());
}

QN_FORALL_DESCRIBED(ruled, .described = wrongly_ruled) {
    QN_DRAW(int, x, wrongly_ruled());
}

QN_FORALL_DESCRIBED(made, .described = wrongly_made) {
    QN_DRAW(int, x, wrongly_made());
}

QN_FORALL_DESCRIBED(impossible, .described = wrongly_ruled, .where = "large; not odd") {
    QN_DRAW(int, x, wrongly_ruled());
}

QN_LIST_TYPE(int_list, int);

typedef struct shape {
    bool is_long;
    bool rises;
} shape;

static void describe_list(void *description, const void *value, void *user) {
    (void)user;
    const int_list *xs = value;
    shape *kind = description;
    *kind = (shape){xs->len >= 30, true};
    for (size_t i = 1; i < xs->len; i++) {
        kind->rises &= xs->items[i - 1] < xs->items[i];
    }
}

QN_GEN(lists, qn_with_description(qn_list(qn_int(-1000, 1000), 0, 100),
                                  QN_STRUCT(shape, QN_FIELD(shape, is_long, qn_bool()),
                                            QN_FIELD(shape, rises, qn_bool())),
                                  describe_list, NULL, NULL, NULL));

QN_FORALL_DESCRIBED(rare, .described = lists, .where = "is_long and rises") {
    QN_DRAW(int_list, xs, lists());
    QN_ASSERT_GE(xs.len, 30);
}

QN_FORALL(rare_at_random, .tests = 100000) {
    QN_DRAW(int_list, xs, lists());
    shape kind;
    describe_list(&kind, &xs, NULL);
    QN_ASSERT(!kind.is_long || !kind.rises);
}

QN_FORALL(plain, .expect = "odd") {
    QN_DRAW(int, x, ints());
}
