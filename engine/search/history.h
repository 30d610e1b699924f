/* How a search went, for its first label, in bounded space however long it was. */
#ifndef QN_SEARCH_HISTORY_H
#define QN_SEARCH_HISTORY_H

#include "base/text.h"
#include "mutate/bandit.h"

enum {
    QN_HISTORY_INTERVALS = 200,
    QN_HISTORY_MOVES = QN_MAX_ARMS + 1,
    QN_MOST_HISTORIES = 8
};

/* Some steps in a row. Values are scores. It has no padding, so that it goes on a wire as it is. */
typedef struct qn_interval {
    uint64_t last_step;
    uint64_t steps;
    uint64_t losses; /* steps that were worse than the current case */
    uint64_t accepted_losses;
    uint64_t ties;
    /* At its last step. */
    double score;
    double best;
    double temperature;
} qn_interval;

typedef struct qn_earnings {
    uint64_t tries;
    uint64_t gains;
    uint64_t records;
} qn_earnings;

/* All zeros is empty. */
typedef struct qn_history {
    uint64_t interval_steps; /* less one; it doubles whenever the intervals are full */
    uint64_t count;
    qn_interval intervals[QN_HISTORY_INTERVALS];
    qn_earnings moves[QN_HISTORY_MOVES]; /* as qn_move_name numbers them, and then random cases */
    uint64_t record_step;
    uint64_t neighbor_key; /* of the draw whose neighbor was called last */
    double loss_logs;      /* the sum of the logarithms of the losses */
} qn_history;

typedef QN_VEC(qn_history) qn_histories;

#define QN_FRESH_MOVE (QN_HISTORY_MOVES - 1)

typedef struct qn_step_taken {
    uint64_t step;
    const char *what; /* the move's name, or another word */
    size_t move;      /* QN_HISTORY_MOVES for none */
    double score;
    double before; /* of the current case; NaN if the strategy does not tell */
    double current;
    double best;
    double temperature;
    bool is_accepted;
    bool is_record;
} qn_step_taken;

void qn_history_add(qn_history *history, const qn_step_taken *taken);
/* The intervals from `first` up to `end` as one. */
qn_interval qn_history_sum(const qn_history *history, size_t first, size_t end);

/* Where a search's steps go, as rows of CSV. */
typedef struct qn_trace {
    int descriptor; /* open for appending */
    const char *property;
    uint64_t search;
} qn_trace;

#define QN_TRACE_HEADER \
    "step,utility,current,best,temperature,accepted,move,property,search,label\n"

/* Each row is one write, so that rows stay whole among jobs, and none is lost in a crash. Returns
 * false if the write fails. */
bool qn_trace_add(const qn_trace *trace, const qn_step_taken *taken, const char *label,
                  bool minimized, qn_text *scratch);

#endif
