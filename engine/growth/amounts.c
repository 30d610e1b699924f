#include "growth/amounts.h"

#include "choice/strings.h"
#include "growth/limits.h"
#include "growth/sweep.h"
#include "pattern/simplify.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* The three members that tell whether a cost follows the number are so many times apart. */
    STEP = 4,
    /* A cost that is harmless by one way in may be harmful by another. */
    MOST_WAYS = 3,
    /* Where a failure's number is looked for. */
    LONGEST_TEXT = 1000,
    MOST_GUESSES = 24
};

/* Past this, a number is as good as unlimited. */
static const uint64_t greatest_n = UINT64_C(1) << 40;

/* Large enough for its cost to stand out. */
static uint64_t telling_n(const qn_curves *curves) {
    const qn_subject *subject = curves->subject;
    const double n =
        curves->cost->is_clocked ? 0x1p20 * fmax(subject->signs.quickest_ms, 1) : 0x1p14;
    return qn_pattern_greatest(&subject->space, curves->pattern, (uint64_t)fmin(n, 0x1p30));
}

static bool follows(const qn_curves *curves, const qn_cost_row *row) {
    const size_t last = curves->count - 1;
    bool does = row->is_judged && row->id != QN_CLOCK_ROW &&
                qn_cost_at(curves, row, last) > curves->points[last].size / (STEP * STEP);
    for (size_t i = 0; i < last; i++) {
        does &= qn_cost_at(curves, row, i + 1) > STEP / 2.0 * qn_cost_at(curves, row, i);
    }
    return does;
}

/* Runs three members, and returns the costliest row that grows with the number; or NULL. The
 * smallest number has its lowest byte set. If the byte order was guessed wrong, that makes it the
 * largest, and no row follows. */
static const qn_cost_row *following_row(qn_curves *curves) {
    const uint64_t n = telling_n(curves);
    const uint64_t members[] = {n, n / STEP, n / STEP / STEP | UINT8_MAX};
    const qn_cost_row *costliest = NULL;
    for (size_t i = 0; i < QN_COUNT(members) && (i == 0 || costliest != NULL); i++) {
        costliest = NULL;
        if (n <= (uint64_t)UINT8_MAX * STEP * STEP || !qn_measure(curves, members[i])) {
            break;
        }
        QN_FOR_ROWS (row, curves) {
            if (follows(curves, row) &&
                (costliest == NULL ||
                 qn_cost_at(curves, row, i) > qn_cost_at(curves, costliest, i))) {
                costliest = row;
            }
        }
    }
    return costliest;
}

/* The harmful amount that has a row's cause, or NULL. A cause is a block, or else all of a label.
 */
static const qn_known_amount *find_harmful(const qn_knowns *known, uint64_t row) {
    for (const qn_known_amount *each = known->amounts.items; each < QN_END(&known->amounts);
         each++) {
        if (each->least_n > 0 && each->row == row) {
            return each;
        }
    }
    return NULL;
}

void qn_screen_amount(qn_screen *screen) {
    const qn_cost_row *row = following_row(&screen->curves);
    size_t ways = 0;
    for (size_t i = 0; i < screen->known->amounts.len && row != NULL; i++) {
        ways += screen->known->amounts.items[i].row == row->id;
    }
    const bool is_new =
        row != NULL && find_harmful(screen->known, row->id) == NULL && ways < MOST_WAYS;
    screen->suspect = is_new ? row : NULL;
}

/* The n that are known to stay within the limits, and to pass one. */
typedef struct bracket {
    uint64_t within;
    uint64_t past; /* or 0 */
    bool is_of_memory;
} bracket;

static bool try_member(qn_curves *curves, uint64_t n, bracket *found) {
    const bool has_passed = qn_measure(curves, n);
    const qn_verdict *verdict = &curves->outcome->verdict;
    double effort = 0;
    for (size_t i = 0; i < curves->count; i++) {
        effort = curves->points[i].n == n ? curves->points[i].effort : effort;
    }
    if (qn_is_over_a_limit(verdict) || (has_passed && effort >= qn_second_of_work)) {
        *found = (bracket){found->within, n, !has_passed && verdict->cause == QN_CAUSE_MEMORY};
    } else if (has_passed) {
        found->within = n;
    } else {
        qn_keep_failure(curves->subject, verdict, curves->record, curves->input.size);
    }
    return found->within == n;
}

static bracket raise_number(qn_curves *curves) {
    const uint64_t most = qn_pattern_greatest(&curves->subject->space, curves->pattern, greatest_n);
    bracket found = {0};
    if (curves->count == 0 && !try_member(curves, 1, &found)) {
        return (bracket){0};
    }
    for (uint64_t n = QN_MIN(telling_n(curves), most); try_member(curves, n, &found) && n < most;) {
        const double to_a_second = 1.1 * qn_second_of_work / qn_last_point(curves)->effort;
        n = QN_MIN((uint64_t)((double)n * fmin(2 * STEP, to_a_second)) + 1, most);
    }
    /* If a greater number passes, these bytes only happen to be part of a request. That is a
     * plain failure, and no amount. */
    if (found.is_of_memory && found.past < most / 4 && qn_measure(curves, 3 * found.past + 1)) {
        qn_measure(curves, found.past);
        qn_keep_failure(curves->subject, &curves->outcome->verdict, curves->record,
                        curves->input.size);
        return (bracket){0};
    }
    /* To ask for memory takes no time, but to use it does. */
    const double end_ms = qn_now_ms() + qn_cutoff_ms;
    while (found.is_of_memory && found.past - found.within > 1 && qn_now_ms() < end_ms &&
           curves->count + 2 < QN_MOST_SIZES) {
        const bracket before = found;
        if (!try_member(curves, found.within + (found.past - found.within) / 2, &found) &&
            found.past == before.past) {
            break;
        }
    }
    return found;
}

typedef struct shrinker {
    qn_pattern_test test;
    qn_curves *curves;
    uint64_t row; /* or 0 if only its failure shows */
    uint64_t failing_n;
    double end_ms;
} shrinker;

static bool holds(qn_pattern_test *test, const qn_tree *candidate) {
    const shrinker *self = (const shrinker *)test;
    qn_curves_begin(self->curves, candidate);
    if (qn_amount_of(&self->curves->subject->space, candidate).len == 0) {
        return false;
    }
    if (self->row == 0) {
        return qn_now_ms() < self->end_ms && !qn_measure(self->curves, self->failing_n) &&
               qn_is_over_a_limit(&self->curves->outcome->verdict);
    }
    const qn_cost_row *row = following_row(self->curves);
    return row != NULL && row->id == self->row;
}

static void add_family(qn_causes *causes, qn_curves *curves, uint64_t id, bracket found,
                       const qn_saved_case *saved) {
    qn_cause_name name = {0};
    if (id != 0) {
        qn_name_cause(curves, id, &name);
    }
    const qn_cost_row *row =
        id != 0 ? qn_find_row(curves, id) : &curves->rows.items[curves->seen.items[0]];
    qn_slow_family family =
        qn_family_of_row(curves, row, (qn_growth_class){"exponential", INFINITY});
    family.second_size = NAN;
    family.least_n = found.past;
    family.passes_memory = found.is_of_memory;
    qn_pattern_expand(&causes->subject->space, curves->pattern, found.past, &family.member,
                      &curves->scratch);
    qn_report_family(causes, curves, &family, &name, saved);
    qn_cause_name_release(&name);
}

static void add_shrunk_family(qn_causes *causes, qn_curves *curves, const qn_known_amount *amount,
                              bracket found) {
    qn_curves *scratch = &causes->curves;
    shrinker test = {{holds}, scratch, amount->row, found.past, qn_now_ms() + qn_cutoff_ms};
    qn_tree shrunk = {0};
    qn_tree_copy(&shrunk, curves->pattern);
    qn_pattern_simplify(&causes->subject->space, &shrunk, &test.test);
    qn_curves_begin(scratch, &shrunk);
    following_row(scratch);
    const bracket again = qn_tree_hash(&shrunk) != qn_tree_hash(curves->pattern)
                              ? raise_number(scratch)
                              : (bracket){0};
    add_family(causes, again.past > 0 ? scratch : curves, amount->row,
               again.past > 0 ? again : found, NULL);
    qn_curves_begin(scratch, NULL);
    qn_tree_release(&shrunk);
}

const qn_known_amount *qn_consider_amount(qn_causes *causes, const qn_tree *pattern,
                                          const qn_saved_case *saved) {
    qn_subject *subject = causes->subject;
    qn_curves *curves = &causes->shrunk;
    qn_curves_begin(curves, pattern);
    const qn_cost_row *row = following_row(curves);
    qn_known_amount amount = {row != NULL ? row->id : 0, .family = causes->families.len};
    const qn_known_amount *known = saved == NULL ? find_harmful(&causes->known, amount.row) : NULL;
    const bracket found = known == NULL ? raise_number(curves) : (bracket){0};
    amount.least_n = found.past;
    if (found.past > 0) {
        saved != NULL ? add_family(causes, curves, amount.row, found, saved)
                      : add_shrunk_family(causes, curves, &amount, found);
    } else if (saved != NULL && curves->count == 0) {
        qn_text_add(&causes->doubt, causes->doubt.len == 0 ? QN_UNMEASURED_FAMILY : "");
    } else if (amount.row != 0 && saved == NULL && causes->known.amounts.len == 0) {
        qn_text_add(&subject->findings.remarks, "the cost of ");
        qn_text_add_pattern(&subject->findings.remarks, &subject->space, pattern);
        qn_text_add(&subject->findings.remarks,
                    " follows its number, but stays within the memory limit and about a second\n");
    }
    if (known == NULL && (amount.row != 0 || found.past > 0)) {
        *QN_PUSH(&causes->known.amounts) = amount;
        known = found.past > 0 ? QN_LAST(&causes->known.amounts) : NULL;
    }
    qn_curves_begin(curves, NULL);
    return known;
}

/* Makes a number in a text n, and returns its value; or 0 if it is not large. */
static uint64_t guess_number(const qn_space *space, const qn_drawn_sequence *text,
                             const qn_symbols *symbols, uint32_t at, uint32_t format,
                             qn_tree *pattern) {
    const qn_number number =
        qn_read_number(&text->alphabet, symbols->items + at, symbols->len - at, format);
    if (!qn_can_spell(text, format) || number.value <= UINT16_MAX) {
        return 0;
    }
    qn_sketch sketch = {.text = text};
    qn_sketch_amount(
        NULL,
        &(qn_recipe){NULL, symbols, {0, (uint32_t)symbols->len}, {at, at + number.len}, format, 0},
        &sketch);
    qn_rng rng;
    qn_rng_seed(&rng, 0);
    qn_pattern_of_sketch(space, &sketch, &rng, pattern);
    QN_RELEASE(&sketch.items);
    return number.value;
}

size_t qn_amount_of_failure(qn_causes *causes, const qn_findings *failure) {
    static const uint32_t formats[] = {QN_DECIMAL, 4 | QN_BIG_ENDIAN, 4, 8 | QN_BIG_ENDIAN, 8};
    const qn_space *space = &causes->subject->space;
    uint32_t node = 0;
    const qn_drawn_sequence *text = qn_find_string(&failure->tree, 0, &node) > 0
                                        ? qn_sequence_at(space, &failure->tree, node)
                                        : NULL;
    /* Each wrong guess costs a timeout, so guess only where an amount is likely. */
    if (text == NULL || !qn_is_over_a_limit(&failure->verdict) ||
        (failure->verdict.cause == QN_CAUSE_HANG && causes->known.amounts.len == 0)) {
        return QN_ABSENT;
    }
    const qn_column bytes = qn_bytes_of(&failure->tree, node);
    qn_symbols symbols = {0};
    qn_read_symbols(&text->alphabet, (const char *)bytes.first,
                    QN_MIN(bytes.count, (uint32_t)LONGEST_TEXT), &symbols);
    qn_tree pattern = {0};
    const double end_ms = qn_now_ms() + MOST_GUESSES * qn_short_cutoff_ms;
    size_t family = QN_ABSENT;
    for (uint32_t nth = 0;
         nth < symbols.len * QN_COUNT(formats) && family == QN_ABSENT && qn_now_ms() < end_ms;
         nth++) {
        const uint64_t value = guess_number(space, text, &symbols, nth / QN_COUNT(formats),
                                            formats[nth % QN_COUNT(formats)], &pattern);
        qn_curves_begin(&causes->shrunk, value > 0 ? &pattern : NULL);
        causes->shrunk.cutoff_ms = qn_short_cutoff_ms;
        const qn_known_amount *amount = value > 0 && qn_measure(&causes->shrunk, 1)
                                            ? qn_consider_amount(causes, &pattern, NULL)
                                            : NULL;
        /* A case may have been on a short cutoff. */
        family =
            amount != NULL && value >= amount->least_n / (2 * STEP) ? amount->family : QN_ABSENT;
    }
    qn_curves_begin(&causes->shrunk, NULL);
    qn_tree_release(&pattern);
    QN_RELEASE(&symbols);
    return family;
}
