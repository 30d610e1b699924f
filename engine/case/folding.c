#include "case/folding.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    LONGEST_PERIOD = 16,
    /* A shorter run is no shorter as a formula. */
    LEAST_TURNS = 3,
    LEAST_ITEMS = 6,
    /* More would overflow as they are subtracted. */
    MOST_DIGITS = 18
};

/* Reads an item as stretches of other text, each of which may end in a number. */
typedef struct reader {
    const char *at;
    const char *stretch;
    size_t len;
    bool has_number;
    int64_t number;
} reader;

static bool is_wordy(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

static const char *past_quotes(const char *at) {
    for (at++; *at != '"' && *at != '\0'; at++) {
        at += *at == '\\' && at[1] != '\0';
    }
    return at + (*at == '"');
}

/* Returns false at the end. */
static bool read_stretch(reader *self) {
    const char *at = self->stretch = self->at;
    self->has_number = false;
    while (*at != '\0' && !self->has_number) {
        const char *digits = at + (*at == '-');
        const size_t count = strspn(digits, "0123456789");
        self->has_number = count > 0 && count <= MOST_DIGITS && !is_wordy(digits[count]) &&
                           (at == self->stretch || !is_wordy(at[-1]));
        self->number = self->has_number ? strtoll(at, NULL, 10) : 0;
        self->len = (size_t)(at - self->stretch);
        at = count > 0 ? digits + count : *at == '"' ? past_quotes(at) : at + 1;
    }
    self->len = self->has_number ? self->len : (size_t)(at - self->stretch);
    self->at = at;
    return at > self->stretch;
}

static bool are_alike(const reader *a, const reader *b) {
    return a->len == b->len && a->has_number == b->has_number &&
           memcmp(a->stretch, b->stretch, a->len) == 0;
}

/* Whether the third differs from the second as that does from the first. */
static bool carries_on(const qn_text *first, const qn_text *second, const qn_text *third) {
    reader a = {.at = qn_text_string(first)};
    reader b = {.at = qn_text_string(second)};
    reader c = {.at = qn_text_string(third)};
    bool does = true;
    for (bool has_more = true; does && has_more;) {
        has_more = read_stretch(&a);
        does = has_more == read_stretch(&b) && has_more == read_stretch(&c) && are_alike(&a, &b) &&
               are_alike(&a, &c) && (!a.has_number || c.number - b.number == b.number - a.number);
    }
    return does;
}

static size_t turns_at(const qn_text *items, size_t count, size_t period) {
    size_t end = 2 * period;
    while (end < count && carries_on(&items[end - 2 * period], &items[end - period], &items[end])) {
        end++;
    }
    return end / period;
}

qn_folds qn_fold_items(const qn_text *items, size_t count) {
    qn_folds folds = {0};
    for (size_t first = 0; first < count;) {
        qn_fold best = {first, 1, 1};
        for (size_t period = 1; period <= LONGEST_PERIOD; period++) {
            const size_t turns = turns_at(items + first, count - first, period);
            if (turns >= LEAST_TURNS && turns * period >= LEAST_ITEMS &&
                turns * period > best.turns * best.period) {
                best = (qn_fold){first, period, turns};
            }
        }
        if (best.turns == 1 && folds.len > 0 && QN_LAST(&folds)->turns == 1) {
            QN_LAST(&folds)->period++;
        } else {
            *QN_PUSH(&folds) = best;
        }
        first += best.turns * best.period;
    }
    return folds;
}

static void add_formula(qn_text *text, int64_t start, int64_t step) {
    if (start != 0 || step == 0) {
        qn_text_format(text, "%" PRId64 "%s", start, step > 0 ? " + " : step < 0 ? " - " : "");
    } else if (step < 0) {
        qn_text_add(text, "-");
    }
    if (step != 0) {
        qn_text_format(text, imaxabs(step) > 1 ? "%jd i" : "i", imaxabs(step));
    }
}

void qn_text_add_folded_item(qn_text *text, const qn_text *item, const qn_text *next) {
    reader own = {.at = qn_text_string(item)};
    reader later = {.at = qn_text_string(next)};
    while (read_stretch(&own) && read_stretch(&later)) {
        qn_text_add_bytes(text, own.stretch, own.len);
        if (own.has_number) {
            add_formula(text, own.number, later.number - own.number);
        }
    }
}
