/* A language: a set of texts, as a regular expression or a grammar describes it. A reader makes its
 * terms, analysis.c checks and measures them, and automaton.c makes what parser.c runs. */
#ifndef QN_LANGUAGE_LANGUAGE_H
#define QN_LANGUAGE_LANGUAGE_H

#include "base/text.h"

enum {
    QN_MOST_SOURCE_BYTES = 1 << 20,
    QN_MOST_TERMS = 100000,
    QN_MOST_BRACKETS = 200, /* inside each other */
    QN_MOST_COUNT = 65535,
    /* A count or a length with no bound. Sums stop here. */
    QN_ENDLESS = 1 << 30,
    QN_LAST_CODE = 0x10FFFF,
    QN_ASCII = 128,
    /* Whether a text has exactly some length is known only below this. */
    QN_KNOWN_LENGTHS = 256
};

typedef enum qn_term_kind {
    QN_TERM_SET, /* one character */
    QN_TERM_SEQUENCE,
    QN_TERM_CHOICE,
    QN_TERM_REPEAT,
    QN_TERM_ANCHOR,
    QN_TERM_REPLACED, /* by a generator of the user's */
    /* These two are gone after the analysis. */
    QN_TERM_RULE,
    QN_TERM_PROSE
} qn_term_kind;

typedef enum qn_anchor {
    QN_AT_START,
    QN_AT_END,
    QN_AT_LINE_START,
    QN_AT_LINE_END,
    QN_AT_BOUNDARY,
    QN_AT_NO_BOUNDARY
} qn_anchor;

typedef struct qn_code_span {
    uint32_t first;
    uint32_t last;
} qn_code_span;

typedef QN_VEC(qn_code_span) qn_codes;

typedef struct qn_term {
    qn_term_kind kind;
    uint32_t at;    /* its offset in the source */
    uint32_t first; /* of its parts, or of a set's codes */
    uint32_t count;
    uint32_t least; /* turns of a repeat */
    uint32_t most;
    uint32_t which; /* anchor, rule or replacement */

    /* The analysis sets the rest. A choice's parts then begin with the shortest. */
    uint32_t min_len; /* in bytes; QN_ENDLESS if it has no text */
    uint32_t max_len;
    uint32_t height; /* of its shortest text's derivation */
    bool is_fixed;   /* it has just one derivation */
    bool is_head;    /* every recursion goes through such a term */
    bool is_deep;    /* it is or holds one */

    /* A set's characters are numbered from the simplest. Those of ASCII come first. */
    uint32_t size;
    uint32_t ascii_count;
    uint32_t ascii_first; /* in the language's `ranked` */
} qn_term;

typedef struct qn_rule {
    qn_text name;
    uint32_t at;   /* where it is defined, or else first named */
    uint32_t body; /* 0 until it is defined */
} qn_rule;

typedef enum qn_notation {
    QN_REGEX,
    QN_ABNF
} qn_notation;

typedef enum qn_encoding {
    QN_AS_TEXT,  /* UTF-8 with no zero */
    QN_AS_UTF8,  /* with zeros */
    QN_AS_OCTETS /* each value is a byte */
} qn_encoding;

/* All that decides a language. */
typedef struct qn_language_source {
    qn_notation notation;
    qn_encoding encoding;
    const char *text;
    const char *start;           /* a rule; NULL for the first */
    const char *const *replaced; /* the names of rules */
    size_t replaced_count;
} qn_language_source;

typedef struct qn_state qn_state;

typedef struct qn_language {
    qn_encoding encoding;
    qn_text error;      /* with its place; if there is one, nothing else is sound */
    qn_text root_place; /* as a message has it */
    uint32_t tag;
    uint32_t root;
    QN_VEC(qn_term) terms; /* the first is none */
    QN_VEC(uint32_t) parts;
    qn_codes codes; /* each set's are in order, and apart */
    QN_VEC(uint8_t) ranked;
    bool has_length[QN_KNOWN_LENGTHS];
    QN_VEC(qn_state) states;
    uint32_t entry;

    /* While it is being made. */
    const qn_language_source *source;
    QN_VEC(qn_rule) rules;
    QN_VEC(uint32_t) order; /* the terms that are used, each after its parts unless they recur */
} qn_language;

/* cache.c. Each source is compiled once, and kept for good. Past a limit on their memory, a new one
 * is not kept, and is then the caller's to free. */
qn_language *qn_language_of(const qn_language_source *source, bool *is_kept);
void qn_language_free(qn_language *language);

static inline const qn_term *qn_part_at(const qn_language *language, const qn_term *term,
                                        uint32_t nth) {
    return &language->terms.items[language->parts.items[term->first + nth]];
}

static inline uint32_t qn_add_lengths(uint64_t a, uint64_t b) {
    return (uint32_t)QN_MIN(a + b, (uint64_t)QN_ENDLESS);
}

/* terms.c: for the readers. A term is its index. */

void qn_text_add_source_place(qn_text *to, const qn_language_source *source, size_t at);
/* Only the first error counts. Returns 0. */
uint32_t qn_refuse_source(qn_language *language, size_t at, const char *format, ...)
    QN_PRINTF_(3, 4);
uint32_t qn_add_term(qn_language *language, qn_term term, const uint32_t *parts);
/* Of one part, this is that part. */
uint32_t qn_add_compound(qn_language *language, qn_term_kind kind, size_t at, const uint32_t *parts,
                         size_t count);
uint32_t qn_add_repeat(qn_language *language, size_t at, uint32_t part, uint32_t least,
                       uint32_t most);
/* It releases the codes, which may be in any order. */
uint32_t qn_add_set(qn_language *language, size_t at, qn_codes *codes);
uint32_t qn_add_character(qn_language *language, size_t at, uint32_t code, bool ignores_case);
/* Takes the character at `*at` in the source, and refuses bytes that are no UTF-8. */
uint32_t qn_take_code(qn_language *language, size_t *at);

/* sets.c */

void qn_codes_tidy(qn_codes *codes);
void qn_codes_add_other_case(qn_codes *codes);
void qn_codes_invert(qn_codes *codes);
/* Drops what the encoding cannot write, and numbers the rest. */
void qn_finish_set(qn_language *language, qn_term *set);
bool qn_set_has(const qn_language *language, const qn_term *set, uint32_t code);
uint32_t qn_index_in_set(const qn_language *language, const qn_term *set, uint32_t code);
uint32_t qn_wide_code_in_set(const qn_language *language, const qn_term *set, uint32_t index);

static inline uint32_t qn_code_in_set(const qn_language *language, const qn_term *set,
                                      uint32_t index) {
    return index < set->ascii_count ? language->ranked.items[set->ascii_first + index]
                                    : qn_wide_code_in_set(language, set, index);
}

static inline uint32_t qn_code_len(qn_encoding encoding, uint32_t code) {
    return code < QN_ASCII || encoding == QN_AS_OCTETS ? 1
           : code < 0x800                              ? 2
           : code < 0x10000                            ? 3
                                                       : 4;
}

/* These return the character's length. The second gives 0 for bytes that are none. */
uint32_t qn_write_code(qn_encoding encoding, uint32_t code, uint8_t *to);
uint32_t qn_read_code(qn_encoding encoding, const uint8_t *bytes, size_t len, uint32_t *code);

bool qn_anchor_holds(qn_anchor anchor, const uint8_t *text, size_t len, size_t at);

/* The steps of compiling. Each does nothing after an error. */
void qn_read_regex(qn_language *language);
void qn_read_abnf(qn_language *language);
void qn_analyze(qn_language *language);
void qn_find_lengths(qn_language *language);
void qn_make_automaton(qn_language *language);

#endif
