#include "search/shares.h"

#include <quench/label.h>

#include <gsl/gsl_cdf.h>
#include <inttypes.h>
#include <math.h>

#define OTHERS "(other labels)"

/* The chance that one look at a share is wrong, on either side. */
static const double risk = 1e-7;
/* A share that is this much of what is required may pass, or one that is exact would never be told.
 */
static const double tolerance = 0.9;

static qn_share *share_for(qn_shares *shares, uint64_t id, const char *label, bool is_required) {
    if (shares->list.len >= QN_MAX_SHARES && !is_required &&
        qn_index_find(&shares->places, id) == QN_ABSENT) {
        label = OTHERS;
        id = qn_hash_string(OTHERS);
    }
    size_t *place = qn_index_at(&shares->places, id);
    if (*place == QN_ABSENT) {
        *place = shares->list.len;
        *QN_PUSH(&shares->list) = (qn_share){0};
        qn_text_add(&QN_LAST(&shares->list)->label, label);
    }
    return &shares->list.items[*place];
}

static void add(qn_shares *shares, qn_mark mark, const char *label) {
    qn_share *share = share_for(shares, mark.id, label, mark.required > 0 || mark.is_command);
    share->is_command = mark.is_command;
    share->count += mark.count;
    share->required = QN_MAX(share->required, mark.required);
}

void qn_shares_add(qn_shares *shares, const char *label, bool is_command, uint64_t count,
                   double required) {
    add(shares, (qn_mark){qn_hash_string(label) + is_command, required, count, 0, is_command},
        label);
}

void qn_shares_count(qn_shares *shares, const qn_outcome *outcome) {
    for (size_t i = 0; i < outcome->marks.len && !qn_is_discard(outcome->verdict.kind); i++) {
        add(shares, outcome->marks.items[i], outcome->labels.items + outcome->marks.items[i].label);
    }
}

void qn_shares_merge(qn_shares *all, const qn_shares *later) {
    for (size_t i = 0; i < later->list.len; i++) {
        const qn_share *share = &later->list.items[i];
        qn_shares_add(all, qn_text_string(&share->label), share->is_command, share->count,
                      share->required);
    }
}

void qn_shares_release(qn_shares *shares) {
    for (size_t i = 0; i < shares->list.len; i++) {
        QN_RELEASE(&shares->list.items[i].label);
    }
    QN_RELEASE(&shares->list);
    qn_index_release(&shares->places);
}

static int compare_shares(const void *a, const void *b) {
    const qn_share *first = a;
    const qn_share *second = b;
    return first->count != second->count
               ? (first->count < second->count) - (first->count > second->count)
               : strcmp(qn_text_string(&first->label), qn_text_string(&second->label));
}

void qn_shares_sort(qn_shares *shares) {
    if (shares->list.len > 0) {
        qsort(shares->list.items, shares->list.len, sizeof(qn_share), compare_shares);
    }
}

/* An end of Wilson's interval, in percent: the upper for a positive `z`. */
static double wilson_bound(double count, double cases, double z) {
    const double spread = z * sqrt(count * (cases - count) / cases + z * z / 4);
    return 100 * (count + z * z / 2 + spread) / (cases + z * z);
}

qn_coverage qn_shares_judge(const qn_shares *shares, uint64_t cases, qn_verdict *verdict) {
    const double z = gsl_cdf_ugaussian_Qinv(risk);
    qn_coverage coverage = QN_COVERED;
    for (size_t i = 0; i < shares->list.len && cases > 0; i++) {
        const qn_share *share = &shares->list.items[i];
        const double count = (double)QN_MIN(share->count, cases);
        if (share->required == 0) {
            continue;
        }
        if (share->count < cases && wilson_bound(count, (double)cases, z) < share->required) {
            qn_verdict_fail(verdict, QN_CAUSE_COVERAGE, 0,
                            "\"%s\" must cover %g%% of the cases, but covers %.3g%%: %" PRIu64
                            " of %" PRIu64,
                            qn_text_string(&share->label), share->required,
                            100 * count / (double)cases, share->count, cases);
            return QN_COVERAGE_MISSED;
        }
        if (wilson_bound(count, (double)cases, -z) < tolerance * share->required) {
            coverage = QN_COVERAGE_UNCLEAR;
        }
    }
    return coverage;
}
