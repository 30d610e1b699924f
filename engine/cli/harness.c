/* A fuzz harness as a black box. */
#include "cli/black_box.h"

#include "choice/strings.h"
#include "mutate/mutator.h"
#include "platform/hooks/hooks.h"
#include "platform/sanitizers.h"

#include <quench/quench.h>

typedef struct harness {
    qn_black_box box;
    qn_test_one_input *test;
    qn_custom_mutator *mutator;
} harness;

enum {
    BLOCKS,
    TIME,
    HEAP,
    STACK
};

static const char *const costs[] = {"blocks", "time", "heap", "stack", NULL};

static bool prepare(qn_black_box *box, const qn_invocation *command, qn_text *error) {
    const char *slash = strrchr(command->program, '/');
    qn_text_add_printable(&box->name, slash != NULL ? slash + 1 : command->program);
    const bool counts_blocks = qn_counts_blocks();
    box->cost = counts_blocks ? BLOCKS : TIME;
    if (qn_choose_cost(box, costs, error) && box->cost == BLOCKS && !counts_blocks) {
        qn_text_add(error,
                    "--cost blocks needs code that is built with -fsanitize-coverage=trace-pc");
    } else if (command->failing_statuses != NULL) {
        qn_text_add(error, "--fail-on-exit is for a program; a harness fails by any exit");
    }
    qn_hooks_.has_guidance = true; /* libc's comparisons are seen in any code */
    return error->len == 0;
}

/* A custom mutator has no context to give to the driver's. */
static struct {
    qn_mutator *mutator;
    qn_edit edit;
    qn_tree parent;
    qn_tree child;
} driver;

size_t qn_mutate_bytes_(uint8_t *bytes, size_t len, size_t most_len) {
    const qn_shape list = {.kind = QN_NODE_LIST,
                           .max.integer = (int64_t)QN_MIN(most_len, (size_t)QN_MAX_LENGTH)};
    qn_tree *parent = &driver.parent;
    driver.mutator = driver.mutator != NULL ? driver.mutator : qn_mutator_create();
    driver.edit.tree = &driver.child;
    qn_tree_clear(parent);
    qn_tree_add(parent, qn_tree_intern(parent, (qn_shape){.kind = QN_NODE_GROUP}), qn_integer(0));
    qn_tree_add(parent, qn_tree_intern(parent, list), qn_integer(0));
    qn_tree_close(parent, 0);
    len = QN_MIN(len, (size_t)list.max.integer);
    qn_put_string(parent, 1, len > 0 ? bytes : &(uint8_t){0}, QN_MAX(len, 1));
    parent->nodes.items[1].shape = qn_tree_intern(parent, list);
    if (!qn_mutate(driver.mutator, &driver.edit, parent)) {
        return len;
    }
    len = 0;
    for (uint32_t node = 2; node < qn_tree_len(&driver.child); node++) {
        for (uint32_t i = 0; i < qn_choices_at(&driver.child, node) && len < most_len; i++) {
            bytes[len++] = (uint8_t)qn_get_value(&driver.child, (qn_place){node, i}).integer;
        }
    }
    return len;
}

static void call_mutator(void *value, const qn_step *at, void *user) {
    qn_input_bytes *input = value;
    const size_t most_len = qn_size();
    QN_DRAW(uint32_t, seed, qn_u32(0, UINT32_MAX));
    qn_rng_seed(&driver.edit.rng, qn_hash_mix(seed, at->step));
    input->items = memcpy(qn_alloc(most_len + 1), input->items, input->len);
    input->len = ((const harness *)user)
                     ->mutator(input->items, input->len, most_len, seed ^ (unsigned)at->step);
    input->len = QN_MIN(input->len, most_len);
}

static void qn_body_of_harness(void *user) {
    const harness *self = user;
    const qn_gen *bytes = qn_inputs_of(&self->box, qn_size());
    const qn_input_bytes input = qn_draw_input(
        &self->box, self->mutator != NULL ? qn_add_neighbor(bytes, call_mutator, user) : bytes);
    /* With a copy of the exact size, a sanitizer sees a read past its end. */
    uint8_t *copy = malloc(input.len); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    if (input.len > 0) {
        memcpy(qn_allocated(copy), input.items, input.len);
    }
    qn_defer(free, copy);
    self->box.cost == STACK ? qn_meter_start_with_stack() : qn_meter_start();
    const int answer = self->test(copy, input.len);
    const qn_cost cost = qn_meter_stop();
    if (answer == -1) {
        qn_end_case(qn_current, QN_VERDICT_DISCARDED, "the harness returned -1");
    }
    const double readings[] = {cost.blocks, cost.cpu_ns, cost.peak_heap, cost.peak_stack};
    qn_maximize_as(costs[self->box.cost], readings[self->box.cost]);
    if (self->box.wants_coverage) {
        qn_maximize_coverage();
    }
}

static void explain_rejection(const qn_black_box *box, const qn_result *result, qn_text *why) {
    (void)box;
    const qn_tally *tally = &result->findings.tally;
    if (tally->discards == tally->cases) {
        qn_text_add(why, "the harness rejected every input, by returning -1; give it some that it "
                         "accepts with --corpus");
    }
}

int qn_harness_main_(int argc, char **argv, qn_test_one_input *test, qn_custom_mutator *mutator) {
    static const qn_black_box_kind kind = {"[SUBCOMMAND] [FLAGS] [CORPUS_FOLDER... | FILE...]",
                                           prepare, qn_body_of_harness, explain_rejection, true};
    harness self = {{.kind = &kind}, test, mutator};
    return qn_black_box_main(&self.box, argc, argv);
}
