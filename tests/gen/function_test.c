/* Generated functions. */
#include "support/support.h"

typedef struct point {
    int x;
    char *name;
} point;

static const qn_gen *points(void) {
    return QN_STRUCT(point, QN_FIELD(point, x, qn_int(0, 9)),
                     QN_FIELD(point, name, qn_string(0, 3)));
}

BODY(is_pure) {
    QN_DRAW(qn_fn *, f, qn_function(points(), qn_int(0, 1000000)));
    QN_DRAW(point, at, points());
    const int first = QN_CALL(int, f, at);
    char copy[4];
    (void)snprintf(copy, sizeof copy, "%s", at.name);
    QN_DRAW(qn_fn *, constant, qn_function(NULL, qn_int(0, 1000000)));
    qn_maximize(QN_CALL(int, f, (point){9 - at.x, copy}));
    QN_ASSERT_EQ(QN_CALL(int, f, (point){at.x, copy}), first);
    QN_ASSERT_EQ(QN_CALL_VOID(int, constant), QN_CALL_VOID(int, constant));
    QN_ASSERT_EQ(QN_CALL(int, f, (point){10, copy}), QN_CALL(int, f, (point){11, copy}));
}

TEST(equal_arguments_get_equal_results_and_outsiders_get_the_default) {
    FOR_EACH (strategy, built_in_strategies) {
        assert_status(RUN(is_pure, NULL, .strategy = *strategy, .seed = 1), QN_PASSED);
    }
}

BODY(ignores_its_argument) {
    QN_DRAW(qn_fn *, f, qn_function(qn_int(-1000, 1000), qn_int(-1000, 1000)));
    QN_DRAW(int, x, qn_int(-999, 999));
    if (QN_CALL(int, f, x) != QN_CALL(int, f, x + 1)) {
        if (user != NULL) {
            abort();
        }
        QN_ASSERT(false);
    }
}

TEST(a_function_shrinks_to_one_entry_after_a_crash_too) {
    FOR_SEEDS (seed) {
        assert_values(RUN(ignores_its_argument, NULL, .seed = seed), QN_FAILED,
                      "f = [0 -> 0, _ -> 1], x = 0");
    }
    assert_values(RUN(ignores_its_argument, "crash", .seed = 1, .isolation = "worker"), QN_FAILED,
                  "f = [0 -> 0, _ -> 1], x = 0");
}

static bool is_kept(const void *x, void *keep) {
    return QN_CALL(bool, keep, *(const int *)x);
}

static bool maps_zero_to_true(const void *f, void *user) {
    (void)user;
    return QN_CALL(bool, *(qn_fn *const *)f, 0);
}

BODY(is_called_while_drawing) {
    QN_DRAW(qn_fn *, keep,
            qn_filter(qn_function(qn_int(0, 9), qn_bool()), maps_zero_to_true, NULL));
    QN_DRAW_LIST(int, xs, qn_list(qn_filter(qn_int(0, 9), is_kept, keep), 0, 5));
    QN_ASSERT(QN_CALL(bool, keep, 0));
    QN_ASSERT(xs.len < 2 || QN_CALL(bool, keep, 7));
}

TEST(calls_from_a_filter_are_recorded_too) {
    FOR_SEEDS (seed) {
        const qn_result *result = RUN(is_called_while_drawing, NULL, .seed = seed, .tests = 1000);
        assert_status(result, QN_FAILED);
        assert_contains(qn_result_values(result), "xs = [0, 0]");
        assert_contains(qn_result_message(result), "keep, 7");
    }
}

BODY(is_called_wrongly) {
    QN_DRAW(qn_fn *, f, qn_function(qn_int(0, 9), qn_bool()));
    switch (*(int *)user) {
    case 0:
        (void)QN_CALL(bool, f, 1.5);
        break;
    case 1:
        (void)QN_CALL(int, f, 1);
        break;
    case 2:
        (void)QN_CALL_VOID(bool, f);
        break;
    case 3:
        (void)QN_CALL(bool, user, 1);
        break;
    default: {
        QN_DRAW(qn_fn *, curried, qn_function(qn_bool(), qn_function(qn_bool(), qn_bool())));
    }
    }
}

TEST(misuse_is_named) {
    static const char *const messages[] = {
        "the argument is 1.5 (a real number", "the result is declared as int", "with an argument",
        "has not drawn that function", "cannot contain a function"};
    for (int i = 0; i < (int)COUNT(messages); i++) {
        assert_contains(qn_result_message(RUN(is_called_wrongly, &i, .seed = 1)), messages[i]);
    }
}
