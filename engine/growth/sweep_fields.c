/* Patterns with numbers. A number in a sample whose value could be a position, a length or a count
 * is guessed to be one, and follows the records that are repeated. Most guesses are wrong, and cost
 * little, since the code soon rejects them. */
#include "growth/sweep.h"

enum {
    LONGEST_SAMPLE = QN_MOST_PATTERN_ITEMS - 100,
    LONGEST_RECORD = 48,
    /* Between a field and what it measures, or round a record's own length. */
    MOST_GAP = 4
};

/* What the field in a recipe's `other` is. */
enum {
    POSITION,
    LENGTH,
    COUNT,
    /* The unit is a record of its own length, and no field follows it. */
    NO_FIELD
};

/* The widest first, so that the zeros of a small value count as its own. */
static const uint32_t formats[] = {QN_DECIMAL,        8, 8 | QN_BIG_ENDIAN, 4,
                                   4 | QN_BIG_ENDIAN, 2, 2 | QN_BIG_ENDIAN, 1};

typedef struct field {
    qn_slice part;
    qn_number number;
} field;

typedef QN_VEC(field) fields;

static field field_at(const qn_sweep *self, const qn_symbols *phrase, uint32_t at,
                      uint32_t format) {
    const qn_number number =
        qn_read_number(&self->text->alphabet, phrase->items + at, phrase->len - at, format);
    return (field){{at, at + number.len}, number};
}

static bool is_binary(const qn_sweep *self, const qn_symbols *phrase) {
    bool is = false;
    for (size_t i = 0; i < phrase->len; i++) {
        is |= qn_first_byte(self, phrase->items[i]) < '\t';
    }
    return is;
}

/* Those of at most this value. A byte is in only one of each byte order. */
static void find_fields(const qn_sweep *self, const qn_symbols *phrase, uint64_t most,
                        fields *found) {
    uint8_t orders[LONGEST_SAMPLE] = {0};
    found->len = 0;
    for (size_t i = 0;
         i < (is_binary(self, phrase) ? QN_COUNT(formats) : 1) && phrase->len <= LONGEST_SAMPLE;
         i++) {
        const uint8_t order = formats[i] == QN_DECIMAL     ? 4
                              : formats[i] == 1            ? 3
                              : formats[i] < QN_BIG_ENDIAN ? 1
                                                           : 2;
        for (uint32_t at = 0; at < phrase->len && qn_can_spell(self->text, formats[i]); at++) {
            const field each = field_at(self, phrase, at, formats[i]);
            if (each.number.value > 0 && each.number.value <= most &&
                (orders[at] & order) != order) {
                *QN_PUSH(found) = each;
                for (uint32_t own = at;
                     own < each.part.to && (own == at || formats[i] == QN_DECIMAL); own++) {
                    orders[own] |= order;
                }
            }
        }
    }
}

/* A field before the unit that measures all the rest of the phrase, or all of it, must follow too.
 */
static qn_number outer_length_at(const qn_sweep *self, const qn_recipe *recipe, uint32_t at) {
    const uint64_t len = recipe->phrase->len;
    for (size_t i = 0; i < QN_COUNT(formats) - 1; i++) {
        const field each = qn_can_spell(self->text, formats[i])
                               ? field_at(self, recipe->phrase, at, formats[i])
                               : (field){{0, 0}, {0}};
        if (each.number.len > 0 && each.part.to <= QN_MIN(recipe->other.from, recipe->unit.from) &&
            each.number.value >= recipe->unit.to - recipe->unit.from &&
            (each.number.value == len || each.number.value == len - at ||
             each.number.value == len - each.part.to)) {
            return each.number;
        }
    }
    return (qn_number){0};
}

/* With n = 1 it is the phrase itself. */
static void sketch_field(const qn_sweep *sweep, const qn_recipe *recipe, qn_sketch *sketch) {
    const uint32_t len = recipe->unit.to - recipe->unit.from;
    for (uint32_t at = 0; at < recipe->phrase->len;) {
        const bool is_own = at == recipe->other.from && recipe->kind != NO_FIELD;
        qn_number number = is_own ? field_at(sweep, recipe->phrase, at, recipe->format).number
                           : at < recipe->unit.from ? outer_length_at(sweep, recipe, at)
                                                    : (qn_number){0};
        if (at == recipe->unit.from || at == recipe->unit.to) {
            qn_sketch_unit(sketch, at == recipe->unit.from);
        }
        if (number.len == 0) {
            qn_sketch_symbols(sketch, recipe->phrase->items + at++, 1);
            continue;
        }
        number.step = is_own && recipe->kind == COUNT ? 1 : len;
        number.value -= at < recipe->unit.from ? number.step : 0;
        qn_sketch_number(sketch, number);
        at += number.len;
    }
}

void qn_sketch_amount(const qn_sweep *sweep, const qn_recipe *recipe, qn_sketch *sketch) {
    (void)sweep;
    const qn_symbols *phrase = recipe->phrase;
    qn_sketch_symbols(sketch, phrase->items + recipe->unit.from,
                      recipe->other.from - recipe->unit.from);
    qn_sketch_number(sketch, (qn_number){recipe->format, .step = 1});
    qn_sketch_symbols(sketch, phrase->items + recipe->other.to, recipe->unit.to - recipe->other.to);
}

static void add_field(qn_sweep *self, const qn_symbols *phrase, const field *own, uint64_t from,
                      uint64_t to, uint32_t kind) {
    if (from < to && to <= phrase->len && to - from <= QN_MOST_STEP) {
        qn_add_recipe(&self->numbers, (qn_recipe){sketch_field,
                                                  phrase,
                                                  {(uint32_t)from, (uint32_t)to},
                                                  own->part,
                                                  own->number.format,
                                                  kind});
    }
}

/* A record with the position of the next begins where another field points, or as the next does. */
static void guess_positions(qn_sweep *self, const qn_symbols *phrase, const fields *all,
                            const field *own) {
    const uint64_t next = own->number.value;
    for (uint32_t from = 0; from <= own->part.from && next >= own->part.to; from++) {
        bool is_start =
            next + 2 <= phrase->len && phrase->items[from] != 0 &&
            memcmp(phrase->items + from, phrase->items + next, 2 * sizeof *phrase->items) == 0;
        for (const field *other = all->items; other < QN_END(all); other++) {
            is_start |= other->number.value == from && other->number.format == own->number.format &&
                        other->part.to <= from;
        }
        if (is_start) {
            add_field(self, phrase, own, from, next, POSITION);
        }
    }
}

static void guess_records(qn_sweep *self, const qn_symbols *phrase, const fields *all,
                          const field *own) {
    (void)all;
    for (uint32_t before = 0; before <= QN_MIN(own->part.from, (uint32_t)MOST_GAP);
         before += before + 1 - (before > 0)) {
        const uint32_t from = own->part.from - before;
        add_field(self, phrase, own, from,
                  from + own->number.value < own->part.to ? 0 : from + own->number.value, NO_FIELD);
        for (uint32_t more = 0; more <= 2 * MOST_GAP; more += MOST_GAP) {
            add_field(self, phrase, own, from, own->part.to + own->number.value + more, NO_FIELD);
        }
    }
}

static void guess_sizes_from(qn_sweep *self, const qn_symbols *phrase, const field *own,
                             uint32_t from) {
    for (uint32_t len = 1; len <= LONGEST_RECORD; len++) {
        if (from + len * own->number.value <=
            phrase->len + own->number.value * (own->number.format == QN_DECIMAL) * len / 2) {
            add_field(self, phrase, own, from, from + len, COUNT);
        }
        if (len > 1 && len <= own->number.value && from + own->number.value <= phrase->len) {
            add_field(self, phrase, own, from, from + len, LENGTH);
        }
    }
}

/* A decimal number needs a symbol to end it. */
static void guess_sizes(qn_sweep *self, const qn_symbols *phrase, const fields *all,
                        const field *own) {
    (void)all;
    guess_sizes_from(self, phrase, own, own->part.to + (own->number.format == QN_DECIMAL));
}

static void guess_distant_sizes(qn_sweep *self, const qn_symbols *phrase, const fields *all,
                                const field *own) {
    (void)all;
    for (uint32_t gap = 1; gap <= MOST_GAP; gap *= 2) {
        guess_sizes_from(self, phrase, own,
                         own->part.to + gap + (own->number.format == QN_DECIMAL));
    }
}

static void guess_amount(qn_sweep *self, const qn_symbols *phrase, const fields *all,
                         const field *own) {
    (void)all;
    if (qn_greatest_number(own->number.format) > UINT16_MAX) {
        qn_add_recipe(&self->numbers, (qn_recipe){qn_sketch_amount,
                                                  phrase,
                                                  {0, (uint32_t)phrase->len},
                                                  own->part,
                                                  own->number.format,
                                                  0});
    }
}

typedef void guess(qn_sweep *self, const qn_symbols *phrase, const fields *all, const field *own);

static void guess_in_samples(qn_sweep *self, guess *what) {
    const qn_phrases *phrases = &self->text->alphabet.samples;
    fields all = {0};
    for (const qn_symbols *phrase = phrases->items;
         phrase < QN_END(phrases) && self->numbers.len < QN_MOST_RECIPES; phrase++) {
        find_fields(self, phrase, what == guess_amount ? UINT64_MAX : phrase->len, &all);
        for (const field *each = all.items; each < QN_END(&all); each++) {
            what(self, phrase, &all, each);
        }
    }
    QN_RELEASE(&all);
}

/* A type's code and a count may be all that it takes. */
static void add_lone_amounts(qn_sweep *self) {
    for (size_t i = 0; i < QN_COUNT(formats); i++) {
        for (uint32_t at = 0; at < self->symbols.len && qn_can_spell(self->text, formats[i]) &&
                              qn_greatest_number(formats[i]) > UINT16_MAX;
             at++) {
            qn_add_recipe(&self->numbers, (qn_recipe){qn_sketch_amount,
                                                      &self->symbols,
                                                      {at, at + 1},
                                                      {at + 1, at + 1},
                                                      formats[i],
                                                      0});
        }
    }
}

void qn_sweep_fields(qn_sweep *self) {
    for (size_t i = 0; i < self->text->alphabet.samples.len; i++) {
        self->is_binary |= is_binary(self, &self->text->alphabet.samples.items[i]);
    }
    guess_in_samples(self, guess_amount);
    guess_in_samples(self, guess_positions);
    guess_in_samples(self, guess_records);
    add_lone_amounts(self);
    guess_in_samples(self, guess_sizes);
    guess_in_samples(self, guess_distant_sizes);
}
