/* What every kind of cost must do. A new kind needs a row here, and a property in costs_subject.c.
 */
#include "support/support.h"

#include "growth/cost.h"

#include <jansson.h>

enum {
    MOST_STEPS = 4000
};

typedef struct subject {
    const char *kind;
    const char *program;
    int max_size; /* at which a quadratic has left the noise behind */
    int steps;    /* that try enough patterns for a verdict on an idle machine */
} subject;

static const subject subjects[] = {
    {"blocks", COUNTED, 1024, 20},
    {"program", PLAIN, 65535, 150},
    {"time", PLAIN, 4096, 20},
    {"count", PLAIN, 1024, 20},
};

static const subject *subject_of(const qn_cost_kind *kind) {
    const subject *found = NULL;
    FOR_EACH (each, subjects) {
        found = strcmp(each->kind, kind->name) == 0 ? each : found;
    }
    if (found == NULL) {
        fail_msg("the kind of cost \"%s\" has no subject", kind->name);
    }
    return found;
}

static const shell_result *run_of(const subject *self, const char *variables, int steps,
                                  const char *arguments) {
    const shell_result *run =
        shell("rm -f kind; %s '%s' --seed 1 --steps %d --max-size %d --filter %s %s", variables,
              self->program, steps, self->max_size, self->kind, arguments);
    assert_string_equal(file_text("kind"), self->kind);
    return run;
}

static void check_run(const shell_result *run, int status, const char *words) {
    assert_contains(run->out, words);
    assert_int_equal(run->status, status);
}

/* Where the clock is the budget, a slow machine needs more of it for a pass. */
static const shell_result *linear_run_of(const subject *self) {
    int steps = self->steps;
    const shell_result *run = NULL;
    do {
        run = run_of(self, "", steps, "--no-store");
        steps *= 3;
    } while (strstr(run->out, "patterns could be tried") != NULL && steps <= MOST_STEPS);
    return run;
}

static void check_kind(const qn_cost_kind *kind) {
    static const char replay[] = "replay .quench/*/family-*.yaml";
    const subject *self = subject_of(kind);
    /* Which class the clock names depends on what else the machine does. */
    const char *too_fast =
        kind->is_clocked ? "the worst case grows as n^" : "the worst case grows as n^2";
    check_run(linear_run_of(self), 0, "no growth beyond n was found");
    check_run(run_of(self, "QUADRATIC=1", self->steps, ""), 1, too_fast);
    assert_contains(shell("grep -h '^values' .quench/*/family-*.yaml")->out, "*\" * n");
    check_run(run_of(self, "QUADRATIC=1", self->steps, replay), 1, too_fast);
    check_run(run_of(self, "", self->steps, replay), 0, "does not grow too fast");
}

#define TEST_KIND(name)                                               \
    TEST(by_##name##_a_quadratic_fails_and_a_linear_subject_passes) { \
        check_kind(&qn_cost_##name);                                  \
    }
QN_EACH_COST(TEST_KIND)

TEST(a_steep_count_is_followed_only_until_it_can_be_no_window) {
    const subject large = {"count", PLAIN, .max_size = 65536};
    check_run(run_of(&large, "QUADRATIC=1", 1, "--no-store --json r.json"), 1, "grows as n^2");
    json_t *document = json_load_file("r.json", 0, NULL);
    json_t *sizes = NULL;
    assert_int_equal(json_unpack(document, "{s[{s{s[{so}]}}]}", "properties", "growth", "families",
                                 "sizes", &sizes),
                     0);
    assert_between(json_number_value(json_array_get(sizes, json_array_size(sizes) - 1)), 4096,
                   5 * 4096);
    json_decref(document);
}
