/* Which descriptions a formula allows, by PicoSAT. */
#ifndef QN_DESCRIBE_SOLVER_H
#define QN_DESCRIBE_SOLVER_H

#include "describe/formula.h"

/* Descriptions, one after another. All zeros is empty. */
typedef struct qn_descriptions {
    QN_VEC(qn_trait) traits;
    size_t count;
} qn_descriptions;

static inline const qn_trait *qn_description_at(const qn_descriptions *all, size_t index) {
    return all->traits.items + index * (all->traits.len / all->count);
}

/* Adds the first `most` of them, in the order of the attributes and their values. */
void qn_enumerate(const qn_attributes *attributes, const qn_formula *formula, size_t most,
                  qn_descriptions *found);

/* Adds a few that have among them every pair of values that any has. */
void qn_cover_pairs(const qn_attributes *attributes, const qn_formula *formula,
                    qn_descriptions *found);

/* For a formula that allows none: adds rules that conflict, none of which can be spared. */
void qn_text_add_conflict(qn_text *text, const qn_attributes *attributes,
                          const qn_formula *formula);

#endif
