/* A property's life: its settings, one or more explorations, and the conclusion. */
#ifndef QN_RUN_TRIAL_H
#define QN_RUN_TRIAL_H

#include "config/settings.h"
#include "exec/runner.h"
#include "run/property.h"
#include "run/result.h"

typedef struct qn_trial {
    const qn_property *property;
    qn_settings settings;
    qn_corpus corpus;
    qn_text error; /* why the settings are not valid */
    bool is_search;
    bool is_guided;
    qn_notices *notices;
    uint64_t random_cases; /* that its searches begin with */

    /* What the caller may change after qn_trial_init. */
    bool is_isolated; /* as its settings say; otherwise not at all */
    bool owns_process;
    const char *folder;   /* that its cases work in; NULL for the program's */
    bool expects_failure; /* of an assertion, which is then not saved */
    bool is_verbose;
    qn_progress_callback *on_progress; /* may be NULL */
    bool keeps_history;                /* its result gets the histories of its searches */
    int trace;                         /* a descriptor for their steps, or 0 */
    const char *store;                 /* NULL for none */
    /* Its search goes on from the saved cases. Saved findings are checked in any event. */
    bool reads_store;
    /* A shard makes only every so many of the explorations. */
    uint64_t first_index;
    uint64_t index_stride;
    size_t jobs; /* that its study may have at once */
    /* A valid case among few. Searches start from it, and need no target. May be NULL. */
    const qn_tree *known_case;
    /* If set, it makes a sample's case, in place of a search for a draw that can take it. */
    void (*make_sample_case)(const struct qn_trial *trial, const char *path, const qn_text *bytes,
                             qn_tree *proposal);
    bool tries_empty_sample; /* besides those of the corpus */
    bool has_checked_samples;
    /* Makes one exploration, and merges what it finds. It is qn_trial_search at first. */
    void (*search)(const struct qn_trial *trial, const qn_plan *plan, qn_findings *findings);
    /* If set, it makes the whole result, and there are no explorations. */
    qn_result *(*study)(const struct qn_trial *trial);
    const void *study_context;
} qn_trial;

void qn_trial_init(qn_trial *trial, const qn_property *property, const qn_overrides *overrides);
void qn_trial_release(qn_trial *trial);

static inline uint64_t qn_trial_count(const qn_trial *trial, qn_option_id option) {
    return trial->settings.of[option].count;
}

static inline bool qn_is_expected(const qn_trial *trial, const qn_verdict *failure) {
    return trial->expects_failure && qn_is_survived(failure->cause);
}

qn_setup qn_trial_setup(const qn_trial *trial);
qn_plan qn_trial_plan(const qn_trial *trial, uint64_t index);

/* How many explorations there are to make, if none ends the trial early. They are independent. */
uint64_t qn_trial_explorations(const qn_trial *trial);

/* The index that seeds the trial's nth exploration, from 0. */
static inline uint64_t qn_trial_index(const qn_trial *trial, uint64_t nth) {
    return trial->first_index + nth * trial->index_stride;
}

/* exploration.c */
void qn_trial_explore(const qn_trial *trial, uint64_t nth, qn_findings *findings);
/* It saves the best cases as it goes, and with `sync_ms` takes up those of others. */
void qn_trial_search(const qn_trial *trial, const qn_plan *plan, qn_findings *findings);

/* Whether an exploration makes those after it needless. */
static inline bool qn_ends_trial(const qn_findings *findings) {
    return findings->ending != QN_ENDED_BY_BUDGET && findings->ending != QN_ENDED_BY_TIME;
}

/* Takes the merged findings of `explorations` over, and shrinks and shows their cases:
 * conclusion.c. */
qn_result *qn_trial_conclude(const qn_trial *trial, qn_findings *findings, uint64_t explorations);

/* The same, or else the trial's study. */
qn_result *qn_trial_finish(const qn_trial *trial, qn_findings *findings, uint64_t explorations);

/* All of the above, in order. */
qn_result *qn_trial_run(qn_trial *trial);

#endif
