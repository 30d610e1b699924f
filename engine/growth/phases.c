/* Each aim gets a phase of its own, since the costly cases of one would take the time of the
 * others.
 */
#include "growth/growth.h"

#include "growth/hunt.h"
#include "platform/clock.h"

enum {
    MOST_PROMISING_PATTERNS = 80,
    LEAST_ROOM = 24
};

/* Of what is left of the budget. */
static const double coverage_share = 0.7;
static const double patterns_share = 0.7;

typedef struct filter {
    qn_stage stage;
    bool keeps_targets; /* or else features */
} filter;

static bool calls_neighbor(const qn_tree *proposal) {
    bool does = false;
    for (size_t i = 0; proposal != NULL && i < proposal->shapes.len; i++) {
        does |= (proposal->shapes.items[i].flags & QN_SHAPE_CALL_NEIGHBOR) != 0;
    }
    return does;
}

static void execute(qn_executor *executor, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed) {
    const filter *self = (const filter *)executor;
    qn_input given = *input;
    /* Moves fill the room that a case has, and short cases reach as much in far less time. A
     * harness's own mutator decides that for itself. */
    if (!self->keeps_targets && !calls_neighbor(input->proposal)) {
        const uint64_t len = input->proposal != NULL ? qn_tree_choices(input->proposal) : 0;
        given.size = QN_MIN(input->size, LEAST_ROOM + len + len / 4);
    }
    self->stage.inner->execute(self->stage.inner, &given, record, outcome, printed);
    *(self->keeps_targets ? &outcome->features.len : &outcome->targets.len) = 0;
}

static uint64_t share_of(uint64_t limit, double share) {
    return limit != QN_UNLIMITED ? (uint64_t)((double)limit * share) + 1 : limit;
}

static void add_members(const qn_space *space, const qn_trees *patterns, qn_trees *starts) {
    qn_nodes scratch = {0};
    for (size_t i = 0; i < QN_MIN(patterns->len, (size_t)MOST_PROMISING_PATTERNS); i++) {
        const qn_tree *pattern = &patterns->items[i];
        *QN_PUSH(starts) = (qn_tree){0};
        qn_pattern_expand(space, pattern, qn_pattern_greatest(space, pattern, space->max_size),
                          QN_LAST(starts), &scratch);
    }
    QN_RELEASE(&scratch);
}

static void hunt(const qn_trial *trial, const qn_plan *plan, qn_findings *findings,
                 qn_trees *starts) {
    qn_trial hunting = *trial;
    hunting.store = NULL;
    hunting.settings.of[QN_OPTION_SEED].count = plan->seed;
    hunting.settings.of[QN_OPTION_TIME_LIMIT_MS].count =
        share_of(plan->time_limit_ms, patterns_share);
    hunting.settings.is_given[QN_OPTION_MAX_SIZE] = true;
    qn_subject *subject = qn_subject_new(&hunting, 0);
    qn_causes *causes = qn_causes_new(subject);
    qn_trees kept = {0};
    qn_hunt(causes, &kept);
    add_members(&subject->space, &causes->patterns, starts);
    add_members(&subject->space, &kept, starts);
    QN_RELEASE(&subject->findings.remarks);
    qn_sort_families(&causes->families);
    if (causes->families.len > 0) {
        qn_text_add_line(&subject->findings.remarks,
                         "%s grows as %s; `growth` reports all such families",
                         qn_text_string(&causes->families.items->pattern),
                         qn_text_string(&causes->families.items->growth));
    }
    qn_findings_merge(findings, &subject->findings);
    if (subject->failures.len > 0) {
        qn_findings_merge(findings, subject->failures.items);
    }
    qn_trees_release(&kept);
    qn_causes_free(causes);
    qn_subject_free(subject);
}

static void take_time_left(qn_plan *plan, double end_ms) {
    if (plan->time_limit_ms != QN_UNLIMITED) {
        plan->time_limit_ms = (uint64_t)QN_MAX(end_ms - qn_now_ms(), 1);
    }
}

void qn_search_in_phases(const qn_trial *trial, const qn_plan *plan, qn_findings *findings) {
    const double end_ms = qn_now_ms() + (double)plan->time_limit_ms;
    filter only = {.stage.executor = {execute}};
    qn_plan phase = *plan;
    phase.stage = &only.stage;
    phase.uses_starts = true;
    if (qn_has_coverage() || qn_has_told_places()) {
        qn_plan first = phase;
        first.budget = share_of(plan->budget, coverage_share);
        first.time_limit_ms = share_of(plan->time_limit_ms, coverage_share);
        first.keeps_history = false;
        qn_trial_search(trial, &first, findings);
        phase.budget = share_of(plan->budget, 1 - coverage_share);
    }
    qn_trees starts = {0};
    take_time_left(&phase, end_ms);
    if (!qn_ends_trial(findings) && plan->budget == QN_UNLIMITED) {
        hunt(trial, &phase, findings, &starts);
    }
    for (size_t i = 0; i < plan->known_case_count; i++) {
        *QN_PUSH(&starts) = (qn_tree){0};
        qn_tree_copy(QN_LAST(&starts), &plan->known_cases[i]);
    }
    if (!qn_ends_trial(findings)) {
        only.keeps_targets = true;
        take_time_left(&phase, end_ms);
        phase.known_cases = starts.items;
        phase.known_case_count = starts.len;
        qn_trial_search(trial, &phase, findings);
    }
    qn_trees_release(&starts);
}
