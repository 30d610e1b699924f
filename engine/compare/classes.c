/* Patterns whose class has changed. Each version is judged by itself, as the gate would judge it.
 */
#include "compare/compare.h"

#include "feedback/places.h"
#include "growth/files.h"
#include "growth/limits.h"

/* Members are followed further for the first failure, where more is at stake. */
static qn_causes *causes_on(qn_comparing *self, qn_subject **subjects, qn_side side,
                            const qn_tree *pattern, bool is_brief) {
    self->pair->mode = side == QN_OLD ? QN_PAIR_OLD : QN_PAIR_NEW;
    subjects[side] = subjects[side] != NULL ? subjects[side] : qn_subject_new(&self->trial, 0);
    subjects[side]->has_new_family = is_brief;
    qn_causes *causes = qn_causes_new(subjects[side]);
    qn_consider_as_it_is(causes, pattern);
    qn_sort_families(&causes->families);
    return causes;
}

static double exponent_of(const qn_causes *causes) {
    const qn_slow_family *worst = causes->families.items;
    return causes->families.len == 0 ? 0 : isnan(worst->exponent) ? INFINITY : worst->exponent;
}

/* A version that passes a limit on small members has no curve, and is no better for that. */
static bool has_lower_class(const qn_causes *causes, const qn_causes *other) {
    const qn_subject *subject = causes->subject;
    const bool is_timed = subject->signs.is_noisy || other->families.items->is_by_clock;
    return exponent_of(causes) + (is_timed ? 2 : 1) * qn_same_class < exponent_of(other) &&
           causes->doubt.len == 0 && subject->failures.len == 0;
}

static bool is_listed(const qn_changes *changes, const qn_slow_family *family, bool fails) {
    bool is = false;
    for (const qn_change *each = changes->items; each < QN_END(changes); each++) {
        is |= each->fails == fails && family->place.len > 0 &&
              qn_is_same_cause(&each->place, &each->callers, &family->place, &family->callers);
    }
    return is;
}

/* Of a member that both can afford, or that only the slow one could. */
static void add_costs(const qn_causes *const *causes, qn_side slow, qn_change *change) {
    const qn_slow_family *family = causes[slow]->families.items;
    const qn_curves *curves = &causes[!slow]->curves;
    const qn_cost_row *total = curves->count > 0 && causes[!slow]->subject->labels.len > 0
                                   ? qn_find_row(curves, causes[!slow]->subject->labels.items->id)
                                   : NULL;
    change->size = family->sizes.len > 0 ? *QN_LAST(&family->sizes) : NAN;
    change->costs[slow] = family->totals.len > 0 ? *QN_LAST(&family->totals) : NAN;
    change->costs[!slow] = NAN;
    if (total != NULL) {
        qn_series series;
        qn_series_of_row(curves, total, &series);
        change->costs[!slow] = round(qn_cost_at_size(&series, change->size - curves->fixed_quantity,
                                                     fmax(exponent_of(causes[!slow]), 1)));
    }
}

static void add_change(qn_comparing *self, const qn_causes *const *causes, qn_side slow,
                       const qn_tree *pattern) {
    qn_slow_family *family = causes[slow]->families.items;
    const char *lower = causes[!slow]->families.len > 0
                            ? causes[!slow]->families.items->growth.items
                            : qn_growth_name(causes[!slow]->subject->bound);
    qn_change *change = QN_PUSH(&self->changes);
    *change = (qn_change){.fails = slow == QN_NEW_SIDE, .harm = INFINITY, .ratios = {NAN, NAN}};
    qn_text_add(&change->kind, !change->fails                    ? "fixed"
                               : causes[!slow]->families.len > 0 ? "worse family"
                                                                 : "new family");
    qn_text_format(&change->summary,
                   change->fails ? "grows as %s, where the old one is within %s"
                                 : "no longer grows as %s, but is within %s",
                   family->growth.items, lower);
    add_costs(causes, slow, change);
    if (change->fails && self->store != NULL) {
        qn_subject *subject = causes[slow]->subject;
        qn_saved_case file = {.size = subject->space.max_size};
        qn_way way = {.pattern = family->pattern};
        qn_pattern_to_document(&subject->space, pattern, &file.tree);
        self->trial.store = self->store;
        qn_keep_family(subject, family, &file, &way);
        self->trial.store = NULL;
        change->path = way.path;
        qn_saved_case_release(&file);
    }
    QN_SWAP(&change->input, &family->pattern);
    QN_SWAP(&change->place, &family->place);
    QN_SWAP(&change->source, &family->source);
    QN_SWAP(&change->callers, &family->callers);
}

void qn_compare_classes(qn_comparing *self, const qn_trees *patterns) {
    qn_subject *subjects[QN_SIDES] = {NULL};
    bool has_failed = false;
    self->trial.on_progress = NULL; /* a family is no news until both are known */
    for (const qn_tree *pattern = patterns->items; pattern < QN_END(patterns); pattern++) {
        qn_causes *causes[QN_SIDES];
        causes[QN_OLD] = causes_on(self, subjects, QN_OLD, pattern, true);
        causes[QN_NEW_SIDE] = causes_on(self, subjects, QN_NEW_SIDE, pattern,
                                        has_failed || causes[QN_OLD]->families.len > 0);
        for (qn_side slow = QN_OLD; slow < QN_SIDES; slow++) {
            if (causes[slow]->families.len > 0 && has_lower_class(causes[!slow], causes[slow]) &&
                !is_listed(&self->changes, causes[slow]->families.items, slow == QN_NEW_SIDE)) {
                add_change(self, (const qn_causes *const *)causes, slow, pattern);
                has_failed |= slow == QN_NEW_SIDE;
            }
        }
        for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
            while (subjects[side]->failures.len > 0) {
                qn_forget_failure(subjects[side], 0);
            }
            qn_causes_free(causes[side]);
        }
    }
    for (qn_side side = QN_OLD; side < QN_SIDES && patterns->len > 0; side++) {
        qn_subject_free(subjects[side]);
    }
}
