#include "growth/sweep.h"

#include <ctype.h>
#include <math.h>

enum {
    MOST_TOKENS = 3,
    LONGEST_UNIT = 200,
    /* A cut keeps so much of its sample on either side. Of a small one, that is all. */
    CONTEXT = 400,
    /* Any part of a sample up to this length is a cut too, wherever its tokens end. */
    LONGEST_PART = 6
};

typedef enum pass {
    IN_PLACE,
    COUNTED,
    ALONE,
    PASSES
} pass;

typedef struct cutter {
    qn_sweep *sweep;
    pass pass;
    qn_index
        seen; /* of cuts that have one unit, and one symbol before it, the first stands for all */
} cutter;

void qn_add_recipe(qn_recipes *recipes, qn_recipe recipe) {
    if (recipes->len < QN_MOST_RECIPES) {
        *QN_PUSH(recipes) = recipe;
    }
}

unsigned char qn_first_byte(const qn_sweep *self, int64_t symbol) {
    return (unsigned char)qn_text_string(qn_spelling_of(&self->text->alphabet, symbol))[0];
}

bool qn_is_wordy(const qn_sweep *self, int64_t symbol) {
    const unsigned char byte = qn_first_byte(self, symbol);
    return !isascii(byte) || isalnum(byte);
}

uint32_t qn_token_end(const qn_sweep *self, const qn_symbols *phrase, uint32_t at) {
    uint32_t end = at + 1;
    while (end < phrase->len && qn_is_wordy(self, phrase->items[at]) &&
           qn_is_wordy(self, phrase->items[end])) {
        end++;
    }
    return end;
}

/* Where the nth word of a part ends, from 1; or 0 if it has fewer. */
static uint32_t end_of_word(const qn_sweep *sweep, const qn_symbols *phrase, qn_slice part,
                            uint32_t nth) {
    for (uint32_t at = part.from; at < part.to && nth > 0;) {
        nth -= qn_is_wordy(sweep, phrase->items[at]);
        at = QN_MIN(qn_token_end(sweep, phrase, at), part.to);
        if (nth == 0) {
            return at;
        }
    }
    return 0;
}

/* The unit within `other`. Its `kind` is the word that gets a counter, if any. */
static void sketch_cut(const qn_sweep *sweep, const qn_recipe *cut, qn_sketch *sketch) {
    const int64_t *symbols = cut->phrase->items;
    const uint32_t word_end =
        QN_MAX(end_of_word(sweep, cut->phrase, cut->unit, cut->kind), cut->unit.from);
    qn_sketch_symbols(sketch, symbols + cut->other.from, cut->unit.from - cut->other.from);
    qn_sketch_unit(sketch, 1);
    qn_sketch_symbols(sketch, symbols + cut->unit.from, word_end - cut->unit.from);
    if (cut->kind) {
        qn_sketch_counter(sketch);
    }
    qn_sketch_symbols(sketch, symbols + word_end, cut->unit.to - word_end);
    qn_sketch_unit(sketch, 0);
    qn_sketch_symbols(sketch, symbols + cut->unit.to, cut->other.to - cut->unit.to);
}

static void add_cut(cutter *self, const qn_symbols *phrase, qn_slice unit, uint32_t context,
                    uint32_t counted_word) {
    const qn_slice whole = {unit.from - QN_MIN(unit.from, context),
                            QN_MIN((uint32_t)phrase->len, unit.to + context)};
    const uint32_t remembered = whole.from < unit.from;
    const uint32_t len = unit.to - unit.from;
    if (len > LONGEST_UNIT ||
        (counted_word > 0 && end_of_word(self->sweep, phrase, unit, counted_word) == 0)) {
        return;
    }
    const uint64_t hash = qn_hash_bytes(phrase->items + unit.from - remembered,
                                        (len + remembered) * sizeof *phrase->items);
    if (++*qn_index_count(&self->seen, qn_hash_mix(remembered + 2 * counted_word, hash)) == 1) {
        qn_add_recipe(&self->sweep->cuts,
                      (qn_recipe){sketch_cut, phrase, unit, whole, .kind = counted_word});
    }
}

/* Where it stands, with a counter there, and by itself. A slow subject may get only so far in the
 * sweep, so each pass takes one of those for all units. */
static void add_cuts(cutter *self, const qn_symbols *phrase, qn_slice unit) {
    add_cut(self, phrase, unit, self->pass != ALONE ? CONTEXT : 0, self->pass == COUNTED);
}

static void cut_whole(cutter *self, const qn_symbols *word) {
    add_cuts(self, word, (qn_slice){0, (uint32_t)word->len});
}

static void cut_tokens(cutter *self, const qn_symbols *sample) {
    for (uint32_t from = 0; from < sample->len; from = qn_token_end(self->sweep, sample, from)) {
        for (uint32_t to = from, tokens = 0; tokens < MOST_TOKENS && to < sample->len; tokens++) {
            to = qn_token_end(self->sweep, sample, to);
            add_cuts(self, sample, (qn_slice){from, to});
        }
    }
}

static void cut_parts(cutter *self, const qn_symbols *sample) {
    for (uint32_t from = 0; from < sample->len; from++) {
        for (uint32_t to = from + 2; to <= QN_MIN(from + LONGEST_PART, sample->len); to++) {
            add_cut(self, sample, (qn_slice){from, to}, 0, 0);
        }
    }
}

/* The unit's last number goes up by one in each turn, as an index of the next entry does. */
static void sketch_rising(const qn_sweep *sweep, const qn_recipe *cut, qn_sketch *sketch) {
    const int64_t *symbols = cut->phrase->items;
    qn_number number = qn_read_number(&sweep->text->alphabet, symbols + cut->other.from,
                                      cut->other.to - cut->other.from, QN_DECIMAL);
    number.step = 1;
    qn_sketch_symbols(sketch, symbols, cut->unit.from);
    qn_sketch_unit(sketch, 1);
    qn_sketch_symbols(sketch, symbols + cut->unit.from, cut->other.from - cut->unit.from);
    qn_sketch_number(sketch, number);
    qn_sketch_symbols(sketch, symbols + cut->other.to, cut->unit.to - cut->other.to);
    qn_sketch_unit(sketch, 0);
    qn_sketch_symbols(sketch, symbols + cut->unit.to, cut->phrase->len - cut->unit.to);
}

static void add_entry(cutter *self, const qn_symbols *sample, qn_slice unit) {
    qn_slice number = {0, 0};
    for (uint32_t at = unit.from; at < unit.to; at++) {
        if (isdigit(qn_first_byte(self->sweep, sample->items[at]))) {
            number = (qn_slice){number.to == at && at > unit.from ? number.from : at, at + 1};
        }
    }
    add_cuts(self, sample, unit);
    /* Any word of its key may be the one that must differ. */
    for (uint32_t word = 1; word <= MOST_TOKENS && self->pass == IN_PLACE; word++) {
        add_cut(self, sample, unit, CONTEXT, word);
    }
    if (self->pass == IN_PLACE && number.to > 0 && sample->len < QN_MOST_PATTERN_ITEMS &&
        qn_can_spell(self->sweep->text, QN_DECIMAL)) {
        qn_add_recipe(&self->sweep->cuts,
                      (qn_recipe){sketch_rising, sample, unit, .other = number});
    }
}

static void cut_lines(cutter *self, const qn_symbols *sample) {
    for (uint32_t from = 0, to = 1; to <= sample->len; to++) {
        if (to == sample->len || qn_first_byte(self->sweep, sample->items[to - 1]) == '\n') {
            add_entry(self, sample, (qn_slice){from, to});
            from = to;
        }
    }
}

/* From a bracket to the one that closes it, with a comma after that. */
static void cut_groups(cutter *self, const qn_symbols *sample) {
    for (uint32_t from = 0; from < sample->len; from++) {
        int depth = 0;
        uint32_t to = from;
        do {
            const unsigned char byte = qn_first_byte(self->sweep, sample->items[to++]);
            depth += (byte == '(' || byte == '[' || byte == '{') -
                     (byte == ')' || byte == ']' || byte == '}');
        } while (depth > 0 && to < QN_MIN(sample->len, from + LONGEST_UNIT));
        if (depth == 0 && to > from + 1) {
            add_entry(
                self, sample,
                (qn_slice){from, to + (to < sample->len &&
                                       qn_first_byte(self->sweep, sample->items[to]) == ',')});
        }
    }
}

/* From a symbol that parts entries to where it comes again, as an attribute with its space. */
static void cut_entries(cutter *self, const qn_symbols *sample) {
    for (uint32_t from = 0; from < sample->len; from++) {
        const unsigned char first = qn_first_byte(self->sweep, sample->items[from]);
        for (uint32_t to = from + 2; first != '\0' && strchr(" ,;<", first) != NULL &&
                                     to < QN_MIN(sample->len, from + LONGEST_UNIT / 4);
             to++) {
            const unsigned char last = qn_first_byte(self->sweep, sample->items[to]);
            if (last == first || (first != '<' && last != '\0' && strchr(")]}>\n", last) != NULL)) {
                add_cuts(self, sample, (qn_slice){from, to});
                break;
            }
        }
    }
}

static void cut_each(cutter *self, const qn_phrases *phrases,
                     void (*cut)(cutter *self, const qn_symbols *phrase)) {
    for (size_t i = 0; i < phrases->len && self->sweep->cuts.len < QN_MOST_RECIPES; i++) {
        cut(self, &phrases->items[i]);
    }
}

static void list_symbols(qn_sweep *self) {
    const qn_alphabet *alphabet = &self->text->alphabet;
    for (int wants_printable = 1; wants_printable >= 0; wants_printable--) {
        for (int64_t symbol = alphabet->first;
             symbol < alphabet->first + (int64_t)alphabet->spellings.len; symbol++) {
            const unsigned char byte = qn_first_byte(self, symbol);
            if ((isascii(byte) && (isprint(byte) || isspace(byte))) == wants_printable) {
                *QN_PUSH(&self->symbols) = symbol;
            }
        }
    }
}

void qn_sweep_init(qn_sweep *self, const qn_space *space) {
    *self = (qn_sweep){.space = space};
    for (size_t i = space->sequences.len; i-- > 0;) {
        self->text = space->sequences.items[i].is_text ? &space->sequences.items[i] : self->text;
    }
    if (self->text == NULL) {
        return;
    }
    const qn_alphabet *alphabet = &self->text->alphabet;
    list_symbols(self);
    cutter cuts = {.sweep = self};
    for (; cuts.pass < PASSES; cuts.pass++) {
        cut_each(&cuts, &alphabet->words, cut_whole);
        cut_each(&cuts, &alphabet->samples, cut_lines);
        cut_each(&cuts, &alphabet->samples, cut_groups);
        cut_each(&cuts, &alphabet->samples, cut_entries);
        cut_each(&cuts, &alphabet->samples, cut_tokens);
    }
    cut_each(&cuts, &alphabet->samples, cut_parts);
    qn_index_release(&cuts.seen);
    qn_sweep_references(self);
    qn_sweep_fields(self);
}

void qn_sweep_release(qn_sweep *self) {
    QN_RELEASE(&self->symbols);
    QN_RELEASE(&self->cuts);
    QN_RELEASE(&self->numbers);
}

static void follow_recipe(const qn_sweep *self, const qn_recipe *recipe, qn_rng *rng,
                          qn_tree *pattern) {
    qn_sketch sketch = {.text = self->text};
    recipe->make(self, recipe, &sketch);
    qn_pattern_of_sketch(self->space, &sketch, rng, pattern);
    QN_RELEASE(&sketch.items);
}

static void repeat(const qn_sweep *self, int64_t *symbols, uint32_t count, qn_rng *rng,
                   qn_tree *pattern) {
    const qn_symbols phrase = {symbols, count, 0};
    follow_recipe(self, &(qn_recipe){sketch_cut, &phrase, {0, count}, .other = {0, count}}, rng,
                  pattern);
}

bool qn_sweep_symbols(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern) {
    if (nth < self->symbols.len) {
        repeat(self, &self->symbols.items[nth], 1, rng, pattern);
    }
    return nth < self->symbols.len;
}

/* "ab" repeated has "ba" too, so each pair comes in one order. */
bool qn_sweep_pairs(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern) {
    const uint64_t later = (uint64_t)((1 + sqrt(1 + 8 * (double)nth)) / 2);
    if (later < self->symbols.len) {
        int64_t pair[] = {self->symbols.items[nth - later * (later - 1) / 2],
                          self->symbols.items[later]};
        repeat(self, pair, QN_COUNT(pair), rng, pattern);
    }
    return later < self->symbols.len;
}

bool qn_sweep_recipes(const qn_sweep *self, const qn_recipes *recipes, uint64_t nth, qn_rng *rng,
                      qn_tree *pattern) {
    if (nth < recipes->len) {
        follow_recipe(self, &recipes->items[nth], rng, pattern);
    }
    return nth < recipes->len;
}
