#include "growth/prober.h"

enum {
    MARKER = 'Z',
    LONGEST_TEXT = 200,
    LONGEST_KEYWORD = 14,
    PATIENCE = 16,
    /* What follows a keyword may be old syntax for a while. */
    MOST_STEPS = 4
};

static int64_t marker_of(const qn_drawn_sequence *text) {
    const qn_alphabet *alphabet = &text->alphabet;
    return alphabet->of_byte[MARKER] >= 0 ? alphabet->of_byte[MARKER] : alphabet->first;
}

void qn_prober_begin(qn_prober *self, const qn_space *space, const qn_drawn_sequence *text,
                     const qn_tree *pattern, qn_rng *rng) {
    const qn_phrases *samples = &text->alphabet.samples;
    self->text.len = 0;
    if (samples->len > 0 && (pattern == NULL || qn_rng_one_in(rng, 4))) {
        const qn_symbols *sample = &samples->items[qn_rng_below(rng, (uint32_t)samples->len)];
        QN_EXTEND(&self->text, sample->items,
                  qn_rng_below(rng, (uint32_t)QN_MIN(sample->len, (size_t)LONGEST_TEXT)));
    } else if (pattern != NULL) {
        QN_FOR_ITEMS (item, list, pattern) {
            const int64_t symbol = pattern->nodes.items[item].value.integer;
            if (qn_sequence_at(space, pattern, list) != text || symbol == marker_of(text) ||
                self->text.len == LONGEST_TEXT) {
                break;
            }
            *QN_PUSH(&self->text) = symbol;
        }
        self->text.len = qn_rng_one_in(rng, 2) ? self->text.len
                                               : qn_rng_below(rng, (uint32_t)self->text.len + 1);
    }
    self->good_len = self->text.len;
    self->steps = 0;
    self->patience = PATIENCE;
}

/* Some lexers compare a word only with the keywords of its own length. */
void qn_make_probe(const qn_prober *self, const qn_space *space, const qn_drawn_sequence *text,
                   qn_rng *rng, qn_tree *pattern) {
    const int64_t marker = marker_of(text);
    const int64_t blank = text->alphabet.of_byte[' '];
    const bool is_word = blank >= 0 && qn_rng_one_in(rng, 3);
    qn_sketch sketch = {.text = text};
    qn_sketch_symbols(&sketch, self->text.items, self->text.len);
    for (uint32_t len = is_word ? 1 + qn_rng_below(rng, LONGEST_KEYWORD) : 0; len > 0; len--) {
        qn_sketch_symbols(&sketch, &marker, 1);
    }
    qn_sketch_unit(&sketch, 2);
    qn_sketch_symbols(&sketch, is_word ? &blank : &marker, 1);
    qn_pattern_of_sketch(space, &sketch, rng, pattern);
    QN_RELEASE(&sketch.items);
}

static bool is_marker(uint8_t byte) {
    return (byte | ' ') == (MARKER | ' ');
}

/* What one side of a comparison is, if the other is the marker. Returns its length, or 0. */
static size_t expected_at(const qn_compared *place, int side, char word[QN_OPERAND_BYTES]) {
    const qn_operand *own = &place->operands[side];
    const qn_operand *other = &place->operands[1 - side];
    size_t len = 0;
    if (place->kind == QN_COMPARED_BYTES && place->lens[1 - side] > 0 &&
        is_marker(other->bytes[0])) {
        len = place->lens[side];
        memcpy(word, own->bytes, len);
    }
    for (; place->kind == QN_COMPARED_INTEGERS && len < sizeof own->integer &&
           is_marker((uint8_t)(other->integer >> 8 * len));
         len++) {
        word[len] = (char)(uint8_t)(own->integer >> 8 * len);
    }
    return len;
}

static void add_expected(qn_prober *self, const qn_alphabet *alphabet,
                         const qn_comparisons *comparisons, qn_rng *rng) {
    char picked[QN_OPERAND_BYTES] = {(char)(' ' + qn_rng_below(rng, '~' - ' ' + 1))};
    size_t picked_len = 1;
    /* A table of characters compares nothing, so any symbol has a chance too. */
    uint32_t weights = 1;
    for (uint32_t i = 0; comparisons != NULL && i < 2 * comparisons->recent_count; i++) {
        const qn_compared *place = &comparisons->slots[comparisons->recent[i / 2]];
        char word[QN_OPERAND_BYTES];
        const size_t len = place->runs > 0 ? expected_at(place, (int)(i % 2), word) : 0;
        const uint32_t weight = len == 0 ? 0 : len > 1 || !place->is_constant ? 8 : 3;
        weights += weight;
        if (weight > 0 && qn_rng_below(rng, weights) < weight) {
            memcpy(picked, word, picked_len = len);
        }
    }
    qn_read_symbols(alphabet, picked, picked_len, &self->text);
}

void qn_prober_learn(qn_prober *self, const qn_drawn_sequence *text,
                     const qn_comparisons *comparisons, bool was_new, qn_rng *rng) {
    if (was_new) {
        self->good_len = self->text.len;
        self->steps = 0;
        self->patience = PATIENCE;
    }
    self->patience = self->text.len < LONGEST_TEXT ? self->patience - 1 : 0;
    if (self->steps++ < MOST_STEPS) {
        add_expected(self, &text->alphabet, comparisons, rng);
    } else {
        self->text.len = self->good_len;
        self->steps = 0;
    }
}
