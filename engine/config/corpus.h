/* Reading the files that the options `corpus` and `dictionary` name. */
#ifndef QN_CONFIG_CORPUS_H
#define QN_CONFIG_CORPUS_H

#include "mutate/corpus.h"

/* Finds the samples' files. `corpus` starts as zeros, and must be released even on failure, which
 * adds the place and the cause to `error`. `samples` may be NULL. */
bool qn_corpus_list(qn_corpus *corpus, const char *samples, qn_text *error);
/* After that, reads what a search needs. `dictionaries` may be NULL. */
bool qn_corpus_load(qn_corpus *corpus, const char *dictionaries, qn_text *error);
void qn_corpus_release(qn_corpus *corpus);

/* Adds the words of one dictionary, which messages call `name`: dictionary.c. */
bool qn_parse_dictionary(qn_texts *words, const qn_text *text, const char *name, qn_text *error);

/* constants.c. Adds those of a program, or with NULL those of this one and its libraries. */
void qn_corpus_add_constants(qn_corpus *corpus, const char *program);

#endif
