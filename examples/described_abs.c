/* Every kind of int, on an abs that wraps. It is meant to fail for one kind alone. */
#include <quench/quench.h>

typedef struct traits {
    enum {
        NEGATIVE,
        ZERO,
        POSITIVE
    } sign;
    enum {
        SMALL,
        LARGE
    } size;
    bool bound;
} traits;

QN_GEN(attributes,
       QN_STRUCT(traits, QN_FIELD(traits, sign, QN_ENUM("negative", "zero", "positive")),
                 QN_FIELD(traits, size, QN_ENUM("small", "large")),
                 QN_FIELD(traits, bound, qn_bool())));

static const char rules[] = "zero implies small; bound implies large";

static void describe(void *description, const void *value, void *user) {
    (void)user;
    const int x = *(const int *)value;
    *(traits *)description =
        (traits){x < 0   ? NEGATIVE
                 : x > 0 ? POSITIVE
                         : ZERO,
                 x >= -10 && x <= 10 ? SMALL : LARGE, x == INT_MIN || x == INT_MAX};
}

static const qn_gen *ints_like(const void *description, void *user) {
    (void)user;
    const traits *kind = description;
    if (kind->sign == ZERO || kind->bound) {
        return QN_CONSTANT(int, kind->sign == ZERO       ? 0
                                : kind->sign == NEGATIVE ? INT_MIN
                                                         : INT_MAX);
    }
    if (kind->sign == NEGATIVE) {
        return kind->size == SMALL ? qn_int(-10, -1) : qn_int(INT_MIN + 1, -11);
    }
    return kind->size == SMALL ? qn_int(1, 10) : qn_int(11, INT_MAX - 1);
}

QN_GEN(ints, qn_with_description(qn_int(INT_MIN, INT_MAX), attributes(), describe, rules, ints_like,
                                 NULL));

static int wrapping_abs(int x) {
    return x < 0 ? (int)(0U - (unsigned)x) : x;
}

QN_FORALL_DESCRIBED(abs_is_never_negative, .described = ints) {
    QN_DRAW(int, x, ints());
    QN_ASSERT_GE(wrapping_abs(x), 0);
}

/* With no generator for each description, the search finds their values. */
QN_GEN(sought_ints,
       qn_with_description(qn_int(INT_MIN, INT_MAX), attributes(), describe, rules, NULL, NULL));

QN_FORALL_DESCRIBED(the_same_by_search, .described = sought_ints) {
    QN_DRAW(int, x, sought_ints());
    QN_ASSERT_GE(wrapping_abs(x), 0);
}
