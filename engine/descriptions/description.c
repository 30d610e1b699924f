/* One description of a family: first a value that has it is sought, and then the property is tested
 * on such values. And the self-test. */
#include "descriptions/parts.h"

#include "run/conclusion.h"
#include "run/fit.h"

#include <quench/case.h>

enum {
    /* For each of the property's `steps`. */
    SEEKING_STEPS = 20,
    /* At most, where the values that have a description must be found by varying one. */
    STEPS_PER_TEST = 1000
};

void qn_run_described(void *relative) {
    const qn_relative *self = relative;
    qn_running *run = qn_current;
    *qn_wanted_by(run) = &self->wanted;
    self->family->head->body.call(NULL);
    if (*qn_wanted_by(run) != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "the body must draw from the generator of .described");
    }
}

static void *draw_as(const char *name, const qn_gen *gen) {
    qn_draw_site_ *site = qn_alloc(sizeof *site);
    *site = (qn_draw_site_){.name = name, .type = gen->type};
    void *value = qn_alloc(gen->type.size);
    qn_draw_(site, gen, value);
    return value;
}

_Noreturn static void fail_self_test(qn_running *run, const qn_wanted_description *wanted,
                                     const qn_trait *traits, const qn_rule *rule) {
    qn_text text = {0};
    qn_text_add_traits(&text, wanted->attributes, traits);
    qn_verdict_fail(&run->outcome->verdict, QN_CAUSE_ASSERTION, rule != NULL,
                    rule != NULL
                        ? "the value is described as %s, which the rule \"%s\" forbids"
                        : "the value was made for that description, but is described as %s%s",
                    qn_text_string(&text), rule != NULL ? rule->text.items : "");
    QN_RELEASE(&text);
    qn_leave(run);
}

void qn_run_self_test(void *relative) {
    const qn_described_parts *family = ((const qn_relative *)relative)->family;
    qn_running *run = qn_current;
    qn_wanted_description wanted = ((const qn_relative *)relative)->wanted;
    const qn_gen *gen = NULL;
    if (family->described->generator_for != NULL &&
        *(bool *)draw_as("is_made_for_one", qn_bool())) {
        wanted.traits = qn_description_at(&family->descriptions,
                                          (size_t) * (int *)draw_as("description", family->names));
        gen = qn_generator_for_wanted(run, &wanted);
    }
    const qn_trait *traits = qn_traits_of_value(
        run, &wanted, draw_as("value", gen != NULL ? gen : family->described->plain));
    const qn_rule *broken = qn_broken_rule(&family->rules, &family->attributes, traits);
    if (gen != NULL &&
        memcmp(traits, wanted.traits, family->attributes.list.len * sizeof *traits) != 0) {
        fail_self_test(run, &wanted, traits, NULL);
    }
    if (broken != NULL) {
        fail_self_test(run, &wanted, traits, broken);
    }
}

static void seek(const qn_trial *trial, qn_findings *findings) {
    qn_relative seeker = *(const qn_relative *)trial->property->body.user;
    seeker.wanted.is_seeking = true;
    qn_setup setup = qn_trial_setup(trial);
    setup.body.user = &seeker;
    qn_trial search = *trial;
    search.is_search = true;
    qn_plan plan = qn_trial_plan(&search, UINT32_MAX);
    plan.budget =
        plan.budget < QN_UNLIMITED / SEEKING_STEPS ? plan.budget * SEEKING_STEPS : plan.budget;
    plan.stop_at.is_set = false;
    plan.uses_starts = true;
    qn_explore_isolated(&setup, &plan, findings);
    qn_archive_release(&findings->archive);
}

bool qn_has_description(const qn_trial *trial, const qn_tree *tree, uint64_t size) {
    qn_relative seeker = *(const qn_relative *)trial->property->body.user;
    seeker.wanted.is_seeking = true;
    qn_setup setup = qn_trial_setup(trial);
    setup.body.user = &seeker;
    qn_runner runner;
    qn_runner_init(&runner, &setup);
    const qn_input input = qn_replay_of(tree, size);
    qn_tree record = {0};
    qn_outcome outcome = {0};
    runner.executor.execute(&runner.executor, &input, &record, &outcome, NULL);
    /* A generator for the description makes some value of any choices. */
    const bool has = outcome.verdict.kind == QN_VERDICT_FOUND && qn_has_draws_of(tree, &record);
    qn_runner_release(&runner);
    qn_tree_release(&record);
    qn_outcome_release(&outcome);
    return has;
}

static void apply_expectation(const qn_trial *trial, qn_result *result) {
    if (result->status == QN_FAILED && result->final.is_set &&
        qn_is_expected(trial, &result->verdict)) {
        result->status = QN_PASSED;
        result->has_failed_as_expected = true;
    } else if (result->status == QN_PASSED) {
        result->status = QN_FAILED;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "it was expected to fail for this description, and passed");
    }
}

/* With no target, the search is only the means to as many tests as were asked for. */
static qn_result *test(qn_trial *trial) {
    const uint64_t tests = qn_trial_count(trial, QN_OPTION_TESTS);
    const uint64_t steps = QN_MIN(tests, QN_UNLIMITED / STEPS_PER_TEST) * STEPS_PER_TEST;
    qn_result *result = qn_trial_run(trial);
    const qn_tally *tally = &result->findings.tally;
    if (trial->known_case == NULL || result->final.is_set || result->targets.len > 0 ||
        result->findings.ending != QN_ENDED_BY_BUDGET || tally->cases - tally->discards >= tests ||
        qn_trial_count(trial, QN_OPTION_STEPS) >= steps) {
        return result;
    }
    qn_result_free(result);
    trial->settings.of[QN_OPTION_STEPS].count = steps;
    return qn_trial_run(trial);
}

qn_result *qn_study_description(const qn_trial *trial) {
    qn_findings sought = {0};
    seek(trial, &sought);
    qn_trial inner = *trial;
    inner.study = NULL;
    inner.first_index = 0;
    inner.index_stride = 1;
    qn_result *result = NULL;
    if (sought.verdict.kind == QN_VERDICT_FOUND) {
        /* Values that had to be searched for can be had only by varying one. */
        inner.known_case = strcmp(sought.verdict.message, QN_WAS_MADE) != 0 ? &sought.tree : NULL;
        inner.is_search |= inner.known_case != NULL;
        inner.expects_failure = ((const qn_relative *)trial->property->body.user)->must_fail;
        result = test(&inner);
        if (inner.expects_failure) {
            apply_expectation(&inner, result);
        }
    } else if (qn_ends_trial(&sought)) {
        result = qn_trial_conclude(&inner, &sought, 1);
    } else {
        inner.is_search = true;
        result = qn_result_of(&inner, &sought);
        result->status = QN_GAVE_UP;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "unreached: the search found no value with this description. If none "
                       "exists, add a rule; "
                       "otherwise give it a generator, or more steps");
    }
    qn_findings_release(&sought);
    qn_result_place(result, trial->property);
    return result;
}
