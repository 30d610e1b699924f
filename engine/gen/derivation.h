/* Deriving one text of a language, and recording how. */
#ifndef QN_GEN_DERIVATION_H
#define QN_GEN_DERIVATION_H

#include "gen/gen.h"
#include "language/language.h"

typedef struct qn_language_gen {
    qn_gen gen;
    const char *function;
    qn_language_source source;
    const qn_language *language;
    const qn_gen *const *replacements; /* of the source's replaced rules */
    size_t min_len;
    size_t max_len;
    bool has_near_misses;
    const char *too_short; /* why no text fits at this qn_size(), or NULL */
} qn_language_gen;

/* An array in the case's memory, which grows. */
typedef struct qn_case_bytes {
    uint8_t *items;
    size_t len;
    size_t capacity;
} qn_case_bytes;

void qn_case_bytes_grow(qn_running *run, qn_case_bytes *bytes, size_t more);

/* Gives room for so many more, and one besides. */
static inline uint8_t *qn_case_bytes_room(qn_running *run, qn_case_bytes *bytes, size_t more) {
    if (bytes->len + more >= bytes->capacity) {
        qn_case_bytes_grow(run, bytes, more);
    }
    return bytes->items + bytes->len;
}

typedef struct qn_derivation {
    const qn_language_gen *gen;
    qn_running *run;
    /* To follow a parse: its text and its decisions. Otherwise NULL. */
    const uint8_t *parsed;
    const uint32_t *decisions;

    qn_case_bytes text;
    qn_case_bytes pumps; /* of uint32_t, if the input asks for them */
} qn_derivation;

/* It follows the proposed derivation, which may be NULL, as far as that fits. Returns why the text
 * is not one of the generator's, or NULL. */
const char *qn_derive(qn_derivation *derivation, const qn_node *proposed, uint32_t key);

/* near_miss.c. Draws a few small edits, and makes them. */
void qn_draw_near_miss(qn_derivation *derivation, qn_slot slot);

#endif
