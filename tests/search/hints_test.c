/* The ways to lead a search other than by one utility: distances, states, trade-offs, `guided`, and
 * a machine's starts and neighbors. */
#include "support/support.h"

BODY(stays_on_a_shell) {
    QN_DRAW(double, x, qn_double(-10, 10));
    QN_DRAW(double, y, qn_double(-10, 10));
    QN_ASSUME_LE(x * x + y * y, 50);
    QN_ASSUME_GT(x * x + y * y, 49.99);
    QN_ASSERT(fabs(x * x + y * y - 50) < 0.011);
    qn_maximize(x + y);
}

BODY(spends_a_whole_budget) {
    QN_DRAW_LIST(int, shares, qn_list(qn_int(0, 1000), 6, 6));
    int sum = 0;
    for (size_t i = 0; i < shares.len; i++) {
        sum += shares.items[i];
    }
    QN_ASSUME_EQ(sum, 900);
    qn_maximize(shares.items[2]);
}

TEST(a_distance_leads_to_the_valid_cases_and_along_their_edge) {
    FOR_SEEDS (seed) {
        const qn_result *result = RUN(stays_on_a_shell, NULL, .seed = seed, .steps = 5000);
        assert_status(result, QN_PASSED);
        assert_between(qn_result_best(result, NULL), 9.9, 10);
        result = RUN(spends_a_whole_budget, NULL, .seed = seed, .steps = 5000);
        assert_between(qn_result_best(result, NULL), 850, 900);
    }
}

BODY(assumes_too_much) {
    QN_DRAW(int, x, qn_int(0, 100));
    QN_ASSUME_LT(x, -5);
}

TEST(a_distance_discards_as_an_assumption_does) {
    const qn_result *result = RUN(assumes_too_much, NULL, .seed = 1);
    assert_status(result, QN_GAVE_UP);
    assert_contains(qn_result_report(result), "the assumption x < -5 was false");
}

/* A wrong key sends the lock back to its start. `user` says whether it tells its states. */
BODY(opens_a_lock) {
    static const int code[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3};
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 9), 0, 30));
    size_t state = 0;
    for (size_t i = 0; i < keys.len; i++) {
        state = keys.items[i] == code[state] ? state + 1 : 0;
        QN_ASSERT(state < COUNT(code));
        qn_visit(user != NULL ? state : 0);
    }
}

TEST(new_states_are_searched_on_from) {
    FOR_SEEDS (seed) {
        assert_values(RUN(opens_a_lock, "tells", .seed = seed, .steps = 100000), QN_FAILED,
                      "keys = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]");
    }
    assert_status(RUN(opens_a_lock, NULL, .seed = 1, .steps = 100000), QN_PASSED);
}

BODY(comes_near_an_assertion) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 8, 8));
    int sum = 0;
    for (size_t i = 0; i < xs.len; i++) {
        sum += xs.items[i] * (int)(i + 1);
    }
    QN_ASSERT_NE(sum, 23456);
}

typedef struct node {
    const struct node *left;
    int key;
    const struct node *right;
} node;

static const qn_gen *inner_node(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(node, QN_FIELD(node, left, subtree), QN_FIELD(node, key, qn_int(0, 100000)),
                     QN_FIELD(node, right, subtree));
}

/* -1 unless it is a balanced search tree. */
static int height_of(const node *tree, int above, int below) {
    if (tree == NULL) {
        return 0;
    }
    const int left = height_of(tree->left, above, tree->key);
    const int right = height_of(tree->right, tree->key, below);
    const bool is_valid =
        tree->key > above && tree->key < below && left >= 0 && right >= 0 && abs(left - right) < 2;
    return is_valid ? 1 + (left > right ? left : right) : -1;
}

BODY(needs_a_tall_valid_tree) {
    QN_DRAW(const node *, tree, qn_recursive(NULL, inner_node, NULL, 40));
    const int height = height_of(tree, -1, INT_MAX);
    qn_assume(height >= 0);
    QN_ASSERT(height < 5);
}

TEST(guided_makes_a_search_of_a_plain_property) {
    static body_fn *const bodies[] = {comes_near_an_assertion, needs_a_tall_valid_tree};
    FOR_EACH (body, bodies) {
        assert_int_not_equal(qn_result_status(RUN(*body, NULL, .seed = 1, .tests = 1000)),
                             QN_FAILED);
        FOR_SEEDS (seed) {
            assert_status(RUN(*body, NULL, .seed = seed, .guided = true, .steps = 200000,
                              .max_shrinks = QN_NONE),
                          QN_FAILED);
        }
    }
}

TEST(a_front_has_each_trade_off_once_and_saves_it) {
    const shell_result *ran = shell(SUBJECT " --filter boxes --pareto --seed 1 --json out.json");
    assert_int_equal(ran->status, 0);
    assert_contains(ran->out, "the Pareto front has 11 points");
    assert_contains(file_text("out.json"), "\"points\"");
    assert_string_equal(shell("ls .quench/boxes/front-* | wc -l")->out, "11\n");
    assert_int_equal(shell(SUBJECT " replay .quench/boxes/front-*")->status, 0);
    assert_lacks(shell(SUBJECT " --filter boxes --no-store")->out, "Pareto");
}

TEST(verbose_compares_with_chance_and_names_a_neighbor) {
    assert_contains(shell(SUBJECT " --filter scrambled --verbose --seed 1")->out,
                    "did no better than random cases");
    assert_contains(shell(SUBJECT " --filter walk --verbose --seed 1")->out, "(yours, for path)");
}

TEST(a_neighbor_that_only_appends_is_not_stuck_at_the_bound) {
    FOR_SEEDS (seed) {
        assert_int_equal(shell(SUBJECT " --filter walk --no-store --seed %d", (int)seed)->status,
                         0);
    }
}

typedef struct tally {
    int matches;
} tally;

static int secret(int nth) {
    return 7919 * (nth + 1) * (nth + 3) % 100003;
}

static void enter(void *state) {
    QN_DRAW(int, number, qn_int(0, 1000000));
    ((tally *)state)->matches += number == secret(((tally *)state)->matches);
}

static void reset(void *state) {
    ((tally *)state)->matches = 0;
}

static void enter_the_next(void *value, const qn_step *at, void *user) {
    qn_sequence *calls = value;
    (void)at;
    (void)user;
    const qn_command_call next = {.command = "enter", .numbers = {secret((int)calls->len)}};
    QN_APPEND(calls, next);
}

/* `user` is a machine that has only its starts or its neighbor. */
BODY(enters_secrets) {
    const qn_machine *given = user;
    const tally *state = qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(enter), QN_COMMAND(reset)),
                      .state_size = sizeof(tally), .max_commands = 6, .starts = given->starts,
                      .start_count = given->start_count, .neighbor = given->neighbor});
    qn_maximize(state->matches);
}

TEST(a_machine_takes_starts_and_a_neighbor) {
    qn_command_call calls[] = {{.command = "enter", .numbers = {secret(0)}},
                               {.command = "enter", .numbers = {secret(1)}}};
    qn_machine given = {.starts = &(qn_sequence){calls, COUNT(calls)}, .start_count = 1};
    assert_exactly(qn_result_best(RUN(enters_secrets, &given, .seed = 1, .steps = 500), NULL), 2);
    given.neighbor = enter_the_next;
    assert_exactly(qn_result_best(RUN(enters_secrets, &given, .seed = 1, .steps = 5000), NULL), 6);

    calls[1].command = "exit";
    const qn_result *refused = RUN(enters_secrets, &given, .seed = 1, .steps = 500);
    assert_status(refused, QN_ERROR);
    assert_contains(qn_result_report(refused), "exit");
}
