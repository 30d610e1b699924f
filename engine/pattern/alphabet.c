#include "pattern/space.h"

static void add_digits(qn_alphabet *alphabet, const char *candidates) {
    for (; *candidates != '\0' && alphabet->digit_count < QN_MOST_DIGITS; candidates++) {
        if (alphabet->of_byte[(uint8_t)*candidates] >= 0) {
            alphabet->digits[alphabet->digit_count++] = alphabet->of_byte[(uint8_t)*candidates];
        }
    }
}

void qn_alphabet_index(qn_alphabet *alphabet) {
    memset(alphabet->of_byte, -1, sizeof alphabet->of_byte);
    for (size_t i = alphabet->spellings.len; i-- > 0;) {
        const qn_text *spelling = &alphabet->spellings.items[i];
        alphabet->has_words |= spelling->len > 1;
        if (spelling->len == 1) {
            alphabet->of_byte[(uint8_t)spelling->items[0]] = alphabet->first + (int64_t)i;
        }
    }
    add_digits(alphabet, "0123456789");
    if (alphabet->digit_count < 2) {
        add_digits(alphabet, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    }
}

const qn_text *qn_spelling_of(const qn_alphabet *alphabet, int64_t symbol) {
    const uint64_t index = (uint64_t)symbol - (uint64_t)alphabet->first;
    return index < alphabet->spellings.len ? &alphabet->spellings.items[index] : NULL;
}

size_t qn_read_symbols(const qn_alphabet *alphabet, const char *bytes, size_t len,
                       qn_symbols *symbols) {
    size_t skipped = 0;
    for (size_t at = 0, longest = 0; at < len; at += longest) {
        int64_t symbol = alphabet->of_byte[(uint8_t)bytes[at]];
        longest = 1;
        for (size_t i = 0; alphabet->has_words && i < alphabet->spellings.len; i++) {
            const qn_text *word = &alphabet->spellings.items[i];
            if (word->len > longest && word->len <= len - at && word->items[0] == bytes[at] &&
                memcmp(word->items, bytes + at, word->len) == 0) {
                symbol = alphabet->first + (int64_t)i;
                longest = word->len;
            }
        }
        if (symbol >= 0) {
            *QN_PUSH(symbols) = symbol;
        }
        skipped += symbol < 0;
    }
    return skipped;
}

bool qn_add_phrase(const qn_alphabet *alphabet, qn_phrases *phrases, const char *bytes,
                   size_t len) {
    qn_symbols phrase = {0};
    const size_t skipped = qn_read_symbols(alphabet, bytes, len, &phrase);
    if (phrase.len > 0) {
        *QN_PUSH(phrases) = phrase;
    }
    return skipped == 0;
}

static void release_phrases(qn_phrases *phrases) {
    for (size_t i = 0; i < phrases->len; i++) {
        QN_RELEASE(&phrases->items[i]);
    }
    QN_RELEASE(phrases);
}

void qn_alphabet_release(qn_alphabet *alphabet) {
    qn_texts_release(&alphabet->spellings);
    release_phrases(&alphabet->samples);
    release_phrases(&alphabet->words);
    release_phrases(&alphabet->constants);
}
