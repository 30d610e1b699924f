/* The subcommand `sample`, and quench/sample.h. */
#include "cli/command.h"

#include "case/values.h"
#include "gen/gen.h"
#include "run/trial.h"

#include <quench/registry.h>
#include <quench/sample.h>

#include <math.h>

enum {
    DISCARDS_PER_SAMPLE = 100,
    /* A tree begins with the first of so many values that has any candidates. */
    ROOT_TRIES = 20,
    USUAL_SIZE = 100,
    LONGEST_INDENT = 200
};

/* Samples are for reading, so lengths go only so far towards their maxima. */
static const double most_reach = 0.3;

typedef struct sampler {
    FILE *out;
    qn_executor *executor;
    uint64_t seed;
    uint64_t max_size;
    size_t count;
    bool has_names; /* of a property's draws */
    const char *indent;

    uint64_t size;
    qn_outcome outcome;
    qn_text error;
} sampler;

/* Returns false, with the reason in `error`, if there is no case to be had. */
static bool draw_case(sampler *self, double growth, qn_tree *record) {
    for (int tries = 0; tries < DISCARDS_PER_SAMPLE; tries++) {
        const double reach = QN_MAX(growth * most_reach, (double)tries / DISCARDS_PER_SAMPLE);
        self->seed = qn_hash_mix(self->seed, 0);
        self->size = (uint64_t)lround(QN_MAX(growth, reach) * (double)self->max_size);
        const qn_input input = {
            .mode = QN_MODE_RANDOM, .seed = self->seed, .size = self->size, .reach = reach};
        self->executor->execute(self->executor, &input, record, &self->outcome, NULL);
        if (!qn_is_discard(self->outcome.verdict.kind)) {
            break;
        }
    }
    const qn_verdict *verdict = &self->outcome.verdict;
    if (verdict->kind == QN_VERDICT_MISUSE || qn_is_discard(verdict->kind)) {
        qn_text_format(&self->error, "%s%s",
                       qn_is_discard(verdict->kind) ? "every case was discarded: " : "",
                       verdict->message);
    }
    return self->error.len == 0;
}

static void print_case(sampler *self, const qn_tree *tree, size_t depth) {
    const qn_input input = qn_replay_of(tree, self->size);
    qn_printed printed = {0};
    qn_tree record = {0};
    qn_text values = {0};
    self->executor->execute(self->executor, &input, &record, &self->outcome, &printed);
    qn_text_add_values(&values, &printed);
    const char *text = qn_text_string(&values);
    (void)fprintf(self->out, "%s%*s%s\n", self->indent, (int)QN_MIN(2 * depth, LONGEST_INDENT), "",
                  self->has_names ? text : text + QN_MIN(strlen("x = "), values.len));
    QN_RELEASE(&values);
    QN_RELEASE(&printed.stream);
    qn_tree_release(&record);
}

static void print_values(sampler *self) {
    qn_tree tree = {0};
    for (size_t i = 0;
         i < self->count && draw_case(self, (double)(i + 1) / (double)self->count, &tree); i++) {
        print_case(self, &tree, 0);
    }
    qn_tree_release(&tree);
}

typedef struct branch {
    qn_candidate_visitor visitor;
    sampler *sampler;
    size_t depth;
    size_t most_depth;
    size_t seen;
} branch;

static bool note_candidate(qn_candidate_visitor *visitor, const qn_tree *candidate) {
    (void)candidate;
    ((branch *)visitor)->seen++;
    return false;
}

static void print_tree(sampler *self, const qn_tree *tree, size_t depth, size_t most_depth);

static bool print_candidate(qn_candidate_visitor *visitor, const qn_tree *candidate) {
    branch *self = (branch *)visitor;
    sampler *owner = self->sampler;
    if (self->seen++ == owner->count) {
        (void)fprintf(owner->out, "%s%*s...\n", owner->indent,
                      (int)QN_MIN(2 * self->depth, LONGEST_INDENT), "");
        return false;
    }
    print_tree(owner, candidate, self->depth, self->most_depth);
    return !ferror(owner->out);
}

static void print_tree(sampler *self, const qn_tree *tree, size_t depth, size_t most_depth) {
    print_case(self, tree, depth);
    if (depth < most_depth) {
        branch below = {{print_candidate}, self, depth + 1, most_depth, 0};
        qn_visit_candidates(self->executor, tree, self->size, &below.visitor);
    }
}

static void print_shrinks(sampler *self, size_t most_depth) {
    qn_tree root = {0};
    branch probe = {.visitor = {note_candidate}};
    for (int tries = 0; tries < ROOT_TRIES && probe.seen == 0 && draw_case(self, most_reach, &root);
         tries++) {
        qn_visit_candidates(self->executor, &root, self->size, &probe.visitor);
    }
    if (self->error.len == 0) {
        print_tree(self, &root, 0, QN_MIN(most_depth, (size_t)QN_MAX_SAMPLE_DEPTH));
    }
    qn_tree_release(&root);
}

/* `depth` is SIZE_MAX for plain values. */
static void run_sampler(sampler *self, const qn_setup *setup, size_t depth) {
    qn_runner runner;
    qn_runner_init(&runner, setup);
    self->executor = &runner.executor;
    if (depth == SIZE_MAX) {
        print_values(self);
    } else {
        print_shrinks(self, depth);
    }
    (void)fflush(self->out);
    qn_runner_release(&runner);
    qn_outcome_release(&self->outcome);
}

static void draw_from(void *gen) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_sample");
    const qn_gen *valid = refusal != NULL ? qn_bool() : gen;
    qn_draw_site_ *site = qn_case_take(qn_current, sizeof *site);
    *site = (qn_draw_site_){.name = "x", .type = valid->type};
    qn_draw_(site, gen, qn_case_take(qn_current, valid->type.size));
}

static bool sample_gen(sampler self, const qn_gen *gen, size_t depth, qn_text *error) {
    const qn_setup setup = {.body = {.call = draw_from, .user = (void *)gen},
                            .isolation = qn_isolation_named("none")};
    run_sampler(&self, &setup, depth);
    *error = self.error;
    return error->len == 0;
}

static bool sample_for_user(FILE *out, const qn_gen *gen, size_t count, size_t depth,
                            uint64_t seed) {
    const sampler self = {
        .out = out, .seed = seed, .max_size = USUAL_SIZE, .count = count, .indent = ""};
    qn_text error = {0};
    const bool is_done = out != NULL && sample_gen(self, gen, depth, &error);
    if (!is_done) {
        qn_complain("%s", out != NULL ? error.items : "qn_sample: the file is NULL");
    }
    QN_RELEASE(&error);
    return is_done;
}

bool qn_sample(FILE *out, const qn_gen *gen, size_t count, uint64_t seed) {
    return sample_for_user(out, gen, count, SIZE_MAX, seed);
}

bool qn_sample_shrinks(FILE *out, const qn_gen *gen, size_t count, size_t depth, uint64_t seed) {
    return sample_for_user(out, gen, count, QN_MIN(depth, SIZE_MAX - 1), seed);
}

static sampler sampler_for(const qn_invocation *command, const qn_trial *trial) {
    return (sampler){.out = stdout,
                     .seed = qn_trial_count(trial, QN_OPTION_SEED),
                     .max_size = qn_trial_count(trial, QN_OPTION_MAX_SIZE),
                     .count = command->sample_count,
                     .indent = ""};
}

/* A property with no body stands for an expression, so that the same flags apply. */
static bool sample_property(const qn_invocation *command, const qn_property *property) {
    const size_t depth = command->shrinks != NULL ? command->depth : SIZE_MAX;
    qn_trial trial;
    qn_trial_init(&trial, property, &command->overrides);
    qn_fixture fixture;
    qn_fixture_begin(&fixture, &trial, 1);
    sampler self = sampler_for(command, &trial);
    if (trial.error.len > 0) {
        qn_text_add(&self.error, trial.error.items);
    } else if (property->body.call == NULL) {
        sample_gen(self, qn_arbitrary(property->name), depth, &self.error);
    } else {
        const qn_setup setup = qn_trial_setup(&trial);
        self.has_names = true;
        self.indent = "    ";
        printf("%s\n", property->name);
        run_sampler(&self, &setup, depth);
    }
    const bool is_done = self.error.len == 0;
    if (!is_done) {
        qn_complain("%s%s", property->body.call == NULL ? "that is no property's name, and " : "",
                    self.error.items);
    }
    QN_RELEASE(&self.error);
    const bool is_torn_down = qn_end_fixture(&fixture, property, NULL);
    qn_trial_release(&trial);
    return is_done && is_torn_down;
}

/* An operand is a property's name, or else an expression. */
static bool sample_operand(const qn_invocation *command, const char *operand) {
    size_t count = 0;
    const qn_property *all = qn_declared_properties(&count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(all[i].name, operand) == 0) {
            return sample_property(command, &all[i]);
        }
    }
    return sample_property(command, &(qn_property){.name = operand});
}

int qn_sample_subcommand(const qn_invocation *command) {
    qn_selection selection = {0};
    bool is_done = command->operands.len > 0 || qn_select_properties(command, &selection);
    for (size_t i = 0; i < command->operands.len; i++) {
        is_done &= sample_operand(command, command->operands.items[i]);
    }
    for (size_t i = 0; i < selection.len; i++) {
        is_done &= sample_property(command, selection.items[i]);
    }
    QN_RELEASE(&selection);
    return is_done ? QN_EXIT_PASSED : QN_EXIT_MISUSE;
}
