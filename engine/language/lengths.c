/* Which of the short lengths some text of a language has, so that bounds that nothing fits are
 * told. */
#include "language/language.h"

enum {
    WORD_BITS = 64,
    WORDS = QN_KNOWN_LENGTHS / WORD_BITS
};

typedef struct lengths {
    uint64_t bits[WORDS];
} lengths;

static void add_all(lengths *to, const lengths *from, uint32_t shift) {
    const uint32_t bits = shift % WORD_BITS;
    for (uint32_t i = shift / WORD_BITS, at = 0; i < WORDS; i++, at++) {
        to->bits[i] |= from->bits[at] << bits |
                       (at > 0 && bits > 0 ? from->bits[at - 1] >> (WORD_BITS - bits) : 0);
    }
}

static lengths sums_of(const lengths *a, const lengths *b) {
    lengths sums = {0};
    for (uint32_t word = 0; word < WORDS; word++) {
        for (uint64_t rest = b->bits[word]; rest != 0; rest &= rest - 1) {
            add_all(&sums, a, word * WORD_BITS + (uint32_t)__builtin_ctzll(rest));
        }
    }
    return sums;
}

static lengths times(lengths each, uint32_t count) {
    lengths all = {{1}};
    for (; count > 0; count /= 2, each = sums_of(&each, &each)) {
        all = count % 2 == 1 ? sums_of(&all, &each) : all;
    }
    return all;
}

static lengths of_term(const qn_language *language, const qn_term *term, const lengths *known) {
    const uint32_t *parts = language->parts.items + (term->kind != QN_TERM_SET ? term->first : 0);
    lengths all = {{term->kind != QN_TERM_CHOICE}};
    if (term->kind == QN_TERM_SET) {
        all.bits[0] = term->size > 0 ? (2U << term->max_len) - (1U << term->min_len) : 0;
    } else if (term->kind == QN_TERM_REPLACED) {
        memset(&all, -1, sizeof all);
    } else if (term->kind == QN_TERM_REPEAT) {
        add_all(&all, &known[parts[0]], 0);
        all = times(all, QN_MIN(term->most - term->least, (uint32_t)QN_KNOWN_LENGTHS));
        const lengths needed = times(known[parts[0]], term->least);
        all = sums_of(&all, &needed);
    } else {
        for (uint32_t i = 0; i < term->count; i++) {
            if (term->kind == QN_TERM_CHOICE) {
                add_all(&all, &known[parts[i]], 0);
            } else {
                all = sums_of(&all, &known[parts[i]]);
            }
        }
    }
    return all;
}

void qn_find_lengths(qn_language *language) {
    /* A large grammar that has not settled by then is taken to have every length. */
    static const size_t most_updates = 300000;
    if (language->error.len > 0) {
        return;
    }
    lengths *known = qn_allocated(calloc(language->terms.len, sizeof *known));
    bool has_changed = true;
    for (size_t updates = 0; has_changed && updates < most_updates;
         updates += language->order.len) {
        has_changed = false;
        for (const uint32_t *index = language->order.items; index < QN_END(&language->order);
             index++) {
            const qn_term *term = &language->terms.items[*index];
            const lengths found =
                updates == 0 || term->is_deep ? of_term(language, term, known) : known[*index];
            has_changed |= term->is_head && memcmp(&found, &known[*index], sizeof found) != 0;
            known[*index] = found;
        }
    }
    for (size_t len = 0; len < QN_KNOWN_LENGTHS; len++) {
        language->has_length[len] =
            has_changed ||
            (known[language->root].bits[len / WORD_BITS] >> len % WORD_BITS & 1) != 0;
    }
    free(known);
}
