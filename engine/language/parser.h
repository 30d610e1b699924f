/* Whether a text is in a language, and by what derivation. */
#ifndef QN_LANGUAGE_PARSER_H
#define QN_LANGUAGE_PARSER_H

#include "language/language.h"

typedef struct qn_parse {
    const qn_language *language;
    const uint8_t *text;
    size_t len;
    /* Whether a replacement gives some bytes. */
    bool (*gives)(const struct qn_parse *parse, uint32_t which, const uint8_t *bytes, size_t len);

    /* What the derivation decides, from left to right. A choice has a 1 for each part that it
     * passes over, and then a 0 unless it takes the last. A repeat has a 0 for each turn that it
     * need not take, and then a 1 unless it takes all. A replaced rule has its length. */
    QN_VEC(uint32_t) decisions;
    size_t furthest;       /* up to which a text that fails could begin a valid one */
    bool is_too_ambiguous; /* it gave up, so the text may yet be in the language */
} qn_parse;

/* The caller releases the decisions. */
bool qn_parse_text(qn_parse *parse);

#endif
