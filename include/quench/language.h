/* Texts from regular expressions and grammars. docs/languages.md has their syntax and limits.
 *
 * Lengths are in bytes. A mistake in the source gives a generator that is an error to draw from,
 * with the place and the cause. Each source is compiled once, so a body may call these freely. */
#ifndef QUENCH_LANGUAGE_H
#define QUENCH_LANGUAGE_H

#include <quench/gen.h>

QN_BEGIN_DECLS_

/* A `char *` of UTF-8 that the whole pattern matches. */
QN_API_ const qn_gen *qn_regex(const char *pattern, size_t min_len, size_t max_len);

/* A `char *` of UTF-8 from a grammar in ABNF. With a NULL rule, it starts from the first. */
QN_API_ const qn_gen *qn_grammar(const char *abnf, const char *start_rule, size_t min_len,
                                 size_t max_len);
/* The same as a list of uint8_t, where each of the grammar's values is one byte. */
QN_API_ const qn_gen *qn_grammar_bytes(const char *abnf, const char *start_rule, size_t min_len,
                                       size_t max_len);

/* A grammar in which one rule is whatever a generator of `char *` gives. The rule may be in prose,
 * or not be defined at all. */
QN_API_ const qn_gen *qn_with_rule(const qn_gen *grammar, const char *rule, const qn_gen *text);

/* Texts of the language, and texts that are an edit or two away from one. */
QN_API_ const qn_gen *qn_with_near_misses(const qn_gen *language);

QN_END_DECLS_

#endif
