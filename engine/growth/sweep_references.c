/* Patterns with names. A word that comes in one statement of a sample, and again in a later one, is
 * guessed to be declared by the first and used by the second. */
#include "growth/sweep.h"

enum {
    LONGEST_SAMPLE = QN_MOST_PATTERN_ITEMS / 2
};

/* A recipe's `unit` is the name where it is declared, and `other` where it is used. */
enum {
    /* n names are declared, and then each is used. */
    TWO_RUNS,
    /* Each is declared by the one before it, which stands in for the declaration's last word. */
    CHAIN,
    CHAIN_OF_PAIRS,
    CHAIN_IN_TWO_WORDS,
    KINDS
};

static bool ends_statement(const qn_sweep *self, int64_t symbol) {
    const unsigned char byte = qn_first_byte(self, symbol);
    return byte == '\n' || byte == '>' || byte == ';';
}

static qn_slice statement_at(const qn_sweep *self, const qn_symbols *sample, qn_slice part) {
    while (part.from > 0 && !ends_statement(self, sample->items[part.from - 1])) {
        part.from--;
    }
    while (part.to < sample->len && !ends_statement(self, sample->items[part.to - 1])) {
        part.to++;
    }
    return part;
}

static bool is_same_word(const qn_symbols *sample, qn_slice a, qn_slice b) {
    return a.to - a.from == b.to - b.from && memcmp(sample->items + a.from, sample->items + b.from,
                                                    (a.to - a.from) * sizeof *sample->items) == 0;
}

/* With the signs that are part of it, as in *name, $name or &name; */
static void sketch_use(const qn_sweep *sweep, const qn_recipe *recipe, qn_sketch *sketch) {
    const int64_t *symbols = recipe->phrase->items;
    const qn_slice use = recipe->other;
    const unsigned char before = qn_first_byte(sweep, symbols[use.from - 1]);
    const bool has_sign = before != '\0' && strchr("*&$%@#\\", before) != NULL;
    qn_sketch_symbols(sketch, symbols + use.from - has_sign, use.to - use.from + has_sign);
    qn_sketch_counter(sketch);
    if (has_sign && use.to < recipe->phrase->len && qn_first_byte(sweep, symbols[use.to]) == ';') {
        qn_sketch_symbols(sketch, symbols + use.to, 1);
    }
}

static uint32_t other_words(const qn_sweep *sweep, const qn_recipe *recipe, uint32_t from,
                            uint32_t to) {
    uint32_t count = 0;
    for (qn_slice token = {from, from}; token.to < to; token.from = token.to) {
        token.to = qn_token_end(sweep, recipe->phrase, token.from);
        count += qn_is_wordy(sweep, recipe->phrase->items[token.from]) &&
                 !is_same_word(recipe->phrase, token, recipe->unit);
    }
    return count;
}

/* The name gets a number, or with no step just its value. Uses replace so many last words. */
static void sketch_part(const qn_sweep *sweep, const qn_recipe *recipe, qn_slice part,
                        qn_number number, uint32_t uses, qn_sketch *sketch) {
    for (qn_slice token = {part.from, part.from}; token.to < part.to; token.from = token.to) {
        token.to = qn_token_end(sweep, recipe->phrase, token.from);
        const bool is_name = is_same_word(recipe->phrase, token, recipe->unit);
        if (uses > 0 && !is_name && qn_is_wordy(sweep, recipe->phrase->items[token.from]) &&
            other_words(sweep, recipe, token.from, part.to) <= uses) {
            for (int times = recipe->kind == CHAIN_OF_PAIRS ? 2 : 1; times > 0; times--) {
                sketch_use(sweep, recipe, sketch);
            }
            continue;
        }
        qn_sketch_symbols(sketch, recipe->phrase->items + token.from, token.to - token.from);
        if (is_name) {
            qn_sketch_number(sketch, number);
        }
    }
}

static void sketch_references(const qn_sweep *sweep, const qn_recipe *recipe, qn_sketch *sketch) {
    static const qn_number zero = {QN_DECIMAL, .step = 0};
    static const qn_number turn = {QN_DECIMAL, .step = 1};
    static const qn_number next = {QN_DECIMAL, .value = 1, .step = 1};
    const qn_slice declaration = statement_at(sweep, recipe->phrase, recipe->unit);
    const qn_slice use = statement_at(sweep, recipe->phrase, recipe->other);
    const uint32_t len = (uint32_t)recipe->phrase->len;
    const bool is_chain = recipe->kind != TWO_RUNS;
    sketch_part(sweep, recipe, (qn_slice){0, is_chain ? declaration.to : declaration.from}, zero, 0,
                sketch);
    qn_sketch_unit(sketch, 1);
    sketch_part(sweep, recipe, declaration, is_chain ? next : turn,
                recipe->kind == CHAIN_IN_TWO_WORDS ? 2 : is_chain, sketch);
    qn_sketch_unit(sketch, 0);
    sketch_part(sweep, recipe, (qn_slice){declaration.to, is_chain ? len : use.from},
                is_chain ? turn : zero, 0, sketch);
    if (!is_chain) {
        qn_sketch_unit(sketch, 1);
        sketch_part(sweep, recipe, use, turn, 0, sketch);
        qn_sketch_unit(sketch, 0);
        sketch_part(sweep, recipe, (qn_slice){use.to, len}, zero, 0, sketch);
    }
}

static void find_uses(qn_sweep *self, const qn_symbols *sample, qn_slice name) {
    const uint32_t from = statement_at(self, sample, name).to;
    for (qn_slice use = {from, from}; use.to < sample->len; use.from = use.to) {
        use.to = qn_token_end(self, sample, use.from);
        for (uint32_t kind = 0; kind < KINDS && is_same_word(sample, name, use); kind++) {
            qn_add_recipe(&self->numbers,
                          (qn_recipe){sketch_references, sample, name, use, .kind = kind});
        }
    }
}

void qn_sweep_references(qn_sweep *self) {
    const qn_phrases *samples = &self->text->alphabet.samples;
    for (const qn_symbols *sample = samples->items;
         sample < QN_END(samples) && qn_can_spell(self->text, QN_DECIMAL); sample++) {
        qn_index seen = {0};
        for (qn_slice name = {0, 0}; name.to < sample->len && sample->len <= LONGEST_SAMPLE;
             name.from = name.to) {
            name.to = qn_token_end(self, sample, name.from);
            const uint64_t hash = qn_hash_bytes(sample->items + name.from,
                                                (name.to - name.from) * sizeof *sample->items);
            if (qn_is_wordy(self, sample->items[name.from]) &&
                ++*qn_index_count(&seen, hash) == 1) {
                find_uses(self, sample, name);
            }
        }
        qn_index_release(&seen);
    }
}
