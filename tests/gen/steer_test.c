/* Neighbors, starting values and fixed values. */
#include "support/support.h"

enum {
    MOST_SEEN = 200
};

/* The values that a body was given, in order. */
typedef struct history {
    const qn_gen *gen;
    size_t len;
    int values[MOST_SEEN];
} history;

static void remember(history *seen, int value) {
    if (seen->len < MOST_SEEN) {
        seen->values[seen->len++] = value;
    }
}

BODY(maximizes_x) {
    history *seen = user;
    QN_DRAW(int, x, seen->gen);
    remember(seen, x);
    qn_maximize(x);
}

#define NEIGHBOR(name)                                          \
    static void name(__attribute__((unused)) void *value,       \
                     __attribute__((unused)) const qn_step *at, \
                     __attribute__((unused)) void *user)

enum direction {
    LEFT,
    RIGHT,
    UP,
    DOWN
};

NEIGHBOR(go_right_and_down) {
    QN_APPEND((int_list *)value, RIGHT);
    QN_APPEND((int_list *)value, DOWN);
}

BODY(path_stays_near) {
    const qn_gen *paths = qn_list(QN_ENUM("left", "right", "up", "down"), 0, 1000);
    QN_DRAW(int_list, path, qn_with_neighbor(paths, go_right_and_down, NULL));
    int lead = 0;
    for (size_t i = 0; i < path.len; i++) {
        lead += path.items[i] == RIGHT || path.items[i] == DOWN ? 1 : -1;
    }
    qn_maximize(lead);
    QN_ASSERT_LT(lead, 100);
}

TEST(a_failure_that_a_neighbor_reached_shrinks) {
    char hundred_rights[1000] = "path = [right";
    for (int i = 1; i < 100; i++) {
        (void)snprintf(strchr(hundred_rights, '\0'), sizeof ", right]", ", right%s",
                       i == 99 ? "]" : "");
    }
    FOR_SEEDS (seed) {
        assert_values(RUN(path_stays_near, NULL, .seed = seed, .restarts = 5), QN_FAILED,
                      hundred_rights);
    }
}

NEIGHBOR(write_one_two_three) {
    int_list *list = value;
    list->len = 0;
    for (int item = 1; item <= 3; item++) {
        QN_APPEND(list, item);
    }
}

BODY(rows_are_one_two_three) {
    const qn_gen *row = qn_with_neighbor(qn_list(qn_int(0, 9), 0, 20), write_one_two_three, NULL);
    QN_DRAW(int_list, top, row);
    QN_DRAW_LIST(int_list, rows, qn_list(row, 1, 3));
    qn_maximize(rows.len);
    QN_APPEND(&rows, top);
    for (size_t i = 0; i < rows.len; i++) {
        QN_ASSERT_EQ(rows.items[i].len, 3);
        QN_ASSERT_EQ(memcmp(rows.items[i].items, (int[]){1, 2, 3}, sizeof(int[3])), 0);
    }
}

TEST(a_constant_neighbor_gives_only_its_value_at_any_depth) {
    FOR_EACH (strategy, built_in_strategies) {
        FOR_SEEDS (seed) {
            assert_status(RUN(rows_are_one_two_three, NULL, .seed = seed, .strategy = *strategy),
                          QN_PASSED);
        }
    }
}

NEIGHBOR(stay) {
}

TEST(an_idle_neighbor_and_a_fixed_value_hold_for_one_search_each) {
    const qn_gen *wide = qn_int(0, INT_MAX);
    const qn_gen *const gens[] = {qn_with_neighbor(wide, stay, NULL), qn_fixed(wide)};
    FOR_EACH (gen, gens) {
        FOR_EACH (strategy, built_in_strategies) {
            FOR_SEEDS (seed) {
                history seen = {.gen = *gen};
                assert_status(RUN(maximizes_x, &seen, .seed = seed, .strategy = *strategy,
                                  .steps = 20, .restarts = 9),
                              QN_PASSED);
                int changes = 0;
                for (size_t i = 0; i < MOST_SEEN; i++) {
                    assert_int_equal(seen.values[i], seen.values[i - i % 20]);
                    changes += seen.values[i] != seen.values[0];
                }
                assert_true(changes > 0);
            }
        }
    }
}

NEIGHBOR(vary_start) {
    QN_DRAW(int, change, qn_int(-5, 5));
    *(int *)value = *(const int *)user + change;
}

BODY(varies_its_start) {
    QN_DRAW(int, start, qn_fixed(qn_int(0, 1000000)));
    QN_DRAW(int, x, qn_with_neighbor(qn_int(-5, 1000005), vary_start, &start));
    remember(user, x - start);
    qn_maximize(x);
    QN_ASSERT_LE(abs(x - start), 5);
}

TEST(five_searches_of_ten_steps_each_vary_their_own_start) {
    FOR_SEEDS (seed) {
        history seen = {0};
        const qn_result *result =
            RUN(varies_its_start, &seen, .seed = seed, .steps = 10, .restarts = 4);
        assert_status(result, QN_PASSED);
        assert_int_equal(qn_result_cases(result), 50);
        assert_contains(qn_result_report(result), "in 5 searches");
        assert_memory_not_equal(seen.values, seen.values + 1, sizeof(int[49]));
    }
}

typedef struct calls {
    size_t depth;
    uint64_t count;
    qn_step first;
    qn_step last;
    bool is_wrong;
} calls;

NEIGHBOR(watch) {
    calls *seen = user;
    seen->first = seen->count++ == 0 ? *at : seen->first;
    seen->is_wrong |= at->depth != seen->depth || at->step < seen->last.step ||
                      !(at->temperature >= 0 && at->temperature <= 1);
    seen->last = *at;
    *(int *)value += *(int *)value < INT_MAX / 2;
}

BODY(is_watched_at_three_depths) {
    calls *seen = user;
    const qn_gen *number = qn_int(0, INT_MAX / 2);
    QN_DRAW(int, x, qn_with_neighbor(number, watch, &seen[0]));
    QN_DRAW(int_list, xs, qn_list(qn_with_neighbor(number, watch, &seen[1]), 1, 1));
    QN_DRAW_LIST(int_list, rows,
                 qn_list(qn_list(qn_with_neighbor(number, watch, &seen[2]), 1, 1), 1, 1));
    qn_maximize((double)x + xs.items[0] + rows.items[0].items[0]);
}

TEST(a_neighbor_is_told_its_depth_step_and_temperature) {
    calls depths[] = {{.depth = 1}, {.depth = 2}, {.depth = 3}};
    assert_status(RUN(is_watched_at_three_depths, depths, .seed = 1), QN_PASSED);
    FOR_EACH (seen, depths) {
        assert_false(seen->is_wrong);
        assert_int_equal(seen->first.step, 0);
        assert_between(seen->last.step, 500, 999);
        assert_true(seen->last.temperature < seen->first.temperature);
    }
}

NEIGHBOR(add_three) {
    *(int *)value += 3;
}

TEST(a_neighbor_cannot_leave_the_range) {
    FOR_SEEDS (seed) {
        history seen = {.gen = qn_with_neighbor(qn_starting_from(qn_int(0, 10), &(int){1}, 1),
                                                add_three, NULL)};
        const qn_result *result = RUN(maximizes_x, &seen, .seed = seed, .steps = 100);
        assert_contains(qn_result_report(result), "the neighbor of x gave a value");
        assert_int_equal(seen.values[0], 1);
        for (size_t i = 1; i < seen.len; i++) {
            assert_between(seen.values[i], 1, 10);
            assert_int_equal(seen.values[i] % 3, 1);
        }
    }
}

enum {
    SECRET = 987654321
};

NEIGHBOR(write_secret) {
    *(int *)value = SECRET;
}

BODY(needs_both_kinds_of_move) {
    QN_DRAW(int, key, qn_add_neighbor(qn_int(0, INT_MAX), write_secret, NULL));
    QN_DRAW(int, x, qn_add_neighbor(qn_int(0, 1000), stay, NULL));
    qn_maximize(1000 * (key == SECRET) - abs(x - 321));
}

TEST(an_added_neighbor_works_beside_the_automatic_moves) {
    FOR_SEEDS (seed) {
        assert_values(RUN(needs_both_kinds_of_move, NULL, .seed = seed, .steps = 5000), QN_PASSED,
                      "key = 987654321, x = 321");
    }
}

typedef struct chain {
    int key;
    struct chain *next;
} chain;

NEIGHBOR(push_seven) {
    chain *link = qn_alloc(sizeof *link);
    *link = (chain){7, *(chain **)value};
    *(chain **)value = link;
}

static const qn_gen *chain_link(const qn_gen *rest, void *user) {
    (void)user;
    return QN_STRUCT(chain, QN_FIELD(chain, key, qn_int(0, INT_MAX)), QN_FIELD(chain, next, rest));
}

BODY(has_few_sevens) {
    QN_DRAW(chain *, links,
            qn_add_neighbor(qn_recursive(NULL, chain_link, NULL, 50), push_seven, NULL));
    int sevens = 0;
    for (; links != NULL; links = links->next) {
        sevens += links->key == 7;
    }
    qn_maximize(sevens);
    QN_ASSERT_LT(sevens, 2);
}

TEST(a_neighbor_can_grow_a_recursive_value) {
    FOR_SEEDS (seed) {
        assert_values(RUN(has_few_sevens, NULL, .seed = seed), QN_FAILED,
                      "links = {key = 7, next = {key = 7, next = NULL}}");
    }
}

BODY(remembers_x) {
    history *seen = user;
    QN_DRAW(int, x, seen->gen);
    remember(seen, x);
}

TEST(random_cases_begin_with_the_starting_values_in_order) {
    static const int starts[] = {30, 10, 20};
    history seen = {.gen = qn_starting_from(qn_int(0, INT_MAX), starts, COUNT(starts))};
    assert_status(RUN(remembers_x, &seen, .seed = 1), QN_PASSED);
    assert_memory_equal(seen.values, starts, sizeof starts);
}

TEST(restarts_do_not_use_the_starting_values) {
    history seen = {.gen = qn_starting_from(qn_int(0, INT_MAX), &(int){SECRET}, 1)};
    assert_status(RUN(maximizes_x, &seen, .seed = 1, .steps = 10, .restarts = 1), QN_PASSED);
    assert_int_equal(seen.values[0], SECRET);
    assert_int_not_equal(seen.values[10], SECRET);
}
