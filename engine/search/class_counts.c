#include "search/class_counts.h"

#include <quench/label.h>

#include <gsl/gsl_cdf.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>

#define OTHERS "(other labels)"

/* The chance that one look at a share is wrong, on either side. */
static const double risk = 1e-7;
/* A share that is this much of what is required may pass, or one that is exact would never be told.
 */
static const double tolerance = 0.9;

static qn_class_count *count_for(qn_class_counts *classes, uint64_t id, const char *label,
                                 bool is_required) {
    if (classes->list.len >= QN_MAX_SHARES && !is_required &&
        qn_index_find(&classes->places, id) == QN_ABSENT) {
        label = OTHERS;
        id = qn_hash_string(OTHERS);
    }
    size_t *place = qn_index_at(&classes->places, id);
    if (*place == QN_ABSENT) {
        *place = classes->list.len;
        *QN_PUSH(&classes->list) = (qn_class_count){0};
        qn_text_add(&QN_LAST(&classes->list)->label, label);
    }
    return &classes->list.items[*place];
}

static void add(qn_class_counts *classes, qn_class entry, const char *label) {
    qn_class_count *counted =
        count_for(classes, entry.id, label, entry.required > 0 || entry.is_command);
    counted->is_command = entry.is_command;
    counted->count += entry.count;
    counted->required = QN_MAX(counted->required, entry.required);
}

void qn_class_counts_add(qn_class_counts *classes, const char *label, bool is_command,
                         uint64_t count, double required) {
    add(classes, (qn_class){qn_hash_string(label) + is_command, required, count, 0, is_command},
        label);
}

void qn_count_classes(qn_class_counts *classes, const qn_outcome *outcome) {
    for (size_t i = 0; i < outcome->classes.len && !qn_is_discard(outcome->verdict.kind); i++) {
        add(classes, outcome->classes.items[i],
            outcome->labels.items + outcome->classes.items[i].label);
    }
}

void qn_class_counts_merge(qn_class_counts *all, const qn_class_counts *later) {
    for (size_t i = 0; i < later->list.len; i++) {
        const qn_class_count *counted = &later->list.items[i];
        qn_class_counts_add(all, qn_text_string(&counted->label), counted->is_command,
                            counted->count, counted->required);
    }
}

void qn_class_counts_release(qn_class_counts *classes) {
    for (size_t i = 0; i < classes->list.len; i++) {
        QN_RELEASE(&classes->list.items[i].label);
    }
    QN_RELEASE(&classes->list);
    qn_index_release(&classes->places);
}

static int compare_counts(const void *a, const void *b) {
    const qn_class_count *first = a;
    const qn_class_count *second = b;
    return first->count != second->count
               ? (first->count < second->count) - (first->count > second->count)
               : strcmp(qn_text_string(&first->label), qn_text_string(&second->label));
}

void qn_class_counts_sort(qn_class_counts *classes) {
    if (classes->list.len > 0) {
        qsort(classes->list.items, classes->list.len, sizeof(qn_class_count), compare_counts);
    }
}

/* The chance of no more than so many, if the share is so many percent. GSL may give NaN, but only
 * far from the tails. */
static double chance_of_at_most(uint64_t count, uint64_t cases, double percent) {
    const double scale = fmin(1, (double)UINT_MAX / (double)cases);
    return gsl_cdf_binomial_P((unsigned)(scale * (double)count), percent / 100,
                              (unsigned)(scale * (double)cases));
}

qn_coverage qn_class_counts_judge(const qn_class_counts *classes, uint64_t cases,
                                  qn_verdict *verdict) {
    qn_coverage coverage = QN_COVERED;
    for (size_t i = 0; i < classes->list.len && cases > 0; i++) {
        const qn_class_count *counted = &classes->list.items[i];
        const double count = (double)QN_MIN(counted->count, cases);
        if (counted->required == 0) {
            continue;
        }
        if (chance_of_at_most(counted->count, cases, counted->required) < risk) {
            qn_verdict_fail(verdict, QN_CAUSE_COVERAGE, 0,
                            "\"%s\" must cover %g%% of the cases, but covers %.3g%%: %" PRIu64
                            " of %" PRIu64,
                            qn_text_string(&counted->label), counted->required,
                            100 * count / (double)cases, counted->count, cases);
            return QN_COVERAGE_MISSED;
        }
        if (!(chance_of_at_most(cases - (uint64_t)count, cases,
                                100 - tolerance * counted->required) < risk)) {
            coverage = QN_COVERAGE_UNCLEAR;
        }
    }
    return coverage;
}
