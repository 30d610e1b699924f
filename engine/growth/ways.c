/* Other ways in. One slow loop is often reached by several constructs, each with a fix of its own.
 * The hunt has kept patterns for all of them, as it does for any new code. */
#include "growth/causes.h"

#include "growth/limits.h"
#include "pattern/simplify.h"

#include <math.h>

enum {
    /* Longer ones are mixtures. */
    LONGEST_WAY = 24,
    /* Two ways differ if each runs so many blocks in each turn that the other does not. */
    LEAST_DIFFERENCE = 4
};

typedef struct ways {
    qn_index driven[1 + QN_MOST_OTHER_WAYS];
    size_t count;
} ways;

static bool measure_small(qn_curves *curves, const qn_tree *pattern) {
    qn_curves_begin(curves, pattern);
    const uint64_t n = qn_turns_within(curves, QN_SCREENED_TURNS);
    return qn_measure(curves, n / 2) && qn_measure(curves, n) && curves->count == 2;
}

/* The blocks that a pattern runs in each turn. It leaves the curves with two small members. */
static qn_index driven_blocks(qn_curves *curves, const qn_tree *pattern) {
    qn_index driven = {0};
    if (measure_small(curves, pattern)) {
        QN_FOR_ROWS (row, curves) {
            if (row->is_block && qn_cost_at(curves, row, 1) - qn_cost_at(curves, row, 0) >=
                                     QN_SCREENED_TURNS / 4.0) {
                *qn_index_at(&driven, row->id) = 0;
            }
        }
    }
    return driven;
}

static bool is_other_way(const qn_curves *curves, const qn_index *driven, const ways *known) {
    bool is = known->count > 0 && known->count < QN_COUNT(known->driven);
    for (size_t i = 0; i < known->count; i++) {
        size_t shared = 0;
        QN_FOR_ROWS (row, curves) {
            shared += qn_index_find(driven, row->id) != QN_ABSENT &&
                      qn_index_find(&known->driven[i], row->id) != QN_ABSENT;
        }
        is &= driven->len >= shared + LEAST_DIFFERENCE &&
              known->driven[i].len >= shared + LEAST_DIFFERENCE;
    }
    return is;
}

/* The one family that accounts for what is steep in those members, or QN_ABSENT. */
static size_t family_of(qn_causes *causes, qn_curves *curves, uint64_t *id) {
    size_t family = QN_ABSENT;
    QN_FOR_ROWS (row, curves) {
        const qn_known *cover =
            curves->count == 2 && row->is_block && qn_is_steep(curves, row, 0, 1)
                ? qn_find_family(&causes->known, curves, row->id, 0)
                : NULL;
        if (cover != NULL && family != QN_ABSENT && cover->family != family) {
            return QN_ABSENT;
        }
        *id = cover != NULL ? row->id : *id;
        family = cover != NULL ? cover->family : family;
    }
    return family;
}

static int compare_lengths(const void *a, const void *b) {
    const qn_tree *first = a;
    const qn_tree *second = b;
    const uint64_t keys[] = {(uint64_t)qn_tree_len(first) << 32 | (uint32_t)qn_tree_hash(first),
                             (uint64_t)qn_tree_len(second) << 32 | (uint32_t)qn_tree_hash(second)};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

typedef struct shrinker {
    qn_pattern_test test;
    qn_curves *curves;
    uint64_t id;
} shrinker;

static bool stays_steep(qn_pattern_test *test, const qn_tree *candidate) {
    const shrinker *self = (const shrinker *)test;
    const qn_cost_row *row =
        measure_small(self->curves, candidate) ? qn_find_row(self->curves, self->id) : NULL;
    return row != NULL &&
           qn_row_excess(self->curves, row, 0, 1) > 1 - qn_same_class - qn_suspect_excess &&
           qn_is_steep(self->curves, row, 0, 1);
}

/* Returns the family that the pattern is another way in to, or QN_ABSENT. */
static size_t check_way(qn_causes *causes, const qn_tree *pattern, const ways *all, uint64_t *id,
                        qn_index *driven) {
    qn_index_release(driven);
    *driven = driven_blocks(&causes->curves, pattern);
    const size_t nth = family_of(causes, &causes->curves, id);
    const qn_slow_family *family = nth < causes->families.len ? &causes->families.items[nth] : NULL;
    return family != NULL && !family->is_accepted && family->ways.len < QN_MOST_OTHER_WAYS &&
                   is_other_way(&causes->curves, driven, &all[nth])
               ? nth
               : QN_ABSENT;
}

/* Patterns often differ only in parts that do not matter, so each is shrunk before it counts as
 * another way. */
static void try_way(qn_causes *causes, qn_tree *pattern, ways *all) {
    qn_curves *curves = &causes->curves;
    shrinker test = {{stays_steep}, curves, 0};
    qn_index driven = {0};
    size_t nth = check_way(causes, pattern, all, &test.id, &driven);
    if (nth != QN_ABSENT) {
        qn_pattern_simplify(&causes->subject->space, pattern, &test.test);
        nth = check_way(causes, pattern, all, &test.id, &driven);
    }
    if (nth != QN_ABSENT) {
        qn_curves_begin(curves, pattern);
        const bool is_final = qn_follow(curves, INFINITY);
        const qn_cost_row *row = qn_find_row(curves, test.id);
        if (row != NULL && qn_judge_row(curves, row, is_final).answer == QN_EXCEEDS) {
            qn_add_way(causes, curves, &causes->families.items[nth], NULL);
            QN_SWAP(&driven, &all[nth].driven[all[nth].count]);
            all[nth].count++;
        }
    }
    qn_index_release(&driven);
}

void qn_find_ways(qn_causes *causes, qn_trees *slow) {
    qn_subject *subject = causes->subject;
    if (!subject->has_new_family || !subject->cost->judges_blocks ||
        !qn_space_is_text(&subject->space) || slow->len == 0) {
        return;
    }
    const double last_work =
        subject->findings.tally.work + qn_ways_share * qn_hunt_work * subject->effort;
    ways *all = qn_allocated(calloc(causes->families.len, sizeof *all));
    for (size_t i = 0; i < causes->patterns.len; i++) {
        qn_index driven = driven_blocks(&causes->curves, &causes->patterns.items[i]);
        const size_t nth = family_of(causes, &causes->curves, &(uint64_t){0});
        if (nth < causes->families.len && all[nth].count == 0) {
            QN_SWAP(&driven, &all[nth].driven[0]);
            all[nth].count++;
        }
        qn_index_release(&driven);
    }
    qsort(slow->items, slow->len, sizeof *slow->items, compare_lengths);
    for (qn_tree *each = slow->items;
         each < QN_END(slow) && qn_tree_len(each) <= LONGEST_WAY &&
         subject->findings.tally.work < last_work && qn_subject_time_left(subject, 1) > 0;
         each++) {
        try_way(causes, each, all);
    }
    for (size_t i = 0; i < causes->families.len * QN_COUNT(all->driven); i++) {
        qn_index_release(&all[i / QN_COUNT(all->driven)].driven[i % QN_COUNT(all->driven)]);
    }
    free(all);
    qn_curves_begin(&causes->curves, NULL);
}
