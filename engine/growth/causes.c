#include "growth/causes.h"

#include "growth/amounts.h"
#include "growth/limits.h"

#include <math.h>

enum {
    /* Of one pattern. */
    MOST_CAUSES = 8,
    /* A cost with no place, such as a heap, gets at most so many families. More are likely to
     * have the same causes. */
    MOST_UNPLACED = 4
};

qn_causes *qn_causes_new(qn_subject *subject) {
    qn_causes *causes = QN_NEW(qn_causes);
    causes->subject = subject;
    causes->curves = causes->shrunk = (qn_curves){subject, subject->cost, .is_timed = true};
    return causes;
}

void qn_causes_free(qn_causes *causes) {
    qn_knowns_release(&causes->known);
    qn_families_release(&causes->families);
    qn_trees_release(&causes->patterns);
    QN_RELEASE(&causes->doubt);
    QN_RELEASE(&causes->levelled);
    QN_RELEASE(&causes->leftovers);
    qn_index_release(&causes->examined);
    qn_curves_release(&causes->curves);
    qn_curves_release(&causes->shrunk);
    free(causes);
}

bool qn_is_exponential(const qn_slow_family *family) {
    return family->least_n == 0 && !(family->exponent < qn_explosive_slope);
}

bool qn_has_exponential_family(const qn_causes *causes) {
    bool does = false;
    for (size_t i = 0; i < causes->families.len; i++) {
        does |= qn_is_exponential(&causes->families.items[i]);
    }
    return does;
}

/* Whether row `a` is the one to report rather than `b`. A count beats a time, then the higher
 * class wins, and then the greater cost. */
static bool leads(const qn_curves *curves, const qn_excess_row *a, const qn_excess_row *b) {
    const double gap = a->judgment.growth.exponent - b->judgment.growth.exponent;
    const size_t last = curves->count - 1;
    return b->row == NULL || ((a->row->precision == QN_TIMED) != (b->row->precision == QN_TIMED)
                                  ? b->row->precision == QN_TIMED
                              : fabs(gap) > qn_same_class ? gap > 0
                                                          : qn_cost_at(curves, a->row, last) >
                                                                qn_cost_at(curves, b->row, last));
}

qn_excess_row qn_new_excess(const qn_causes *causes, qn_curves *curves, bool is_final,
                            const qn_index *passed) {
    qn_excess_row worst = {0};
    QN_FOR_ROWS (row, curves) {
        const qn_excess_row own = {row, qn_judge_row(curves, row, is_final)};
        if (own.judgment.answer == QN_EXCEEDS && leads(curves, &own, &worst) &&
            (passed == NULL || qn_index_find(passed, row->id) == QN_ABSENT) &&
            qn_find_family(&causes->known, curves, row->id, own.judgment.growth.exponent) == NULL) {
            worst = own;
        }
    }
    return worst;
}

void qn_name_cause(qn_curves *curves, uint64_t id, qn_cause_name *name) {
    if (curves->cost->locate != NULL) {
        curves->cost->locate(curves, qn_find_row(curves, id), name);
    }
    *qn_index_at(&name->rows, id) = 0;
}

static size_t unplaced_families(const qn_causes *causes, uint64_t id) {
    size_t count = 0;
    for (const qn_known *each = causes->known.list.items; each < QN_END(&causes->known.list);
         each++) {
        count += each->is_original && !each->is_accepted && each->name.place.len == 0 &&
                 qn_index_find(&each->name.rows, id) != QN_ABSENT;
    }
    return count;
}

/* If a family with this cause exists, records these curves as another pattern of it. */
static bool joins_family(qn_causes *causes, const qn_curves *curves, uint64_t id, double exponent,
                         qn_cause_name *name) {
    qn_knowns *known = &causes->known;
    for (size_t i = 0; i < known->list.len; i++) {
        if (qn_shares_cause(&known->list.items[i], curves, qn_find_row(curves, id), name,
                            exponent)) {
            qn_add_alias(known, i, curves, name);
            return true;
        }
    }
    return false;
}

void qn_add_family(qn_causes *causes, qn_curves *curves, uint64_t id, qn_judgment judgment,
                   qn_cause_name *name, const qn_saved_case *saved) {
    const bool is_accepted = saved != NULL && saved->is_accepted;
    if (!is_accepted && joins_family(causes, curves, id, judgment.growth.exponent, name)) {
        const size_t nth = QN_LAST(&causes->known.list)->family;
        if (saved != NULL && saved->path.len > 0 && nth < causes->families.len) {
            qn_add_way(causes, curves, &causes->families.items[nth], saved);
        }
        return;
    }
    qn_slow_family family = qn_family_of_row(curves, qn_find_row(curves, id), judgment.growth);
    qn_report_family(causes, curves, &family, name, saved);
    qn_known *known = qn_add_known(&causes->known, curves, name, judgment.growth.exponent);
    known->is_accepted = is_accepted;
    known->is_original = true;
    known->family = causes->families.len - 1;
    if (curves->pattern != NULL) {
        *QN_PUSH(&causes->patterns) = (qn_tree){0};
        qn_tree_copy(QN_LAST(&causes->patterns), curves->pattern);
    }
}

void qn_note_doubt(qn_causes *causes, const qn_curves *curves, bool is_final) {
    QN_FOR_ROWS (row, curves) {
        const bool is_noise =
            row->id == QN_CLOCK_ROW || (row->precision == QN_TIMED &&
                                        qn_cost_at(curves, row, curves->count - 1) < qn_light_work);
        if (!is_noise && causes->doubt.len == 0 && curves->count >= QN_LEAST_SIZES &&
            qn_judge_row(curves, row, is_final).answer == QN_UNSURE &&
            !qn_is_under_family(&causes->known, curves, row)) {
            qn_text_add(&causes->doubt, "the cost of ");
            qn_text_add_family_name(&causes->doubt, curves);
            qn_text_format(&causes->doubt,
                           " jumps just before a size of %.0f, and no larger one could be measured",
                           qn_last_point(curves)->extent.quantity);
        }
    }
}

static void note_levelling(qn_causes *causes, const qn_curves *curves, double size) {
    if (size > causes->levelled_at) {
        causes->levelled_at = size;
        qn_text_truncate(&causes->levelled, 0);
        qn_text_add_family_name(&causes->levelled, curves);
    }
}

/* Records a pattern that turned out harmless, such as one that fills a window. Its steep
 * stretches are then not suspected again. A row that is still unclear becomes the reason to give
 * up. */
static void record_as_harmless(qn_causes *causes, qn_curves *curves, bool is_final) {
    qn_cause_name name = {0};
    QN_FOR_ROWS (row, curves) {
        const qn_answer answer = qn_judge_row(curves, row, is_final).answer;
        for (size_t last = 1; last < curves->count && answer != QN_EXCEEDS; last++) {
            if (qn_is_steep(curves, row, last - 1, last) ||
                (last > 1 && qn_is_steep(curves, row, last - 2, last))) {
                *qn_index_at(&name.rows, row->id) = 0;
            }
            if (last > QN_LEAST_SIZES && row->precision != QN_TIMED &&
                qn_is_steep(curves, row, last - 1, last) &&
                (!row->is_block ||
                 qn_cost_at(curves, row, last) > qn_least_count * curves->points[last].size) &&
                qn_row_excess(curves, row, last - QN_LEAST_SIZES, last) > 1 - qn_same_class) {
                note_levelling(causes, curves, curves->points[last].size);
            }
        }
    }
    qn_note_doubt(causes, curves, is_final);
    if (name.rows.len > 0) {
        qn_add_known(&causes->known, curves, &name, NAN);
    }
}

/* Whether this excess may be just a window that is known: it matches that curve, and has not yet
 * run long enough to differ. */
static bool may_level_off(qn_causes *causes, qn_curves *curves, qn_excess_row excess) {
    return curves->count > 1 && !curves->is_past_windows &&
           isfinite(excess.judgment.growth.exponent) &&
           qn_find_cover(&causes->known, curves, excess.row->id, curves->count - 2,
                         curves->count - 1) != NULL;
}

/* Follows a pattern to the end, and adds a family for each new cause. Returns whether it had any
 * cause, new or not. */
static bool follow_and_judge(qn_causes *causes, qn_curves *curves) {
    const bool is_final = qn_follow(curves, INFINITY);
    int found = 0;
    for (; found < MOST_CAUSES; found++) {
        const qn_excess_row worst = qn_new_excess(causes, curves, is_final, NULL);
        if (worst.row == NULL || may_level_off(causes, curves, worst)) {
            break;
        }
        qn_cause_name name = {0};
        const uint64_t id = worst.row->id;
        qn_name_cause(curves, id, &name);
        qn_add_family(causes, curves, id, worst.judgment, &name, NULL);
    }
    if (found == 0) {
        record_as_harmless(causes, curves, is_final);
    }
    return found > 0;
}

/* Shrinks the pattern of a row that is confirmed as steep, and follows the result. Returns
 * whether a family now accounts for that row. */
static bool shrink_and_follow(qn_causes *causes, qn_excess_row suspect) {
    qn_curves *curves = &causes->curves;
    const uint64_t id = suspect.row->id;
    const double exponent = suspect.judgment.growth.exponent;
    qn_cause_name name = {0};
    /* To place a time takes long members. If the run fails anyway, a rough place will do, and
     * may show that the cause is known. */
    if (suspect.row->is_block ||
        (causes->subject->has_new_family && qn_last_point(curves)->ms > qn_short_cutoff_ms / 10)) {
        qn_name_cause(curves, id, &name);
    }
    *qn_index_at(&name.rows, id) = 0;
    /* Otherwise a time must be followed until it has a place, or a new cause could pass for an
     * accepted one. */
    const bool may_join =
        qn_find_row(curves, id)->precision != QN_TIMED || causes->subject->has_new_family;
    if (may_join && joins_family(causes, curves, id, exponent, &name)) {
        return true;
    }
    qn_tree shrunk = {0};
    const bool has_enough = name.place.len == 0 && unplaced_families(causes, id) >= MOST_UNPLACED;
    if (!has_enough) {
        qn_shrink_pattern(&causes->known, curves, qn_find_row(curves, id), isinf(exponent),
                          &causes->shrunk, &shrunk);
        qn_curves_begin(&causes->shrunk, &shrunk);
    }
    const bool is_known = has_enough || follow_and_judge(causes, &causes->shrunk);
    /* Causes with no place are told apart by the symbols that they repeat, and shrinking may
     * have changed those. So the original pattern is recorded too. */
    if (is_known && (!qn_find_row(curves, id)->is_block || causes->subject->has_new_family)) {
        const size_t last = causes->known.list.len - 1;
        has_enough || causes->known.list.items[last].is_accepted
            ? (void)qn_add_known(&causes->known, curves, &name, exponent)
            : qn_add_alias(&causes->known, last, curves, &name);
    }
    /* If shrinking changed nothing, keep the curves that were just followed, so that nobody
     * measures them again. */
    if (!is_known && qn_tree_hash(&shrunk) == qn_tree_hash(curves->pattern)) {
        causes->shrunk.pattern = curves->pattern;
        QN_SWAP(curves, &causes->shrunk);
        curves->input.proposal = &curves->member;
    }
    qn_cause_name_release(&name);
    qn_tree_release(&shrunk);
    return is_known;
}

static bool has_new_steep_row(qn_causes *causes, qn_curves *curves) {
    return curves->count > 2 &&
           qn_new_steep_row(&causes->known, curves, curves->count - 3, curves->count - 1) != NULL;
}

void qn_consider_pattern(qn_causes *causes, const qn_tree *pattern, double work) {
    qn_curves *curves = &causes->curves;
    if (qn_amount_of(&causes->subject->space, pattern).len > 0) {
        qn_consider_amount(causes, pattern, NULL);
        qn_curves_begin(curves, NULL);
        return;
    }
    qn_curves_begin(curves, pattern);
    bool is_final = qn_follow(curves, fmax(work, qn_light_work));
    bool is_followed = false;
    for (int round = 0; round < MOST_CAUSES && qn_subject_goes_on(causes->subject); round++) {
        const qn_excess_row suspect = qn_new_excess(causes, curves, is_final, NULL);
        if (suspect.row != NULL && !may_level_off(causes, curves, suspect) &&
            shrink_and_follow(causes, suspect)) {
            continue;
        }
        if (is_followed) {
            if (!follow_and_judge(causes, curves)) {
                return;
            }
        } else if (round > 0 && suspect.row == NULL && !has_new_steep_row(causes, curves)) {
            return;
        } else {
            is_final = qn_follow(curves, INFINITY);
            is_followed = true;
        }
    }
}

void qn_consider_as_it_is(qn_causes *causes, const qn_tree *pattern) {
    if (qn_amount_of(&causes->subject->space, pattern).len > 0) {
        qn_consider_pattern(causes, pattern, 0);
    } else {
        qn_curves_begin(&causes->curves, pattern);
        follow_and_judge(causes, &causes->curves);
    }
}

void qn_consider_case(qn_causes *causes, const qn_tree *record) {
    qn_tree pattern = {0};
    if (qn_pattern_infer(&causes->subject->space, record, &pattern) > 0) {
        qn_consider_pattern(causes, &pattern, 0);
    }
    qn_curves_begin(&causes->curves, NULL);
    qn_tree_release(&pattern);
}

/* Whether the curve of a case's pattern reaches the limit that the case has passed. With no
 * pattern, one is inferred; the case may then be far shorter than its size allows. */
static bool is_predicted(qn_causes *causes, const qn_findings *failure, const qn_tree *pattern,
                         double limit_ms) {
    const qn_space *space = &causes->subject->space;
    qn_tree inferred = {0};
    const uint64_t n = pattern == NULL ? qn_pattern_infer(space, &failure->tree, &inferred) : 0;
    if (pattern == NULL && n == 0) {
        return false;
    }
    const double quantity =
        n > 0 ? qn_pattern_extent(space, &inferred, n).quantity : (double)failure->size;
    qn_consider_pattern(causes, n > 0 ? &inferred : pattern, 0);
    const bool is = qn_predicts(&causes->curves, quantity, &failure->verdict, limit_ms);
    qn_curves_begin(&causes->curves, NULL);
    qn_tree_release(&inferred);
    return is;
}

bool qn_is_explained(qn_causes *causes, const qn_findings *failure) {
    return qn_amount_of_failure(causes, failure) != QN_ABSENT ||
           (qn_is_over_a_limit(&failure->verdict) &&
            ++*qn_index_count(&causes->examined, qn_tree_hash(&failure->tree)) == 1 &&
            is_predicted(causes, failure, NULL,
                         (double)causes->subject->runner.setup.case_timeout_ms));
}

void qn_consider_failure(qn_causes *causes, const qn_findings *failure, const qn_tree *pattern) {
    qn_subject *subject = causes->subject;
    if (!qn_is_over_a_limit(&failure->verdict)) {
        qn_findings least = {.verdict = failure->verdict, .size = failure->size};
        qn_tree_copy(&least.tree, &failure->tree);
        if (pattern != NULL && failure->size > QN_MIDDLING_SIZE &&
            !qn_has_failure(subject, &failure->verdict)) {
            qn_shrink_failing_member(&causes->shrunk, pattern, &least);
        }
        qn_keep_failure(subject, &least.verdict, &least.tree, least.size);
        qn_findings_release(&least);
        return;
    }
    if (qn_amount_of_failure(causes, failure) != QN_ABSENT) {
        /* If the run fails anyway, later failures of this kind need no look. Otherwise one could
         * be a new fault beside an accepted one. */
        subject->explained = subject->has_new_family ? failure->verdict : subject->explained;
        return;
    }
    causes->overrun_at =
        causes->overrun_at > 0 ? QN_MIN(causes->overrun_at, failure->size) : failure->size;
    const bool is_known =
        !subject->has_hung && is_predicted(causes, failure, pattern, qn_short_cutoff_ms);
    if (!is_known && !(subject->has_hung && failure->verdict.cause == QN_CAUSE_HANG)) {
        const qn_input input = qn_replay_of(&failure->tree, failure->size);
        qn_subject_run(subject, &input);
    }
}
