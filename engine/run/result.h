/* All that a run of one property came to. Every report is made from this alone, whether it was made
 * here, came from a job, or was read from JSON. */
#ifndef QN_RUN_RESULT_H
#define QN_RUN_RESULT_H

#include "run/figures.h"
#include "search/findings.h"
#include "shrink/shrink.h"

#include <quench/run.h>

/* A case that a report shows. */
typedef struct qn_reported_case {
    bool is_set;
    qn_tree tree;
    uint64_t size;
    qn_printed printed;
    qn_text path;        /* where it is saved; empty if it is not */
    qn_text explanation; /* of a failure: lines on what matters in it */
    uint64_t shrinks;
    uint64_t shrink_runs;
    uint64_t runs_to_last_shrink;
    qn_shrink_ending shrink_ending;
} qn_reported_case;

/* A failure besides the one that gave a result its verdict. */
typedef struct qn_failure {
    qn_verdict verdict;
    qn_reported_case reported;
} qn_failure;

typedef struct qn_target_result {
    qn_record record;      /* as the archive has it, but for what simplifying has gained */
    qn_reported_case best; /* not set if the property failed */
} qn_target_result;

typedef QN_VEC(qn_target_result) qn_target_results;

/* Settles an archive, and lists its targets. They hold none of its cases, and have none yet. */
void qn_list_targets(qn_archive *archive, qn_target_results *targets);
void qn_targets_release(qn_target_results *targets);

/* A point of the Pareto front. */
typedef struct qn_trade_off {
    qn_numbers utilities; /* one for each of the result's axes */
    uint64_t step;
    qn_reported_case reported;
} qn_trade_off;

/* One exploration of a shard, without its cases, for `merge`. */
typedef struct qn_part {
    uint64_t index;
    bool ends; /* its trial */
    qn_tally tally;
    qn_class_counts classes;
    qn_target_results targets;
    QN_VEC(uint64_t) blocks; /* that it reached */
} qn_part;

typedef QN_VEC(qn_part) qn_parts;

struct qn_result {
    qn_text name;
    size_t head_len; /* of the name, if the rest is a slash and a description; otherwise 0 */
    qn_status status;
    bool has_failed_as_expected;
    uint64_t seed;
    qn_text strategy; /* empty for random cases */
    uint64_t searches;
    uint64_t max_size;
    qn_findings findings; /* of all its explorations */
    bool is_replay;       /* of one case, which is `final` */

    /* Why it did not pass, or where it found what it looked for. Its place is the property's own if
     * no other is known. */
    qn_verdict verdict;
    qn_reported_case final; /* the case that gave the verdict */
    QN_VEC(qn_failure) other_failures;
    qn_target_results targets;
    QN_VEC(qn_axis) axes;
    QN_VEC(qn_trade_off) trade_offs; /* the best on the first axis first */
    double random_best; /* the first target's score in as many random cases; NaN if none were run */
    uint64_t blocks_reached; /* if they were a target */
    QN_VEC(qn_course) courses;
    qn_growth_figures *growth;         /* or NULL; `final` is then the witness */
    qn_comparison_figures *comparison; /* or NULL */
    qn_bench_figures *bench;           /* or NULL; it is of the first target */
    qn_tuning_figures *tuning;         /* or NULL; the result then has only a name besides */
    qn_text output;                    /* what the final case wrote, in a worker */
    QN_VEC(qn_text) attachments;       /* their paths */

    /* Commands, or empty: for the case that was saved, and for the whole run. */
    qn_text replay;
    qn_text rerun;

    /* In a shard. */
    uint64_t position; /* among all the properties that were selected */
    qn_parts parts;

    /* For qn_run's accessors. */
    qn_text values;
    qn_text report;
};

/* The final case, or else the first target's best. */
const qn_reported_case *qn_main_case(const qn_result *result);

/* Whether it passed, and not by failing as it was expected to. */
static inline bool qn_has_held(const qn_result *result) {
    return result->status == QN_PASSED && !result->has_failed_as_expected;
}

/* Moves into a result the failures and the families that only another of its property has. */
void qn_result_absorb(qn_result *result, qn_result *other);

/* Makes its trade-offs the best of its own and another's. */
void qn_result_absorb_trade_offs(qn_result *result, qn_result *other);

void qn_parts_release(qn_parts *parts);

/* The results of one run of the test program. All zeros is empty. */
typedef struct qn_results {
    QN_VEC(qn_result *) list;
    uint64_t shard_index; /* from 1 */
    uint64_t shard_count; /* 0 if the run is whole */
    uint64_t shard_work;  /* a hash of all the work that was dealt to the shards; 0 if unknown */
    qn_text remarks;      /* lines that are about no one property */
} qn_results;

/* The position of a result that stands for something else than a property that was dealt. */
#define QN_NO_POSITION UINT32_MAX

/* Adds a result for what went wrong outside a property's cases, so that every report has it. `name`
 * is that of the property, the file or the program. */
qn_result *qn_results_add(qn_results *results, const char *name, qn_status status,
                          const char *message);

void qn_results_release(qn_results *results);

/* How many results have a status. */
size_t qn_results_with(const qn_results *results, qn_status status);

#endif
