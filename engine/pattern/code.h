/* An input as source code that builds it, for a test that needs no Quench. */
#ifndef QN_PATTERN_CODE_H
#define QN_PATTERN_CODE_H

#include "pattern/pattern.h"

typedef enum qn_code_language {
    QN_IN_C,
    QN_IN_PYTHON
} qn_code_language;

/* In that order, and then NULL. */
extern const char *const qn_code_language_names[];

void qn_text_add_code_of_bytes(qn_text *text, qn_code_language language, const char *bytes,
                               size_t len);
/* For a pattern of one text. It is a function of n, and names this one. */
void qn_text_add_code_of_pattern(qn_text *text, qn_code_language language, const qn_space *space,
                                 const qn_tree *pattern, uint64_t n);

#endif
