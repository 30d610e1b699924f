/* What every strategy must do, ours and the example's alike. To add one, give it a row. */
#include "support/support.h"

extern const qn_strategy population_strategy;

typedef struct contender {
    const char *name;
    bool climbs;
} contender;

static const contender contenders[] = {
    {"random", false},
    {"hill_climbing", true},
    {"annealing", true},
    {"population", true},
};

__attribute__((constructor)) static void register_population(void) {
    if (qn_register_strategy(&population_strategy) != NULL) {
        abort();
    }
}

typedef struct trace {
    double scale;
    uint64_t runs;
    uint64_t hash;
    double best;
} trace;

BODY(scales_a_sum) {
    trace *seen = user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 100), 20, 20));
    int closeness = 0;
    for (size_t i = 0; i < xs.len; i++) {
        closeness += 100 - abs(xs.items[i] - (int)(i * 37 % 100));
        seen->hash = 31 * seen->hash + (uint64_t)xs.items[i];
    }
    seen->runs++;
    seen->best = fmax(seen->best, closeness);
    (seen->scale > 0 ? qn_maximize : qn_minimize)(seen->scale * closeness);
}

static trace traced(const contender *row, uint64_t seed, int64_t steps, double scale) {
    trace seen = {.scale = scale};
    const qn_result *result = RUN(scales_a_sum, &seen, .seed = seed, .strategy = row->name,
                                  .steps = steps, .max_shrinks = QN_NONE);
    assert_status(result, QN_PASSED);
    assert_int_equal(qn_result_cases(result), steps);
    assert_exactly(qn_result_best(result, NULL), scale * seen.best);
    return seen;
}

TEST(it_takes_exactly_its_steps_and_reports_the_best_that_it_saw) {
    static const int64_t budgets[] = {1, 2, 17, 500};
    FOR_EACH (row, contenders) {
        FOR_EACH (steps, budgets) {
            /* One more run shows the best case. */
            assert_between(traced(row, 1, *steps, 1).runs, *steps, *steps + 1);
        }
    }
}

TEST(a_seed_fixes_every_case) {
    FOR_EACH (row, contenders) {
        assert_int_equal(traced(row, 1, 500, 1).hash, traced(row, 1, 500, 1).hash);
        assert_int_not_equal(traced(row, 1, 500, 1).hash, traced(row, 2, 500, 1).hash);
    }
}

TEST(it_climbs_in_either_direction_whatever_the_units) {
    static const double scales[] = {1, -1, 1e-12, -1e200};
    /* Of 2000. Random cases get to about 1700. */
    const double near_the_top = 1900;
    FOR_EACH (row, contenders) {
        FOR_EACH (scale, scales) {
            FOR_SEEDS (seed) {
                assert_between(traced(row, seed, 3000, *scale).best, row->climbs ? near_the_top : 0,
                               row->climbs ? 2000 : near_the_top);
            }
        }
    }
}

BODY(has_awkward_utilities) {
    QN_DRAW(int, x, qn_int(0, 999));
    qn_assume(x % 7 != 0);
    if (x % 7 != 1) {
        qn_maximize(x % 7 == 2 ? NAN : x % 7 == 3 ? -INFINITY : x >= 900 ? *(double *)user : x);
    }
}

TEST(discards_and_missing_or_infinite_utilities_do_not_stop_it) {
    static const double peaks[] = {1000, INFINITY};
    FOR_EACH (row, contenders) {
        FOR_EACH (peak, peaks) {
            FOR_SEEDS (seed) {
                const qn_result *result =
                    RUN(has_awkward_utilities, (void *)peak, .seed = seed, .strategy = row->name);
                assert_status(result, QN_PASSED);
                assert_exactly(qn_result_best(result, NULL), *peak);
            }
        }
    }
}

BODY(draws_nothing) {
    qn_maximize(7);
}

BODY(hides_a_failure_on_a_plain) {
    QN_DRAW(int, x, qn_int(0, 9999));
    qn_maximize(0);
    QN_ASSERT(x < 6000 || x > 6500);
}

TEST(it_keeps_moving_where_there_is_nothing_to_climb) {
    FOR_EACH (row, contenders) {
        assert_values(RUN(draws_nothing, NULL, .seed = 1, .strategy = row->name), QN_PASSED, "");
        FOR_SEEDS (seed) {
            assert_values(RUN(hides_a_failure_on_a_plain, NULL, .seed = seed, .strategy = row->name,
                              .steps = 5000),
                          QN_FAILED, "x = 6000");
        }
    }
}

BODY(starts_on_a_needle) {
    QN_DRAW(int, x, qn_starting_from(qn_int(0, INT_MAX), (int[]){5, 123456700, 9}, 3));
    qn_maximize(fmax(0, 1000 - fabs(x - 123456789.0)));
}

TEST(it_goes_on_from_the_best_starting_value) {
    FOR_EACH (row, contenders) {
        FOR_SEEDS (seed) {
            const qn_result *result = RUN(starts_on_a_needle, NULL, .seed = seed, .steps = 3000,
                                          .strategy = row->name, .max_shrinks = QN_NONE);
            assert_between(qn_result_best(result, NULL), row->climbs ? 980 : 911, 1000);
        }
    }
}

static void *create_nothing(qn_search *search) {
    (void)search;
    return NULL;
}

static void propose_nothing(void *state, qn_search *search) {
    (void)state;
    (void)search;
}

TEST(a_broken_strategy_is_refused_or_named) {
    static qn_strategy broken[5];
    FOR_EACH (strategy, broken) {
        *strategy = population_strategy;
    }
    broken[1].name = "newer";
    broken[1].version++;
    broken[2].name = "blind";
    broken[2].observe = NULL;
    broken[3].name = "stateless";
    broken[3].create = create_nothing;
    broken[4].name = "silent";
    broken[4].propose = propose_nothing;
    assert_contains(qn_register_strategy(&broken[0]), "its name is taken");
    assert_contains(qn_register_strategy(&broken[1]), "version");
    assert_contains(qn_register_strategy(&broken[2]), "NULL");
    assert_null(qn_register_strategy(&broken[3]));
    assert_null(qn_register_strategy(&broken[4]));
    assert_contains(qn_result_message(RUN(draws_nothing, NULL, .seed = 1, .strategy = "stateless")),
                    "could not create its state");
    assert_contains(qn_result_message(RUN(draws_nothing, NULL, .seed = 1, .strategy = "silent")),
                    "silent proposed nothing");
}
