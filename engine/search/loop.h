/* The inside of a search, shared by its loop, its labels, its features and its handling of noise.
 */
#ifndef QN_SEARCH_LOOP_H
#define QN_SEARCH_LOOP_H

#include "mutate/mutator.h"
#include "search/explore.h"
#include "search/pool.h"
#include "search/schedule.h"
#include "search/starts.h"

typedef struct qn_loop qn_loop;

/* The search for one label, or the one for all the other features, with its own instance of the
 * strategy. */
struct qn_search {
    qn_loop *loop;
    char *label; /* NULL until a case gives a target, which the first of these then takes */
    uint64_t id;
    bool minimized;
    const qn_case *best;
    bool has_news;  /* `best` was found in another label's turn */
    bool is_enough; /* `best` has reached stop_at */
    uint64_t steps;

    /* Both are NULL until its first turn. */
    void *state;
    qn_mutator *mutator;

    /* As the strategy last told them. The case is only compared, since it may be gone. */
    const qn_case *current;
    double current_score;

    bool is_noisy;
    uint64_t records;
    uint64_t next_probe;  /* the step from which a record is replayed, to see if it differs */
    uint32_t since_check; /* steps since a parent was measured again */
};

/* The features that are not objectives share one search. In each turn it visits one of them, and
 * starts from that one's best case. */
typedef struct qn_feature_search {
    qn_search *search; /* NULL until a case gives such a feature */
    qn_schedule_of_visits schedule;
    size_t trim_at_bytes; /* of the archive */
    double top_score;     /* of any feature */
    uint64_t record_step; /* the last that set a record for any */

    /* In this turn, the strategy sees a score of the visited feature as floor + score / unit. */
    size_t visited;
    double floor;
    double unit;
} qn_feature_search;

/* What brings discarded cases back within their assumptions. */
typedef struct qn_repairer {
    qn_mutator *mutator; /* NULL until it is needed */
    double failing;      /* the share of the latest repairs that came to nothing */
} qn_repairer;

struct qn_loop {
    qn_starts starts;
    const qn_plan *plan;
    qn_executor *executor;
    qn_findings *findings;
    bool has_ended;
    double started_ms;
    double elapsed_ms;

    QN_VEC(qn_search *) labels;
    qn_index label_places;
    size_t open_labels; /* that have not reached stop_at */
    size_t noisy_labels;
    qn_feature_search features;
    qn_repairer repairer;
    qn_mutator *front_mutator; /* NULL until the front has had a turn */
    bool is_front_noisy;
    uint64_t random_cases; /* so far */

    qn_case_pool pool;
    qn_edit edit; /* has the proposal, and the random numbers */
    qn_tree own_workspace;
    qn_input input;
    bool has_proposed;
    const qn_case *parent; /* of the proposal, if it has one */
    bool is_mutation;
    qn_outcome outcome;
    qn_outcome replayed; /* of the latest replay */
    qn_tree replay_record;
    qn_text trace_row;
    QN_VEC(qn_step_taken) replays; /* that the history has yet to get */
};

/* loop.c */

/* Runs the property once, as one step. */
void qn_loop_execute(qn_loop *loop, const qn_input *input, qn_tree *record, qn_outcome *outcome);

bool qn_loop_can_step(qn_loop *loop);
/* Runs the loop's input as a step, with no rating. The caller holds the case. */
qn_case *qn_loop_run(qn_loop *loop);
/* The same in no label's turn, and offers the case to them all. Returns whether the front took it.
 */
bool qn_loop_test_aside(qn_loop *loop, const char *what);
/* A mutator with the plan's weights. */
qn_mutator *qn_loop_new_mutator(const qn_loop *loop);
/* Adds a step that no strategy sees to the history. */
void qn_loop_note_step(qn_loop *loop, const qn_case *tested, const char *what);
void qn_loop_refuse(qn_loop *loop, const char *format, ...) QN_PRINTF_(2, 3);

/* For the user's known inputs: whether the search can take another, which no budget, time limit or
 * level prevents; and the step that runs one once it is proposed. `record`, unless it is NULL, gets
 * what that drew. */
bool qn_loop_may_start(qn_search *turn);
void qn_loop_test_start(qn_search *turn, qn_tree *record);

static inline uint64_t qn_steps_left(const qn_loop *loop) {
    return loop->plan->budget - QN_MIN(loop->findings->tally.cases, loop->plan->budget);
}

/* labels.c */

qn_search *qn_label_add(qn_loop *loop);
/* A search that has no label yet: the first, or else a new one. */
qn_search *qn_label_claim(qn_loop *loop, const char *name, uint64_t id);
/* The label of a target in the loop's outcome. NULL, and the search has ended, on a misuse. */
qn_search *qn_label_for(qn_loop *loop, const qn_target *target);
/* Makes a case the label's best if it is. */
void qn_label_offer(qn_search *label, const qn_case *tested);
/* Puts each label's best case in the archive, and frees the labels. */
void qn_labels_finish(qn_loop *loop);

/* features.c */

/* Offers a case to each feature in the loop's outcome, and scores it if this is their turn. `turn`
 * may be NULL. */
void qn_features_rate(qn_loop *loop, qn_search *turn, qn_case *tested);
/* Picks the feature for their next turn. */
void qn_features_visit(qn_loop *loop);
/* Puts a step of their search in the features' own scores, for people. */
void qn_features_explain(const qn_loop *loop, qn_step_taken *taken);

/* repair.c */

/* Takes over a case that has just been discarded with a shortfall, and gives it or a near one back.
 * The loop's outcome is then that of the case that it gives, if that is valid. */
qn_case *qn_repair(qn_loop *loop, qn_case *discarded);

/* trade_offs.c */

/* Offers the case that has just run to the front. Returns whether that took it. */
bool qn_offer_to_front(qn_loop *loop, const qn_case *tested);
/* Some steps from the front's points. */
void qn_take_front_turn(qn_loop *loop);

/* samples.c */

/* So many more random cases, which grow in size over each `ramp` of them. */
void qn_test_random_cases(qn_loop *loop, uint64_t count, uint64_t ramp);

void qn_test_samples(qn_search *turn);

/* noise.c */

/* Measures a case again, as far as is needed to trust that it beats `rival`, which may be NULL. */
void qn_noise_confirm(qn_search *label, qn_case *tested, const qn_case *rival);
/* Measures a case again if its scores would move the front, and corrects those. Returns whether
 * they can be trusted. */
bool qn_noise_confirm_point(qn_loop *loop, const qn_case *tested, double scores[QN_MOST_AXES]);
/* Now and then measures a parent again, so that one lucky value cannot hold a search back. */
void qn_noise_refresh(qn_search *label, const qn_case *parent);
/* The steps to keep for qn_noise_settle. */
uint64_t qn_noise_reserve(const qn_loop *loop);
/* Measures the noisy labels' best cases afresh. */
void qn_noise_settle(qn_loop *loop);
/* The standard deviation of a case's samples. */
double qn_noise_spread(const qn_case *measured);

/* A lucky sample can end all records, so a probe for noise that is this late takes any case. */
static inline bool qn_is_probe_late(const qn_search *label) {
    enum {
        LATE_STEPS = 1000
    };
    return label->loop->findings->tally.cases >= label->next_probe + LATE_STEPS;
}

#endif
