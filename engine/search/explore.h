/* Exploring a property: by random cases, or by a search. */
#ifndef QN_SEARCH_EXPLORE_H
#define QN_SEARCH_EXPLORE_H

#include "archive/journal.h"
#include "mutate/corpus.h"
#include "search/findings.h"

#include <quench/options.h>
#include <quench/strategy.h>

/* The value of one of a strategy's keys. */
typedef struct qn_key_value {
    const char *key;
    double number;
    const char *name; /* NULL for a number */
} qn_key_value;

#define QN_UNLIMITED UINT64_MAX

enum {
    /* Random cases start small again after this many, so that a run that is cut short has seen all
     * sizes. */
    QN_LONGEST_RAMP = 1000
};

struct qn_plan;

/* A loop of its own, in place of random cases or a strategy's search. */
typedef struct qn_explorer {
    void (*explore)(struct qn_explorer *self, const struct qn_plan *plan, qn_executor *executor,
                    qn_findings *findings);
} qn_explorer;

typedef struct qn_plan {
    uint64_t seed;
    uint64_t budget; /* tests or steps, or QN_UNLIMITED */
    uint64_t max_size;
    uint64_t time_limit_ms; /* or QN_UNLIMITED */
    double max_work;        /* of a search whose stage counts it*/
    bool uses_starts;       /* of qn_starting_from, and the corpus */

    qn_explorer *explorer; /* may be NULL */

    /* For random cases. */
    bool ends_on_target;
    uint64_t budget_with_threads; /* if that is greater, once a case has scheduled any */

    /* For a search. */
    const qn_strategy *strategy; /* NULL for random cases */
    qn_level stop_at;
    bool is_guided;        /* its cases give features unasked */
    uint64_t random_cases; /* of growing size, to begin with; it then mixes in more */
    bool seeks_front;      /* of its targets */
    uint64_t
        enough_cases; /* if not 0, it ends after so many valid ones, unless they give a target */
    const qn_corpus *corpus;    /* may be NULL */
    qn_stage *stage;            /* that the search gives its cases to; may be NULL */
    const qn_tree *known_cases; /* to try first */
    size_t known_case_count;
    const qn_key_value *keys;
    size_t key_count;
    const qn_key_value *move_weights; /* by the moves' names; 1 leaves a move as it is */
    size_t move_weight_count;
    qn_tree *workspace;    /* where proposals are made; may be NULL */
    qn_journal *journal;   /* that gets each record; may be NULL */
    bool keeps_history;    /* the findings get its history */
    const qn_trace *trace; /* only if it keeps a history; may be NULL */
} qn_plan;

/* The input of a random case: the `nth` of a run, from 0, with `reach` of the greatest size. */
qn_input qn_random_input(const qn_plan *plan, uint64_t nth, double reach);

/* Known inputs all run, whatever the limits. They count as cases, but take at most half of a
 * budget. This gives the budget once they have run, which was after `before` other cases. */
uint64_t qn_budget_after_known_inputs(const qn_plan *plan, bool has_starts, uint64_t before,
                                      qn_findings *findings);

/* These fill `findings`, which must be empty. */

/* Runs cases of growing size until `budget` of them have passed, or too many were discarded. */
void qn_explore_at_random(const qn_plan *plan, qn_executor *executor, qn_findings *findings);
void qn_explore_by_search(const qn_plan *plan, qn_executor *executor, qn_findings *findings);

static inline void qn_explore(const qn_plan *plan, qn_executor *executor, qn_findings *findings) {
    if (plan->stage != NULL) {
        plan->stage->inner = executor;
        executor = &plan->stage->executor;
    }
    if (plan->explorer != NULL) {
        plan->explorer->explore(plan->explorer, plan, executor, findings);
    } else {
        (plan->strategy != NULL ? qn_explore_by_search : qn_explore_at_random)(plan, executor,
                                                                               findings);
    }
}

#endif
