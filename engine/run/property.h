/* The properties that the program has declared. */
#ifndef QN_RUN_PROPERTY_H
#define QN_RUN_PROPERTY_H

#include "case/running.h"

typedef struct qn_property {
    qn_property_kind_ kind;
    const char *name;
    const char *file; /* NULL for one that is given to qn_run */
    int line;
    qn_body body;
    qn_options options;
    const char *head_name; /* of the QN_FORALL_DESCRIBED that it is a part of, or NULL */
    const char *mistake;   /* why it cannot run, or NULL */
} qn_property;

/* Whether it is random cases until its body gives a target, and then a search. */
static inline bool qn_is_inferred(const qn_property *property) {
    return property->kind == QN_KIND_INFERRED_ || property->kind == QN_KIND_DESCRIBED_;
}

/* Options as a program gave them, which may have been built when there were fewer. */
qn_options qn_options_from(const qn_options *options, size_t size);

void qn_declare_property(qn_property property);
/* In the order of their files' names, and of their lines. */
const qn_property *qn_declared_properties(size_t *count);

#endif
