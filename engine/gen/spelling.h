/* The generators of languages, for the rest of the engine. */
#ifndef QN_GEN_SPELLING_H
#define QN_GEN_SPELLING_H

#include "gen/derivation.h"

/* language.c. `function` begins its messages, and must last as long as the generator. */
const qn_gen *qn_gen_of_language(const char *function, qn_language_source source, size_t min_len,
                                 size_t max_len);

/* Its operations: spelling.c. */
void qn_draw_spelled(const qn_gen *gen, qn_running *run, qn_slot slot, void *out);
bool qn_encode_spelled(const qn_gen *gen, qn_running *run, uint32_t key, const void *value);

#endif
