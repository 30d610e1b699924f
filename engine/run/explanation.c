/* What matters in a failure: the values that could be anything, and a nearby case that passes. */
#include "run/conclusion.h"

#include "case/values.h"
#include "choice/key_names.h"
#include "choice/row.h"
#include "choice/scalar.h"
#include "choice/simplicity.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#include <math.h>

enum {
    TRIES = 100,
    /* Each of these costs a fork. */
    TRIES_OF_A_DEATH = 30,
    MOST_CHOICES = 10000,
    MOST_NEARBY = 100,
    MOST_LEVELS = 3,
    MOST_MS = 2000,
    MOST_SHOWN_BYTES = 400
};

typedef struct explainer {
    qn_conclusion *conclusion;
    const qn_tree *tree;
    qn_tree edited;
    uint64_t runs_left;
    double deadline_ms;
    qn_text names; /* of what could be anything */
} explainer;

/* Runs the edited tree. Returns false if the runs or the time are spent. */
static bool run(explainer *self, qn_mode mode, qn_printed *printed) {
    qn_conclusion *conclusion = self->conclusion;
    if (self->runs_left == 0 || qn_now_ms() >= self->deadline_ms || qn_is_interrupted()) {
        return false;
    }
    qn_input input = qn_replay_of(&self->edited, conclusion->findings->size);
    input.mode = mode;
    input.seed = input.step = self->runs_left--;
    conclusion->runner.executor.execute(&conclusion->runner.executor, &input, &conclusion->record,
                                        &conclusion->outcome, printed);
    return true;
}

typedef void redrawing(explainer *self, uint32_t node, qn_rng *rng);

static void redraw_whole(explainer *self, uint32_t node, qn_rng *rng) {
    (void)rng;
    qn_make_hole(&self->edited, node);
}

static void redraw_items(explainer *self, uint32_t list, qn_rng *rng) {
    qn_tree *tree = &self->edited;
    for (uint32_t node = list + 1; node < qn_span_end(tree, list); node++) {
        const qn_shape *shape = qn_shape_at(tree, node);
        for (uint32_t i = 0; qn_is_scalar(shape) && i < qn_choices_at(tree, node); i++) {
            qn_set_value(
                tree, (qn_place){node, i},
                (qn_rng_one_in(rng, 4) ? qn_boundary_scalar : qn_uniform_scalar)(rng, shape));
        }
    }
}

/* Whether every valid case that it makes fails in the same way, and enough of them are others. */
static bool is_free(explainer *self, uint32_t node, redrawing *redraw) {
    const qn_conclusion *conclusion = self->conclusion;
    const qn_verdict *failure = &conclusion->findings->verdict;
    const int tries = qn_is_survived(failure->cause) ? TRIES : TRIES_OF_A_DEATH;
    qn_rng rng;
    qn_rng_seed(&rng, node);
    int others = 0;
    for (int i = 0; i < tries; i++) {
        qn_tree_copy(&self->edited, self->tree);
        redraw(self, node, &rng);
        if (!run(self, QN_MODE_RANDOM, NULL) || qn_is_discard(conclusion->outcome.verdict.kind) ||
            !qn_is_same_verdict(&conclusion->outcome.verdict, failure)) {
            return false;
        }
        others += !qn_is_same_case(&conclusion->record, self->tree);
    }
    return others >= tries / 4;
}

static bool is_only_one(const qn_tree *tree, uint32_t group, uint32_t node) {
    for (uint32_t other = group + 1; other < qn_span_end(tree, group);
         other = qn_span_end(tree, other)) {
        if (other != node && qn_shape_at(tree, other)->key == qn_shape_at(tree, node)->key) {
            return false;
        }
    }
    return true;
}

static void find_free_values(explainer *self, uint32_t group, qn_text *path, int level) {
    const qn_tree *tree = self->tree;
    const size_t len = path->len;
    for (uint32_t node = group + 1; node < qn_span_end(tree, group);
         node = qn_span_end(tree, node)) {
        const qn_shape *shape = qn_shape_at(tree, node);
        const bool is_list = shape->kind == QN_NODE_LIST && tree->nodes.items[node].size > 1;
        qn_key_name name;
        if (!qn_find_key_name(shape->key, &name) || !is_only_one(tree, group, node)) {
            continue;
        }
        qn_text_format(path, len > 0 ? ".%s" : "%s", name.text);
        const char *separator = self->names.len > 0 ? ", " : "";
        if (is_free(self, node, redraw_whole)) {
            qn_text_format(&self->names, "%s%s", separator, path->items);
        } else if (is_list && is_free(self, node, redraw_items)) {
            qn_text_format(&self->names, "%sthe items of %s", separator, path->items);
        } else if (shape->kind == QN_NODE_GROUP && level < MOST_LEVELS) {
            find_free_values(self, node, path, level + 1);
        }
        qn_text_truncate(path, len);
    }
}

static bool passes(explainer *self) {
    return run(self, QN_MODE_REPLAY, NULL) &&
           self->conclusion->outcome.verdict.kind == QN_VERDICT_PASSED;
}

/* Edits one choice by the least step: towards the simplest, or else `away` from it. */
static bool step_at(explainer *self, qn_place place, bool away) {
    qn_tree *tree = &self->edited;
    qn_tree_copy(tree, self->tree);
    const qn_shape *shape = qn_shape_at(tree, place.node);
    if (shape->kind == QN_NODE_LIST) {
        qn_row row = {0};
        qn_row_load(&row, tree, place.node, 0);
        const bool can =
            !away && row.count > row.min_count && qn_row_splice(tree, &row, row.count - 1, 1, NULL);
        QN_RELEASE(&row.starts);
        return can;
    }
    if (!qn_is_scalar(shape)) {
        return false;
    }
    const qn_value value = qn_get_value(tree, place);
    const double gap = qn_difference(shape, qn_simplest(shape), value);
    const double step = shape->kind == QN_NODE_REAL && !away ? copysign(fmin(fabs(gap), 1), gap)
                        : (gap > 0) != away                  ? 1
                                                             : -1;
    qn_set_value(tree, place, qn_stepped(shape, value, step));
    return away || gap != 0;
}

static bool find_nearby_pass(explainer *self) {
    const uint32_t choices = (uint32_t)qn_tree_choices(self->tree);
    for (int away = 0; away < 2; away++) {
        for (uint32_t nth = 1; nth < QN_MIN(choices, (uint32_t)MOST_NEARBY); nth++) {
            if (step_at(self, qn_nth_place(self->tree, nth), away) && passes(self)) {
                return true;
            }
        }
    }
    return false;
}

static void add_nearby_pass(explainer *self, qn_text *lines) {
    qn_printed printed = {0};
    qn_text values = {0};
    if (find_nearby_pass(self) && run(self, QN_MODE_REPLAY, &printed)) {
        qn_text_add_changed_values(&values, &printed, &self->conclusion->result->final.printed);
    }
    if (values.len > 0 && values.len <= MOST_SHOWN_BYTES) {
        qn_text_add_line(lines, "it passes with: %s", values.items);
    }
    QN_RELEASE(&printed.stream);
    QN_RELEASE(&values);
}

bool qn_explain(qn_conclusion *self, uint64_t most_runs, qn_text *lines) {
    explainer job = {self, &self->findings->tree, .runs_left = most_runs,
                     .deadline_ms = qn_now_ms() + MOST_MS};
    if (qn_tree_choices(job.tree) > MOST_CHOICES) {
        return false;
    }
    qn_text path = {0};
    find_free_values(&job, 0, &path, 1);
    if (job.names.len > 0) {
        qn_text_add_line(lines, "could be anything: %s", job.names.items);
    }
    add_nearby_pass(&job, lines);
    QN_RELEASE(&path);
    QN_RELEASE(&job.names);
    qn_tree_release(&job.edited);
    return job.runs_left < most_runs;
}
