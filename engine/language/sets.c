/* Characters, and sets of them. */
#include "language/language.h"

#include "choice/simplicity.h"

enum {
    FIRST_SURROGATE = 0xD800,
    LAST_SURROGATE = 0xDFFF,
    /* A byte that continues a character has this many bits of its code. */
    BITS = 6
};

static int compare_spans(const void *a, const void *b) {
    const uint32_t first = ((const qn_code_span *)a)->first;
    const uint32_t second = ((const qn_code_span *)b)->first;
    return (first > second) - (first < second);
}

void qn_codes_tidy(qn_codes *codes) {
    if (codes->len < 2) {
        return;
    }
    qsort(codes->items, codes->len, sizeof *codes->items, compare_spans);
    qn_code_span *kept = codes->items;
    for (const qn_code_span *next = kept + 1; next < QN_END(codes); next++) {
        if (next->first <= kept->last + 1) {
            kept->last = QN_MAX(kept->last, next->last);
        } else {
            *++kept = *next;
        }
    }
    codes->len = (size_t)(kept - codes->items) + 1;
}

/* Adds what a span has in common with another, moved by an offset. */
static void add_overlap(qn_codes *codes, qn_code_span span, uint32_t first, uint32_t last,
                        int offset) {
    first = QN_MAX(first, span.first);
    last = QN_MIN(last, span.last);
    if (first <= last) {
        *QN_PUSH(codes) = (qn_code_span){first + (uint32_t)offset, last + (uint32_t)offset};
    }
}

void qn_codes_add_other_case(qn_codes *codes) {
    for (size_t i = codes->len; i-- > 0;) {
        add_overlap(codes, codes->items[i], 'a', 'z', 'A' - 'a');
        add_overlap(codes, codes->items[i], 'A', 'Z', 'a' - 'A');
    }
}

void qn_codes_invert(qn_codes *codes) {
    qn_codes_tidy(codes);
    qn_codes others = {0};
    uint32_t next = 0;
    for (size_t i = 0; i <= codes->len; i++) {
        const uint32_t end = i < codes->len ? codes->items[i].first : QN_LAST_CODE + 1;
        if (next < end) {
            *QN_PUSH(&others) = (qn_code_span){next, end - 1};
        }
        next = i < codes->len ? codes->items[i].last + 1 : 0;
    }
    QN_SWAP(codes, &others);
    QN_RELEASE(&others);
}

bool qn_set_has(const qn_language *language, const qn_term *set, uint32_t code) {
    const qn_code_span *spans = language->codes.items + set->first;
    uint32_t low = 0;
    for (uint32_t high = set->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        *(spans[middle].last < code ? &low : &high) = middle + (spans[middle].last < code);
    }
    return low < set->count && spans[low].first <= code;
}

void qn_finish_set(qn_language *language, qn_term *set) {
    static const qn_shape character = {.max.integer = QN_ASCII - 1, .flags = QN_SHAPE_CHARACTER};
    qn_codes *codes = &language->codes;
    const uint32_t first = (uint32_t)codes->len;
    for (uint32_t i = set->first; i < set->first + set->count; i++) {
        add_overlap(codes, codes->items[i], language->encoding == QN_AS_TEXT, FIRST_SURROGATE - 1,
                    0);
        add_overlap(codes, codes->items[i], LAST_SURROGATE + 1, QN_LAST_CODE, 0);
    }
    set->first = first;
    set->count = (uint32_t)codes->len - first;
    for (uint32_t i = first; i < codes->len; i++) {
        set->size += codes->items[i].last - codes->items[i].first + 1;
    }
    set->ascii_first = (uint32_t)language->ranked.len;
    for (uint32_t rank = 0; rank < QN_ASCII && set->ascii_count < set->size; rank++) {
        const uint32_t code =
            language->encoding == QN_AS_OCTETS ? rank : (uint32_t)qn_nth_simplest(&character, rank);
        if (qn_set_has(language, set, code)) {
            *QN_PUSH(&language->ranked) = (uint8_t)code;
            set->ascii_count++;
        }
    }
    set->min_len =
        set->size > 0 ? qn_code_len(language->encoding, codes->items[first].first) : QN_ENDLESS;
    set->max_len = set->size > 0 ? qn_code_len(language->encoding, QN_LAST(codes)->last) : 0;
}

/* Past ASCII, the numbers follow the codes. */
uint32_t qn_wide_code_in_set(const qn_language *language, const qn_term *set, uint32_t index) {
    const qn_code_span *span = language->codes.items + set->first;
    for (; index > span->last - span->first; span++) {
        index -= span->last - span->first + 1;
    }
    return span->first + index;
}

uint32_t qn_index_in_set(const qn_language *language, const qn_term *set, uint32_t code) {
    uint32_t index = 0;
    if (code < QN_ASCII) {
        while (language->ranked.items[set->ascii_first + index] != code) {
            index++;
        }
        return index;
    }
    const qn_code_span *span = language->codes.items + set->first;
    for (; span->last < code; span++) {
        index += span->last - span->first + 1;
    }
    return index + code - span->first;
}

uint32_t qn_write_code(qn_encoding encoding, uint32_t code, uint8_t *to) {
    const uint32_t len = qn_code_len(encoding, code);
    for (uint32_t i = len - 1; i > 0; i--, code >>= BITS) {
        to[i] = (uint8_t)(0x80 | (code & 0x3F));
    }
    to[0] = (uint8_t)(len > 1 ? 0xFF00U >> len | code : code);
    return len;
}

uint32_t qn_read_code(qn_encoding encoding, const uint8_t *bytes, size_t len, uint32_t *code) {
    if (len == 0 || bytes[0] < QN_ASCII || encoding == QN_AS_OCTETS) {
        *code = len > 0 ? bytes[0] : 0;
        return len > 0 && (*code != 0 || encoding != QN_AS_TEXT);
    }
    const uint32_t count = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    bool is_valid = bytes[0] >= 0xC0 && bytes[0] < 0xF8 && count <= len;
    *code = bytes[0] & 0x7FU >> count;
    for (uint32_t i = 1; i < count && is_valid; i++) {
        is_valid = qn_continues_character((char)bytes[i]);
        *code = *code << BITS | (bytes[i] & 0x3F);
    }
    return is_valid && qn_code_len(encoding, *code) == count && *code <= QN_LAST_CODE &&
                   (*code < FIRST_SURROGATE || *code > LAST_SURROGATE)
               ? count
               : 0;
}

static bool is_in_word(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '_' ||
           ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

bool qn_anchor_holds(qn_anchor anchor, const uint8_t *text, size_t len, size_t at) {
    switch (anchor) {
    case QN_AT_START:
        return at == 0;
    case QN_AT_END:
        return at == len;
    case QN_AT_LINE_START:
        return at == 0 || (text[at - 1] == '\n' && at < len);
    case QN_AT_LINE_END:
        return at == len || text[at] == '\n';
    default:
        return ((at > 0 && is_in_word(text[at - 1])) != (at < len && is_in_word(text[at]))) ==
               (anchor == QN_AT_BOUNDARY);
    }
}
