/* A pattern is a case in which the items of some lists are marked as repeated. A mark is kept as
 * its item's key, which an item has no other use for. So a pattern is a tree like any other, and
 * marks go along with their items when those are moved, copied or stored. */
#ifndef QN_CHOICE_MARKS_H
#define QN_CHOICE_MARKS_H

#include "choice/edit.h"

/* How an item differs from one repetition, the ith, to the next. */
typedef enum qn_variation {
    QN_SAME,
    QN_COUNTING,    /* in a text, it is the digits of i; otherwise its strings end with those */
    QN_RAMPING,     /* its numbers have gone i steps */
    QN_LENGTHENING, /* it comes i times */
    /* These may be in a fixed part too: pattern/numbers.h. */
    QN_NUMBER,   /* it begins a number in a text */
    QN_FOLLOWING /* its fields are such numbers */
} qn_variation;

enum {
    QN_MOST_TIMES = 7,
    QN_MOST_FIELD = 255,
    QN_MOST_STEP = 511,
    /* Of a struct, so many can follow the turn or n, by up to so much for each. */
    QN_FOLLOWING_FIELDS = 6,
    QN_STEEPEST_COURSE = 3
};

/* All zeros is an item that comes once. */
typedef struct qn_mark {
    /* Items in a row with the same `times` are a unit, which comes that many times n times. */
    uint32_t times;
    bool starts_unit; /* so it is not part of the one before */
    qn_variation variation;
    uint32_t field; /* the one node of the item that varies; 0 for all that can */
    int32_t step;   /* a ramp's is this, times two to the `scale` */
    uint32_t scale;
    uint32_t courses; /* if it is following: 4 bits for each field */
} qn_mark;

/* What a field gains: `slope` in each turn; and with `adds_n`, n, or as much as it will lose. So it
 * can be i, n, n + i or n - i. */
typedef struct qn_field_course {
    int32_t slope;
    bool adds_n;
} qn_field_course;

/* Fields are numbered from 0. */
static inline qn_field_course qn_course_of(qn_mark mark, uint32_t field) {
    const uint32_t bits = mark.variation == QN_FOLLOWING && field < QN_FOLLOWING_FIELDS
                              ? mark.courses >> 4 * field
                              : 0;
    return (qn_field_course){mark.times > 0 ? (int32_t)((bits & 7) ^ 4) - 4 : 0, (bits & 8) != 0};
}

static inline void qn_set_course(qn_mark *mark, uint32_t field, qn_field_course course) {
    const uint32_t bits = ((uint32_t)course.slope & 7) | (uint32_t)course.adds_n << 3;
    const uint32_t others = mark->variation == QN_FOLLOWING ? mark->courses : 0;
    mark->courses = (others & ~(15U << 4 * field)) | bits << 4 * field;
    mark->variation = mark->courses != 0 ? QN_FOLLOWING : QN_SAME;
}

/* How many times n that is. */
static inline uint32_t qn_times_n(qn_mark mark, qn_field_course course) {
    return !course.adds_n ? 0 : course.slope < 0 ? (uint32_t)-course.slope * mark.times : 1;
}

static inline uint32_t qn_key_of_mark(qn_mark mark) {
    if (mark.times == 0 && mark.variation < QN_NUMBER) {
        return 0;
    }
    mark.starts_unit &= mark.times > 0;
    const uint32_t ramp = mark.variation == QN_RAMPING || mark.variation == QN_NUMBER
                              ? (uint32_t)mark.step << 22 | mark.scale << 16
                              : 0;
    return ramp |
           (mark.variation == QN_FOLLOWING ? mark.courses << 8
            : mark.variation != QN_SAME    ? mark.field << 8
                                           : 0) |
           (uint32_t)mark.variation << 4 | (uint32_t)mark.starts_unit << 3 | mark.times;
}

static inline qn_mark qn_mark_of_key(uint32_t key) {
    if ((key >> 4 & 7) == QN_FOLLOWING) {
        return (qn_mark){key & QN_MOST_TIMES, (key >> 3 & 1) != 0, QN_FOLLOWING,
                         .courses = key >> 8};
    }
    return (qn_mark){.times = key & QN_MOST_TIMES,
                     .starts_unit = (key >> 3 & 1) != 0,
                     .variation = (qn_variation)(key >> 4 & 7),
                     .field = key >> 8 & QN_MOST_FIELD,
                     .step = (int32_t)(key >> 22 ^ 512) - 512,
                     .scale = key >> 16 & 63};
}

static inline qn_mark qn_mark_at(const qn_tree *pattern, uint32_t item) {
    return qn_mark_of_key(qn_shape_at(pattern, item)->key);
}

static inline void qn_set_mark(qn_tree *pattern, uint32_t item, qn_mark mark) {
    qn_set_key(pattern, &pattern->nodes.items[item], qn_key_of_mark(mark));
}

static inline bool qn_is_patterned(const qn_tree *pattern, uint32_t node) {
    return (qn_shape_at(pattern, node)->flags & QN_SHAPE_PATTERN) != 0;
}

/* The item after the unit, or the run of fixed items, that begins at `first`. */
static inline uint32_t qn_unit_end(const qn_tree *pattern, uint32_t list, uint32_t first) {
    const uint32_t times = qn_mark_at(pattern, first).times;
    uint32_t item = qn_span_end(pattern, first);
    while (item < qn_span_end(pattern, list) && qn_mark_at(pattern, item).times == times &&
           !qn_mark_at(pattern, item).starts_unit) {
        item = qn_span_end(pattern, item);
    }
    return item;
}

/* The item of any of a pattern's lists that comes after this one, or with 0 the first. After the
 * last comes 0. */
static inline uint32_t qn_next_item(const qn_tree *pattern, uint32_t item, uint32_t *list) {
    uint32_t next = item != 0 ? qn_span_end(pattern, item) : 1;
    if (item != 0 && next < qn_span_end(pattern, *list)) {
        return next;
    }
    while (next < qn_tree_len(pattern) &&
           !(qn_is_patterned(pattern, next) && pattern->nodes.items[next].size > 1)) {
        next++;
    }
    *list = next;
    return next < qn_tree_len(pattern) ? next + 1 : 0;
}

#define QN_FOR_ITEMS(item, list, pattern)                                          \
    for (uint32_t list = 0, item = qn_next_item(pattern, 0, &(list)); (item) != 0; \
         (item) = qn_next_item(pattern, item, &(list)))

#endif
