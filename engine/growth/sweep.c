#include "growth/sweep.h"

#include <ctype.h>
#include <math.h>

enum {
    /* More than any hunt gets to. */
    MOST_CUTS = 1 << 17,
    MOST_TOKENS = 3,
    LONGEST_UNIT = 200,
    /* A cut keeps so much of its sample on either side. Of a small one, that is all. */
    CONTEXT = 400,
    /* Any part of a sample up to this length is a cut too, wherever its tokens end. */
    LONGEST_PART = 6
};

typedef struct cutter {
    qn_sweep *sweep;
    qn_index seen;
    qn_cuts *cuts;
    size_t memory; /* of cuts that have one unit and so many symbols before it, the first stands for all */
} cutter;

static unsigned char first_byte(const qn_sweep *self, int64_t symbol) {
    return (unsigned char)qn_text_string(qn_spelling_of(&self->text->alphabet, symbol))[0];
}

static bool is_wordy(const qn_sweep *self, int64_t symbol) {
    const unsigned char byte = first_byte(self, symbol);
    return !isascii(byte) || isalnum(byte);
}

static void add_cut(cutter *self, const qn_symbols *phrase, size_t from, size_t to, size_t context,
                    bool counts) {
    const size_t first = from - QN_MIN(from, context);
    const size_t remembered = QN_MIN(from - first, self->memory);
    const uint64_t hash = qn_hash_mix(2 * remembered + counts, qn_hash_bytes(phrase->items + from - remembered, (to - from + remembered) * sizeof *phrase->items));
    if (to > from && to - from <= LONGEST_UNIT && self->cuts->len < MOST_CUTS &&
        ++*qn_index_count(&self->seen, hash) == 1) {
        *QN_PUSH(self->cuts) =
            (qn_cut){phrase->items + first, (uint32_t)(QN_MIN(phrase->len, to + context) - first),
                     (uint32_t)(from - first), (uint32_t)(to - first), counts};
    }
}

static void add_cuts(cutter *self, const qn_symbols *phrase, size_t from, size_t to) {
    bool has_word = false;
    for (size_t i = from; i < to; i++) {
        has_word |= is_wordy(self->sweep, phrase->items[i]);
    }
    add_cut(self, phrase, from, to, CONTEXT, false);
    add_cut(self, phrase, from, to, CONTEXT, has_word);
    add_cut(self, phrase, from, to, 0, false);
}

static void cut_lines(cutter *self, const qn_symbols *sample) {
    for (size_t from = 0, to = 1; to <= sample->len; to++) {
        if (to == sample->len || first_byte(self->sweep, sample->items[to - 1]) == '\n') {
            add_cuts(self, sample, from, to);
            from = to;
        }
    }
}

/* A token is a word, or any other symbol. */
static size_t token_end(const cutter *self, const qn_symbols *sample, size_t at) {
    size_t end = at + 1;
    while (end < sample->len && is_wordy(self->sweep, sample->items[at]) &&
           is_wordy(self->sweep, sample->items[end])) {
        end++;
    }
    return QN_MIN(end, sample->len);
}

static void cut_tokens(cutter *self, const qn_symbols *sample) {
    for (size_t from = 0; from < sample->len; from = token_end(self, sample, from)) {
        for (size_t to = from, tokens = 0; tokens < MOST_TOKENS && to < sample->len; tokens++) {
            to = token_end(self, sample, to);
            add_cuts(self, sample, from, to);
        }
    }
}

static void cut_parts(cutter *self, const qn_symbols *sample) {
    for (size_t from = 0; from < sample->len; from++) {
        for (size_t to = from + 2; to <= QN_MIN(from + LONGEST_PART, sample->len); to++) {
            add_cut(self, sample, from, to, 0, false);
        }
    }
}

static void cut_whole(cutter *self, const qn_symbols *word) {
    add_cuts(self, word, 0, word->len);
}

/* A seed is the shortest text for some block, so what reaches that block is at its end. */
static void cut_ends(cutter *self, const qn_symbols *seed) {
    for (size_t from = seed->len - QN_MIN(seed->len, (size_t)LONGEST_PART); from < seed->len; from++) {
        add_cut(self, seed, from, seed->len, CONTEXT, false);
    }
}

static void cut_each(cutter *self, const qn_phrases *phrases,
                     void (*cut)(cutter *self, const qn_symbols *phrase)) {
    for (size_t i = 0; i < phrases->len && self->cuts->len < MOST_CUTS; i++) {
        cut(self, &phrases->items[i]);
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
    for (int wants_printable = 1; wants_printable >= 0; wants_printable--) {
        for (int64_t symbol = alphabet->first;
             symbol < alphabet->first + (int64_t)alphabet->spellings.len; symbol++) {
            const unsigned char byte = first_byte(self, symbol);
            if ((isascii(byte) && (isprint(byte) || isspace(byte))) == wants_printable) {
                *QN_PUSH(&self->symbols) = symbol;
            }
        }
    }
    cutter cuts = {self, .cuts = &self->cuts, .memory = 1};
    cut_each(&cuts, &alphabet->words, cut_whole);
    cut_each(&cuts, &alphabet->samples, cut_lines);
    cut_each(&cuts, &alphabet->samples, cut_tokens);
    cut_each(&cuts, &alphabet->samples, cut_parts);
    cuts.cuts = &self->seed_cuts;
    cuts.memory = LONGEST_PART;
    cut_each(&cuts, &alphabet->seeds, cut_whole);
    cut_each(&cuts, &alphabet->seeds, cut_ends);
    cut_each(&cuts, &alphabet->seeds, cut_tokens);
    qn_index_release(&cuts.seen);
}

void qn_sweep_release(qn_sweep *self) {
    QN_RELEASE(&self->symbols);
    QN_RELEASE(&self->cuts);
    QN_RELEASE(&self->seed_cuts);
}

bool qn_sweep_symbols(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern) {
    if (nth < self->symbols.len) {
        qn_pattern_of_cut(self->space, self->text,
                          &(qn_cut){&self->symbols.items[nth], 1, 0, 1, false}, rng, pattern);
    }
    return nth < self->symbols.len;
}

bool qn_sweep_cuts(const qn_sweep *self, const qn_cuts *cuts, uint64_t nth, qn_rng *rng, qn_tree *pattern) {
    if (nth < cuts->len) {
        qn_pattern_of_cut(self->space, self->text, &cuts->items[nth], rng, pattern);
    }
    return nth < cuts->len;
}

/* "ab" repeated has "ba" too, so each pair comes in one order. */
bool qn_sweep_pairs(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern) {
    const uint64_t later = (uint64_t)((1 + sqrt(1 + 8 * (double)nth)) / 2);
    if (later < self->symbols.len) {
        const int64_t pair[] = {self->symbols.items[nth - later * (later - 1) / 2],
                                self->symbols.items[later]};
        qn_pattern_of_cut(self->space, self->text, &(qn_cut){pair, 2, 0, 2, false}, rng, pattern);
    }
    return later < self->symbols.len;
}
