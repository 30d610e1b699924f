/* Names as people type them: in any case, and with a hyphen or a space for an underscore. A list of
 * names ends with NULL. */
#ifndef QN_BASE_NAMES_H
#define QN_BASE_NAMES_H

#include "base/text.h"

bool qn_same_name(const char *a, const char *b);

/* The place of a name in a list, or of the list's NULL. */
size_t qn_name_place(const char *const *names, const char *name);

/* The name that a misspelt one was likely meant to be, or NULL. */
const char *qn_closest_name(const char *const *names, const char *wrong);

/* Whether a word is the name but for one slip: a character too many, too few or wrong, or two
 * swapped. This is for refusing a word that may also be another name, so it is narrow: a slip in a
 * number or in a word of one letter, as from crc_32 to crc_33 or from sort_a to sort_b, is none. */
bool qn_is_misspelling(const char *word, const char *name);

/* Adds "a, b or c". */
void qn_text_add_choices(qn_text *text, const char *const *names);

/* For a name that is not in the list. Adds "did you mean steps?" if one is close, and otherwise
 * "expected a, b or c". */
void qn_text_add_suggestion(qn_text *text, const char *const *names, const char *wrong);

#endif
