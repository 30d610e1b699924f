/* What the parser of qn_arbitrary shares with the names that it knows. */
#ifndef QN_GEN_EXPRESSION_H
#define QN_GEN_EXPRESSION_H

#include <quench/registry.h>

/* catalog.c. The list ends with NULL. */
const char *const *qn_generator_names(void);
qn_constructor *qn_find_constructor(const char *name);

typedef enum qn_argument_kind {
    QN_ARGUMENT_GEN,
    QN_ARGUMENT_INTEGER,
    QN_ARGUMENT_REAL,
    QN_ARGUMENT_TEXT,
    QN_ARGUMENT_BOOL
} qn_argument_kind;

/* expression.c. The kind of the next argument, or QN_ARGUMENT_GEN if there is none. */
qn_argument_kind qn_next_argument_kind(const qn_arguments *arguments);
bool qn_take_bool(qn_arguments *arguments);

#endif
