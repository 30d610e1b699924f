/* All that one case tells the search: its verdict, its targets, its features and its classes. */
#ifndef QN_FEEDBACK_OUTCOME_H
#define QN_FEEDBACK_OUTCOME_H

#include "base/hash.h"
#include "feedback/feature.h"
#include "feedback/verdict.h"

/* The score that a case gave one of the user's objectives. */
typedef struct qn_target {
    uint64_t id;    /* the hash of the label */
    double score;   /* the utility, negated if it is minimized; may be NaN */
    uint32_t label; /* where it begins in the outcome's `labels` */
    bool minimized;
} qn_target;

/* What qn_label or qn_cover said of a case, or a command of its machine. */
typedef struct qn_class {
    uint64_t id;
    double required; /* in percent */
    uint64_t count;  /* 0 or 1; for a command, its calls */
    uint32_t label;  /* as a target's */
    bool is_command;
} qn_class;

/* What a case gives as features of QN_FEATURE_BLOCK_COUNT, whatever the property asks for. */
typedef enum qn_profiling {
    QN_PROFILE_NOTHING,
    QN_PROFILE_COUNTS,  /* the runs of each block, and the bytes that each call of libc goes over */
    QN_PROFILE_WEIGHTS, /* the same, but those bytes count as little as they do in the total */
    QN_PROFILE_TIME,    /* nothing, and a subject that counts slowly need not count at all */
    QN_PROFILE_SAMPLES  /* how often a timer finds the code at each place */
} qn_profiling;

enum {
    QN_FEATURE_GUESSES = 256,
    /* Of those that qn_give_feature takes from one case, and of the states that a search keeps. */
    QN_MOST_STATES = 1 << 20
};

/* How many places a case had for what is drawn ahead of them. */
typedef struct qn_chances {
    uint32_t allocations;   /* the most that could have failed, for one qn_fail_allocations */
    uint32_t switch_points; /* the most of any one scheduled thread */
    uint32_t threads;
} qn_chances;

/* All zeros is ready for use. */
typedef struct qn_outcome {
    QN_VEC(qn_target) targets;   /* each at most once */
    QN_VEC(qn_feature) features; /* seldom twice; none of them is an objective */
    QN_VEC(qn_class) classes;    /* each at most once */
    qn_text labels;
    uint64_t size;          /* that the case ran with */
    double blocks;          /* in all; libc's bytes count a little */
    double metered_blocks;  /* as the last meter read them */
    double metered_ns;      /* of a timed case: the CPU time of all its threads and children */
    uint64_t traced_caller; /* the call that the traced block's function returns to, or 0 */
    bool has_counters;      /* it ran in a program with 8-bit counters */
    bool has_run_program;
    /* Of a subject that tells its costs, in nominal nanoseconds; otherwise 0. */
    double work_per_block;
    double overhead;
    const struct qn_comparisons *comparisons; /* so far; NULL if it ran in another process */
    double work;                              /* in nominal nanoseconds; set only by a stage */
    bool has_read_size;
    bool has_no_candidate; /* said a user's shrinker */
    uint32_t starts;       /* the most values that a qn_starting_from of this case had */
    uint64_t start_sites;  /* a bit for each of those generators, by a hash */
    qn_chances chances;
    qn_verdict verdict;
    /* By how much the assumption that discarded it was missed, or 0 if that is not known; and how
     * many with a distance had held before. */
    double shortfall;
    uint32_t assumptions;
    uint32_t feature_places[QN_FEATURE_GUESSES]; /* guesses, for qn_give_feature */
    qn_index target_places;                      /* guesses at where each label is in `targets` */
} qn_outcome;

/* Empty for the plain target. */
static inline const char *qn_label_of(const qn_outcome *outcome, const qn_target *target) {
    return target->id != QN_PLAIN_TARGET ? outcome->labels.items + target->label : "";
}

/* `label` may be NULL. */
static inline uint64_t qn_target_id(const char *label) {
    return label != NULL && label[0] != '\0' ? qn_hash_string(label) : QN_PLAIN_TARGET;
}

/* Where a target is in `targets`; past the end if the case has not given it yet. */
static inline size_t qn_place_of_target(qn_outcome *outcome, uint64_t id) {
    const size_t given = outcome->targets.len;
    if (given == 0 || outcome->targets.items[0].id == id) {
        return 0;
    }
    size_t *place = qn_index_at(&outcome->target_places, id);
    if (*place >= given || outcome->targets.items[*place].id != id) {
        *place = given;
    }
    return *place;
}

/* Adds a target that the case has not given yet. */
static inline void qn_add_target(qn_outcome *outcome, uint64_t id, const char *label, double score,
                                 bool minimized) {
    *QN_PUSH(&outcome->targets) = (qn_target){
        .id = id, .score = score, .label = (uint32_t)outcome->labels.len, .minimized = minimized};
    if (id != QN_PLAIN_TARGET) {
        qn_text_add_bytes(&outcome->labels, label, strlen(label) + 1);
    }
}

/* For a feature that a case may give many times. The best score counts. */
void qn_give_feature(qn_outcome *outcome, qn_feature feature);

/* Notes whether the case is in a class, of which `required` percent of all cases must be. */
void qn_add_class(qn_outcome *outcome, const char *label, bool is_met, double required);
/* Adds the class of a machine's command, with a count of 0. */
void qn_add_command_class(qn_outcome *outcome, const char *name);

static inline bool qn_guides_search(const qn_outcome *outcome) {
    return outcome->targets.len + outcome->features.len > 0;
}

/* The score that a case gave a target or a feature: -INFINITY for none, or for NaN. */
double qn_outcome_score(const qn_outcome *outcome, uint64_t id);
void qn_outcome_release(qn_outcome *outcome);

#endif
