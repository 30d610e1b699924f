/* What every generator must do. To add one, give it a row in samples.c. */
#include "gen/samples.h"

#include "case/running.h"
#include "store/saved_case.h"

/* Declares a test that runs once for each `row`. */
#define TEST_EACH_SAMPLE(name)                 \
    static void name##_for(const sample *row); \
    TEST(name) {                               \
        for_each_sample(name##_for);           \
    }                                          \
    static void name##_for(const sample *row)

typedef struct visit {
    const sample *row;
    const qn_gen *gen;
    bool is_search;
    bool fails;
    uint64_t examples;
    uint64_t others;
} visit;

/* The table's types differ, so this fills in by hand the site that QN_DRAW would. */
static void *draw(const sample *row, const qn_gen *gen) {
    qn_draw_site_ *site = qn_alloc(sizeof *site);
    *site = (qn_draw_site_){.name = "x", .file = __FILE__, .line = __LINE__, .type = row->type};
    void *value = qn_alloc(row->type.size);
    qn_draw_(site, gen, value);
    return value;
}

BODY(visits) {
    visit *self = user;
    const double measure = self->row->measure(draw(self->row, self->gen));
    QN_ASSERTF(!isnan(measure), "the value is outside the domain");
    if (self->row->example != NULL && measure == self->row->measure(self->row->example)) {
        self->examples++;
    } else {
        self->others++;
    }
    if (self->is_search) {
        qn_maximize_as("high", measure);
        qn_minimize_as("low", measure);
    }
    QN_ASSERT(!self->fails || self->examples + self->others < 20);
}

static void assert_printed(const qn_result *result, qn_status status, const char *value) {
    char values[200];
    (void)snprintf(values, sizeof values, "x = %s", value);
    assert_values(result, status, values);
}

TEST_EACH_SAMPLE(random_values_stay_in_the_domain) {
    FOR_SEEDS (seed) {
        visit seen = {.row = row, .gen = row->gen};
        assert_status(RUN(visits, &seen, .seed = seed, .tests = 300), QN_PASSED);
    }
}

TEST_EACH_SAMPLE(searches_stay_in_the_domain_and_move) {
    FOR_EACH (strategy, built_in_strategies) {
        FOR_SEEDS (seed) {
            visit seen = {.row = row, .gen = row->gen, .is_search = true};
            const qn_result *result = RUN(visits, &seen, .seed = seed, .strategy = *strategy);
            assert_status(result, QN_PASSED);
            assert_true(qn_result_best(result, "low") < qn_result_best(result, "high"));
        }
    }
}

TEST_EACH_SAMPLE(any_value_shrinks_to_the_simplest_within_the_domain) {
    FOR_SEEDS (seed) {
        visit seen = {.row = row, .gen = row->gen, .is_search = true, .fails = true};
        assert_printed(RUN(visits, &seen, .seed = seed, .strategy = "random"), QN_FAILED,
                       row->simplest);
    }
}

BODY(finds_the_example) {
    const visit *self = user;
    const double measure = self->row->measure(draw(self->row, self->gen));
    QN_ASSERT_EQ(measure, self->row->measure(self->row->example));
    qn_found();
}

TEST_EACH_SAMPLE(a_starting_value_is_drawn_and_printed_as_it_was_given) {
    if (row->example != NULL) {
        visit seen = {.row = row, .gen = qn_starting_from(row->gen, row->example, 1)};
        assert_printed(RUN(finds_the_example, &seen, .seed = 1, .max_shrinks = QN_NONE), QN_PASSED,
                       row->printed);
    }
}

TEST_EACH_SAMPLE(a_starting_value_outside_the_domain_is_refused) {
    if (row->outsider != NULL) {
        visit seen = {.row = row, .gen = qn_starting_from(row->gen, row->outsider, 1)};
        assert_status(RUN(visits, &seen, .seed = 1), QN_ERROR);
    }
}

static void write_example(void *value, const qn_step *at, void *user) {
    const sample *row = user;
    (void)at;
    memcpy(value, row->example, row->type.size);
}

TEST_EACH_SAMPLE(a_neighbors_output_is_what_is_tested) {
    if (row->example != NULL) {
        visit seen = {.row = row,
                      .gen = qn_with_neighbor(row->gen, write_example, (void *)row),
                      .is_search = true};
        assert_printed(RUN(visits, &seen, .seed = 1, .steps = 100), QN_PASSED, row->printed);
        assert_int_equal(seen.others, 0);
    }
}

static void write_outsider(void *value, const qn_step *at, void *user) {
    const sample *row = user;
    (void)at;
    memcpy(value, row->outsider, row->type.size);
}

TEST_EACH_SAMPLE(a_neighbors_output_outside_the_domain_is_counted_and_never_tested) {
    if (row->outsider != NULL) {
        visit seen = {.row = row,
                      .gen = qn_with_neighbor(row->gen, write_outsider, (void *)row),
                      .is_search = true};
        const qn_result *result = RUN(visits, &seen, .seed = 1, .steps = 100);
        assert_status(result, QN_GAVE_UP);
        assert_contains(qn_result_report(result), "the neighbor of x gave a value");
    }
}

/* A function cannot be written down as an example. */
static bool encodes(const sample *row) {
    return row->example != NULL || strcmp(row->type.name, "qn_fn *") == 0;
}

static void stay(void *value, const qn_step *at, void *user) {
    (void)value;
    (void)at;
    ++*(uint64_t *)user;
}

TEST_EACH_SAMPLE(every_value_that_is_drawn_can_be_encoded) {
    uint64_t calls = 0;
    visit seen = {.row = row, .gen = qn_add_neighbor(row->gen, stay, &calls), .is_search = true};
    FOR_SEEDS (seed) {
        const qn_result *result = RUN(visits, &seen, .seed = seed);
        assert_status(result, encodes(row) ? QN_PASSED : QN_ERROR);
        assert_lacks(qn_result_report(result), "the neighbor of x gave a value");
    }
    assert_true(!encodes(row) || calls > 0);
}

static void run_case(visit *seen, const qn_input *input, qn_tree *record, qn_printed *printed) {
    qn_running *run = qn_running_create((qn_body){.call = visits, .user = seen});
    qn_outcome outcome = {0};
    run->executor.execute(&run->executor, input, record, &outcome, printed);
    assert_int_equal(outcome.verdict.kind, QN_VERDICT_PASSED);
    qn_outcome_release(&outcome);
    qn_running_destroy(run);
}

TEST_EACH_SAMPLE(a_saved_case_replays_exactly) {
    FOR_SEEDS (seed) {
        visit seen = {.row = row, .gen = row->gen};
        qn_saved_case saved = {0};
        qn_saved_case read = {0};
        qn_text text = {0};
        qn_tree replayed = {0};
        run_case(&seen, &(qn_input){.mode = QN_MODE_RANDOM, .seed = seed, .reach = 1}, &saved.tree,
                 NULL);
        qn_text_add(&saved.property, "any");
        qn_text_add_saved_case(&text, &saved);
        assert_true(qn_saved_case_read(&read, written_file("case.yaml", text.items), &text));
        const qn_input input = qn_replay_of(&read.tree, 0);
        run_case(&seen, &input, &replayed, NULL);
        assert_int_equal(qn_tree_hash(&replayed), qn_tree_hash(&saved.tree));
        assert_int_equal(qn_tree_hash(&read.tree), qn_tree_hash(&saved.tree));
        qn_saved_case_release(&saved);
        qn_saved_case_release(&read);
        qn_tree_release(&replayed);
        QN_RELEASE(&text);
    }
}
