/* A long text as people can take it in: its repeats as patterns, and the rest cut short. */
#ifndef QN_CASE_EXCERPT_H
#define QN_CASE_EXCERPT_H

#include "base/text.h"

/* Adds such as `"[" * 500 + "x"`. `gap` comes after each plus sign. Returns whether it left nothing
 * out. */
bool qn_text_add_excerpt(qn_text *text, const char *bytes, size_t len, const char *gap);

#endif
