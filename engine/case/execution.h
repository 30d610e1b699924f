/* One run of a property, seen from outside: an input goes in; a recorded tree and an outcome come
 * out. The search and the shrinker know a property only as a qn_executor. */
#ifndef QN_CASE_EXECUTION_H
#define QN_CASE_EXECUTION_H

#include "case/printed.h"
#include "choice/tree.h"

typedef enum qn_mode {
    QN_MODE_REPLAY,  /* gaps get the simplest values */
    QN_MODE_RANDOM,  /* gaps get random values */
    QN_MODE_TYPICAL, /* gaps get uniform values, and the greatest lengths */
    QN_MODE_SEARCH   /* as at random, and neighbors and qn_fixed apply */
} qn_mode;

typedef struct qn_input {
    const qn_tree *proposal; /* may be NULL */
    qn_mode mode;
    uint64_t seed; /* for the gaps */
    uint64_t size;
    double reach;       /* how far towards its maximum a fresh length may go, from 0 to 1 */
    uint32_t start;     /* which value of qn_starting_from to use, from 1; 0 for none */
    uint64_t candidate; /* which to ask of a user's shrinker, if the proposal calls one */

    /* In a search only. */
    uint64_t held_seed; /* the same for the whole search, for qn_fixed */
    uint64_t step;
    double temperature;
} qn_input;

/* The input that runs a recorded tree, or an edit of one, with nothing left to chance. */
static inline qn_input qn_replay_of(const qn_tree *tree, uint64_t size) {
    return (qn_input){.proposal = tree, .mode = QN_MODE_REPLAY, .size = size, .reach = 1};
}

typedef enum qn_verdict_kind {
    QN_VERDICT_PASSED,
    QN_VERDICT_DISCARDED,
    QN_VERDICT_OUTSIDE_DOMAIN, /* discarded, for a neighbor's output */
    QN_VERDICT_FAILED,
    QN_VERDICT_FOUND,
    QN_VERDICT_MISUSE
} qn_verdict_kind;

/* How a case failed. */
typedef enum qn_cause {
    QN_CAUSE_ASSERTION,
    QN_CAUSE_SIGNAL,
    QN_CAUSE_STACK_OVERFLOW,
    QN_CAUSE_EXIT,
    QN_CAUSE_ADDRESS,
    QN_CAUSE_UNDEFINED,
    QN_CAUSE_LEAK,
    QN_CAUSE_HANG,
    QN_CAUSE_MEMORY,
    /* These are of many cases together. */
    QN_CAUSE_COVERAGE,
    QN_CAUSE_GROWTH,
    QN_CAUSE_REGRESSION,
    QN_CAUSE_COUNT
} qn_cause;

enum {
    QN_FILE_BYTES = 512,
    QN_MESSAGE_BYTES = 1024
};

/* Apart from `kind`, this is set only if the case did not pass. */
typedef struct qn_verdict {
    qn_verdict_kind kind;
    qn_cause cause;
    uint64_t identity;    /* equal for two failures of the same kind at the same place */
    uint64_t code_offset; /* of a crash, in the program; or 0 */
    int line;             /* 0 if the place is not known */
    char file[QN_FILE_BYTES];
    char message[QN_MESSAGE_BYTES];
} qn_verdict;

/* `file` may be NULL. A message that is too long ends in "...". */
void qn_verdict_set(qn_verdict *verdict, qn_verdict_kind kind, const char *file, int line,
                    const char *format, ...) QN_PRINTF_(5, 6);
void qn_verdict_vset(qn_verdict *verdict, qn_verdict_kind kind, const char *file, int line,
                     const char *format, va_list arguments) QN_PRINTF_(5, 0);

/* A failure that has no file or line. Two are the same if their causes and `detail` are. */
void qn_verdict_fail(qn_verdict *verdict, qn_cause cause, uint64_t detail, const char *format, ...)
    QN_PRINTF_(4, 5);

static inline bool qn_is_same_verdict(const qn_verdict *a, const qn_verdict *b) {
    return a->kind == b->kind && (a->kind == QN_VERDICT_PASSED || a->identity == b->identity);
}

static inline bool qn_is_discard(qn_verdict_kind kind) {
    return kind == QN_VERDICT_DISCARDED || kind == QN_VERDICT_OUTSIDE_DOMAIN;
}

/* The id of the target that has no label. */
#define QN_PLAIN_TARGET UINT64_C(0)

/* The label that all the targets of qn_maximize_coverage and qn_maximize_hot_spots have, and how
 * those that are reported begin. */
#define QN_BLOCK_LABEL "\001block"
#define QN_HOT_SPOT_LABEL "hot spot "

static inline bool qn_is_block_label(const char *label) {
    return strcmp(label, QN_BLOCK_LABEL) == 0;
}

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

/* All zeros is ready for use. */
typedef struct qn_outcome {
    QN_VEC(qn_target) targets; /* each at most once */
    QN_VEC(qn_class) classes;  /* likewise */
    qn_text labels;
    bool has_read_size;
    bool has_no_candidate; /* said a user's shrinker */
    uint32_t starts;       /* the most values that a qn_starting_from of this case had */
    qn_verdict verdict;
} qn_outcome;

/* Empty for the plain target. */
static inline const char *qn_label_of(const qn_outcome *outcome, const qn_target *target) {
    return target->id != QN_PLAIN_TARGET ? outcome->labels.items + target->label : "";
}

/* Adds a mark with a count of 0: marks.c. */
void qn_add_command_class(qn_outcome *outcome, const char *name);

/* The score that a case gave a target: -INFINITY for none, or for NaN. */
double qn_outcome_score(const qn_outcome *outcome, uint64_t target);
void qn_outcome_release(qn_outcome *outcome);

typedef struct qn_executor {
    /* Overwrites `record` and `outcome`. `printed` is NULL for all but a final case. */
    void (*execute)(struct qn_executor *self, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed);
} qn_executor;

#endif
