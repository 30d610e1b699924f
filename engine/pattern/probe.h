/* The stage by which a search explores patterns. Each of its cases is a pattern, of which it runs a
 * few small members. It gives the features that are worth going on from, and the costs that seem to
 * grow too fast, for someone else to confirm. */
#ifndef QN_PATTERN_PROBE_H
#define QN_PATTERN_PROBE_H

#include "pattern/measure.h"

/* Which items a pattern repeats, roughly. */
typedef struct qn_signature {
    uint64_t label;
    uint64_t bits[4];
} qn_signature;

qn_signature qn_signature_of(const qn_space *space, const qn_tree *pattern, uint64_t label);

/* What has been looked into, and need not be suspected again. All zeros is empty. */
typedef struct qn_known {
    qn_index blocks;
    QN_VEC(qn_signature) signatures; /* each stands for all that repeat at least those items */
} qn_known;

bool qn_knows_signature(const qn_known *known, qn_signature signature);
bool qn_knows_row(const qn_known *known, const qn_measurement *measured, const qn_cost_row *row);
void qn_known_release(qn_known *known);

typedef struct qn_probe {
    qn_stage stage;
    qn_work_meter meter;
    qn_measurement measurement;
    qn_growth bound;
    const qn_known *known;

    qn_index doubts;      /* for each cost, how often it was steep at first and then was not */
    qn_index bests;       /* the bits of the best noisy score of each trait */
    qn_index suspicions;  /* how often each suspect was given */
    qn_index usual_costs; /* of screened members, by label */
    double deep_work;     /* on members that are larger than usual */
} qn_probe;

void qn_probe_init(qn_probe *probe, const qn_space *space, qn_cost_model model, qn_growth bound,
                   const qn_known *known);
void qn_probe_release(qn_probe *probe);

#endif
