/* All that a run of one property came to, for the reports to show. */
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
    qn_text path; /* where it is saved; empty if it is not */
    uint64_t shrinks;
    uint64_t shrink_runs;
    uint64_t runs_to_last_shrink;
    qn_shrink_ending shrink_ending;
} qn_reported_case;

typedef struct qn_target_result {
    qn_record record;      /* as the archive has it, but for what simplifying has gained */
    qn_reported_case best; /* not set if the property failed */
} qn_target_result;

typedef QN_VEC(qn_target_result) qn_target_results;

/* Settles an archive, and lists its targets. They hold none of its cases, and have none yet. */
void qn_list_targets(qn_archive *archive, qn_target_results *targets);
void qn_targets_release(qn_target_results *targets);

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
    qn_target_results targets;
    uint64_t blocks_reached;     /* if they were a target */
    qn_growth_figures *growth;   /* or NULL; `final` is then the witness */
    qn_bench_figures *bench;     /* or NULL; it is of the first target */
    qn_text output;              /* what the final case wrote, in a worker */
    QN_VEC(qn_text) attachments; /* their paths */

    /* Commands, or empty: for the case that was saved, and for the whole run. */
    qn_text replay;
    qn_text rerun;

    /* For qn_run's accessors. */
    qn_text values;
    qn_text report;
};

/* The final case, or else the first target's best. */
const qn_reported_case *qn_main_case(const qn_result *result);

#endif
