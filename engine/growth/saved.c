/* Families that have files, or are to get one with no pattern in it. */
#include "growth/causes.h"

#include "feedback/places.h"
#include "growth/amounts.h"
#include "growth/limits.h"

#include <math.h>

/* A file that does not say covers any class. */
static double exponent_of(const qn_saved_case *saved) {
    const char *name = strstr(qn_text_string(&saved->message), QN_GROWS_AS);
    const double exponent = name != NULL ? qn_exponent_named(name + strlen(QN_GROWS_AS)) : NAN;
    return isnan(exponent) ? INFINITY : exponent;
}

/* Whether a cause that a file's own pattern has today is the one that it was saved for. Another
 * compiler may put the loop's count in a partner, and leave out a caller that only passes on. */
static bool is_saved_cause(const qn_cause_name *name, const qn_saved_case *saved) {
    const char *place = qn_text_string(&saved->place);
    if (!qn_has_line(place) || !qn_has_line(qn_text_string(&name->place))) {
        return true;
    }
    if (qn_has_function(&name->partners, &saved->place)) {
        return true;
    }
    return qn_in_same_function(name->place.items, place) &&
           (name->callers.len == 0 || saved->callers.len == 0 ||
            qn_has_function(&name->callers, saved->callers.items) ||
            qn_has_function(&saved->callers, name->callers.items));
}

static bool has_label(const qn_subject *subject, const qn_cost_row *row,
                      const qn_saved_case *saved) {
    return row->is_block || row->id == QN_CLOCK_ROW || subject->labels.len < 2 ||
           row->id == qn_target_id(qn_text_string(&saved->label));
}

/* Gives a file the row that it was saved for, if that still exceeds. Returns whether it does. */
static bool find_own_row(qn_causes *causes, bool is_final, const qn_saved_case *saved) {
    qn_curves *curves = &causes->curves;
    qn_index passed = {0};
    bool is_found = false;
    for (qn_excess_row each;
         !is_found && (each = qn_new_excess(causes, curves, is_final, &passed)).row != NULL;) {
        const uint64_t id = each.row->id;
        const double leeway = each.row->precision == QN_TIMED ? 2 * qn_same_class : qn_same_class;
        qn_cause_name name = {0};
        qn_name_cause(curves, id, &name);
        is_found = each.judgment.growth.exponent <= exponent_of(saved) + leeway &&
                   has_label(causes->subject, each.row, saved) && is_saved_cause(&name, saved);
        QN_FOR_ROWS (row, curves) {
            if (qn_index_find(&name.rows, row->id) != QN_ABSENT) {
                *qn_index_at(&passed, row->id) = 0;
            }
        }
        if (is_found) {
            qn_add_family(causes, curves, id, each.judgment, &name, saved);
        }
        qn_cause_name_release(&name);
    }
    qn_index_release(&passed);
    return is_found;
}

/* A time is the least of a few runs, by turns. */
static void measure_series(qn_curves *curves, const qn_saved_case *saved) {
    const int turns = curves->subject->signs.is_noisy ? 3 : 1;
    qn_curves_begin(curves, NULL);
    curves->is_mixed = curves->subject->space.sequences.len > 0;
    curves->is_timed = curves->subject->signs.is_noisy;
    curves->cutoff_ms = INFINITY;
    for (int turn = 0; turn < turns; turn++) {
        for (size_t i = 0; i <= saved->series.len; i++) {
            const qn_sized_case own = i < saved->series.len
                                          ? saved->series.items[i]
                                          : (qn_sized_case){saved->size, saved->tree};
            if (!qn_measure_case(curves, &own.tree, own.size)) {
                qn_keep_failure(curves->subject, &curves->outcome->verdict, curves->record,
                                own.size);
            }
        }
    }
    curves->is_timed = true;
}

void qn_consider_series(qn_causes *causes, const qn_saved_case *saved) {
    measure_series(&causes->curves, saved);
    const qn_saved_case unsaved = {
        .size = saved->size, .tree = saved->tree, .series = saved->series};
    qn_index passed = {0};
    for (qn_excess_row each;
         (each = qn_new_excess(causes, &causes->curves, true, &passed)).row != NULL;) {
        const uint64_t id = each.row->id;
        qn_cause_name name = {0};
        *qn_index_at(&passed, id) = 0;
        qn_name_cause(&causes->curves, id, &name);
        qn_add_family(causes, &causes->curves, id, each.judgment, &name, &unsaved);
    }
    qn_index_release(&passed);
}

static bool has_excess(const qn_curves *curves, bool is_final) {
    bool has = false;
    QN_FOR_ROWS (row, curves) {
        has |= qn_judge_row(curves, row, is_final).answer == QN_EXCEEDS;
    }
    return has;
}

/* An acceptance covers what its file says, until its pattern is fixed. Today's run may give that
 * pattern a lower class, or see its function under another caller. */
static void add_acceptance(qn_causes *causes, const qn_saved_case *saved, size_t family) {
    qn_cause_name name = {0};
    qn_text_add(&name.place, saved->place.items);
    for (size_t i = 0; i < saved->callers.len; i++) {
        qn_texts_add(&name.callers, saved->callers.items[i].items);
    }
    qn_known *known = qn_add_known(&causes->known, &causes->curves, &name, exponent_of(saved));
    known->is_accepted = true;
    known->family = family;
}

static void remark_on_loss(qn_causes *causes, const qn_saved_case *saved, bool is_final) {
    qn_curves *curves = &causes->curves;
    QN_FOR_ROWS (row, curves) {
        const qn_judgment judgment = qn_judge_row(curves, row, is_final);
        const qn_known *known =
            judgment.answer == QN_EXCEEDS
                ? qn_find_family(&causes->known, curves, row->id, judgment.growth.exponent)
                : NULL;
        if (known != NULL && known->family < causes->families.len) {
            qn_add_way(causes, curves, &causes->families.items[known->family], saved);
            return;
        }
    }
    qn_text_add_line(&causes->subject->findings.remarks,
                     has_excess(curves, is_final)
                         ? "%s is still slow, but by another cause or at a higher class"
                     : saved->is_accepted ? "%s was accepted, and has been fixed. Delete it, or "
                                            "set `accepted: false` to keep it as a check"
                                          : "%s ran first, and does not grow too fast",
                     saved->path.items);
}

void qn_consider_saved(qn_causes *causes, const qn_saved_case *saved) {
    qn_subject *subject = causes->subject;
    qn_curves *curves = &causes->curves;
    qn_tree pattern = {0};
    qn_text error = {0};
    bool is_final = true;
    bool has_own_row = false;
    const bool is_accepted_by_name =
        saved->is_accepted && qn_has_line(qn_text_string(&saved->place));
    const size_t families = subject->family_count;
    qn_curves_begin(curves, NULL);
    if (saved->series.len > 0) {
        measure_series(curves, saved);
    } else if (qn_pattern_from_document(&subject->space, &saved->tree, &pattern, &error)) {
        if (qn_amount_of(&subject->space, &pattern).len > 0) {
            if (qn_consider_amount(causes, &pattern, saved) == NULL && causes->doubt.len == 0) {
                remark_on_loss(causes, saved, true);
            }
            qn_tree_release(&pattern);
            return;
        }
        qn_curves_begin(curves, &pattern);
        if (is_accepted_by_name) {
            is_final = qn_follow(curves, qn_accepted_work);
            has_own_row = curves->count > 0 && find_own_row(causes, is_final, saved);
        }
        is_final = has_own_row ? is_final : qn_follow(curves, INFINITY);
    }
    if (curves->count > 0 && !has_own_row && !find_own_row(causes, is_final, saved) &&
        curves->count >= QN_LEAST_SIZES) {
        qn_note_doubt(causes, curves, is_final);
        remark_on_loss(causes, saved, is_final);
    }
    if (is_accepted_by_name && curves->count > 0 && has_excess(curves, is_final)) {
        add_acceptance(causes, saved,
                       subject->family_count > families ? causes->families.len - 1 : QN_ABSENT);
    }
    if (curves->count > 0 && qn_new_excess(causes, curves, is_final, NULL).row != NULL) {
        *QN_PUSH(&causes->leftovers) = saved;
    } else if (curves->count < QN_LEAST_SIZES && subject->failures.len == 0 &&
               subject->family_count == families) {
        qn_text_add_line(&subject->findings.remarks, "%s could not be measured: %s",
                         saved->path.items,
                         error.len > 0 ? error.items : "too few of its members ran");
        qn_text_truncate(&causes->doubt, 0);
        qn_text_add(&causes->doubt, QN_UNMEASURED_FAMILY);
    }
    qn_curves_begin(curves, NULL);
    qn_tree_release(&pattern);
    QN_RELEASE(&error);
}

void qn_consider_leftovers(qn_causes *causes) {
    for (size_t i = 0; i < causes->leftovers.len; i++) {
        const qn_saved_case *saved = causes->leftovers.items[i];
        qn_tree pattern = {0};
        qn_text ignored = {0};
        if (saved->series.len > 0) {
            qn_consider_series(causes, saved);
        } else if (qn_pattern_from_document(&causes->subject->space, &saved->tree, &pattern,
                                            &ignored)) {
            qn_consider_pattern(causes, &pattern, 0);
        }
        qn_tree_release(&pattern);
    }
    causes->leftovers.len = 0;
}
