/* The generator of qn_with_description, and how a case asks it for one description. */
#ifndef QN_DESCRIBE_DESCRIBED_H
#define QN_DESCRIBE_DESCRIBED_H

#include "describe/formula.h"
#include "gen/gen.h"

#include <quench/describe.h>

typedef struct qn_described {
    qn_gen gen;
    const qn_gen *plain;
    const qn_gen *attributes;
    qn_describe_fn *describe;
    const char *rules;
    qn_generator_for_fn *generator_for;
    void *user;
} qn_described;

/* NULL for a generator of another kind. */
const qn_described *qn_as_described(const qn_gen *gen);

/* The message of a find that a generator for its description made. */
#define QN_WAS_MADE "it was made"

typedef struct qn_wanted_description {
    const qn_described *from;
    const qn_attributes *attributes;
    const qn_trait *traits;
    /* The case then ends at that draw: as found, or with targets that lead to the description. */
    bool is_seeking;
} qn_wanted_description;

/* Where a case has the description that it wants. It is NULL at first, and once that is drawn. */
const qn_wanted_description **qn_wanted_by(qn_running *run);

/* These are for a running case, and what they return lives as long as it does. */

const qn_trait *qn_traits_of_value(qn_running *run, const qn_wanted_description *wanted,
                                   const void *value);
/* The user's generator for the description, or NULL. */
const qn_gen *qn_generator_for_wanted(qn_running *run, const qn_wanted_description *wanted);

#endif
