/* The figures of the studies, as lines of a report. */
#ifndef QN_REPORT_FIGURES_H
#define QN_REPORT_FIGURES_H

#include "run/result.h"

/* Such as "parse at a.c:7, from read, main". */
void qn_text_add_cause(qn_text *text, const qn_text *place, const qn_texts *callers);
/* How slow a family is, and by what measure, such as "1 s at 48 KB; by blocks". */
void qn_text_add_family_harm(qn_text *text, const qn_slow_family *family);
/* The same, and then its cause. */
void qn_text_add_family_facts(qn_text *text, const qn_slow_family *family);

typedef struct qn_pile_name {
    const char *key; /* in JSON */
    const char *words;
} qn_pile_name;

extern const qn_pile_name qn_pile_names[QN_PILES];

/* Nothing for a family that is not accepted. */
void qn_text_add_acceptance(qn_text *text, const qn_slow_family *family);

bool qn_has_ladder(const qn_result *result);
void qn_text_add_ladder(qn_text *text, const qn_result *result);

/* These add nothing for a result with no such figures. */
void qn_text_add_families(qn_text *text, const qn_result *result, const char *indent);
/* changes.c. `cost` is its name. */
void qn_text_add_change_costs(qn_text *text, const qn_change *change, const char *cost);
void qn_text_add_change(qn_text *text, const qn_change *change, const char *cost,
                        const char *indent);
void qn_text_add_changes(qn_text *text, const qn_result *result, const char *indent);
void qn_text_add_bench(qn_text *text, const qn_result *result);
void qn_text_add_tuning(qn_text *text, const qn_result *result);

#endif
