/* A QN_FORALL_DESCRIBED as a family of ordinary properties: NAME/self_test, and NAME/DESCRIPTION
 * for each description. Filters, jobs, shards, the store and the reports then need to know little
 * of descriptions. */
#ifndef QN_DESCRIPTIONS_PARTS_H
#define QN_DESCRIPTIONS_PARTS_H

#include "describe/described.h"
#include "describe/solver.h"
#include "run/trial.h"

typedef struct qn_relative {
    qn_property property;
    const struct qn_described_parts *family;
    qn_wanted_description wanted;
    bool must_fail;
} qn_relative;

typedef struct qn_described_parts {
    const qn_property *head;
    const qn_described *described;
    qn_attributes attributes;
    qn_formula rules;
    qn_descriptions descriptions;
    bool has_all_descriptions;     /* and not only enough for every pair */
    const qn_gen *names;           /* an enum of them */
    QN_VEC(qn_relative) relatives; /* on a mistake, only the head, which has that */
    qn_arena arena;
    struct qn_described_parts *next;
} qn_described_parts;

/* `*kept` is a list that owns the family. */
const qn_described_parts *qn_family_for(const qn_property *head, const qn_overrides *overrides,
                                        qn_described_parts **kept);
void qn_described_parts_release(qn_described_parts *kept);

/* The study of a property that has a description: description.c. */
qn_result *qn_study_description(const qn_trial *trial);
/* Whether a saved case draws a value that has a trial's description. It runs only up to that draw.
 */
bool qn_has_description(const qn_trial *trial, const qn_tree *tree, uint64_t size);
/* Their bodies, whose `user` is a qn_relative. */
void qn_run_described(void *relative);
void qn_run_self_test(void *relative);

#endif
