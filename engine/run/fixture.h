/* A property's set_up and tear_down. They run in this process, so that workers start from their
 * state, and as a case does, so that they can assert. */
#ifndef QN_RUN_FIXTURE_H
#define QN_RUN_FIXTURE_H

#include "run/trial.h"

typedef struct qn_fixture {
    const qn_options *options;
    void (*step)(void);
    qn_runner set_up; /* keeps what that allocated */
    bool is_set_up;
    char *folder; /* the working one that set_up chose, or NULL */
} qn_fixture;

static inline bool qn_has_fixture(const qn_property *property) {
    return property->options.set_up != NULL || property->options.tear_down != NULL;
}

/* For some trials of one property, each of which gets the error if set_up fails. It does nothing
 * for a property with no fixture. */
void qn_fixture_begin(qn_fixture *fixture, qn_trial *trials, size_t count);
/* Returns false, and adds the cause to `error`, if tear_down fails. */
bool qn_fixture_end(qn_fixture *fixture, qn_text *error);

#endif
