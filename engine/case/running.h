/* The running case: one call of a property's body in this process, and all that it can reach. */
#ifndef QN_CASE_RUNNING_H
#define QN_CASE_RUNNING_H

#include "base/arena.h"
#include "case/blocks.h"
#include "case/children.h"
#include "case/execution.h"
#include "case/notices.h"
#include "choice/fresh.h"
#include "choice/key_names.h"
#include "choice/strays.h"

#include <quench/draw.h>
#include <quench/property.h>

#include <setjmp.h>

enum {
    QN_REFUSAL_BYTES = 160
};

typedef struct qn_body {
    void (*call)(void *user);
    void *user;
    const qn_language_ *language; /* NULL for C */
    bool is_fixture;              /* so its generators are for good */
    const char *folder;           /* that it works in; may be NULL */
    qn_notices *notices;          /* may be NULL */
    /* For the programs that it runs; 0 for none. */
    uint64_t case_timeout_ms;
    uint64_t memory_limit_mb;
} qn_body;

/* A span that is being recorded, and the proposed children that it has yet to read. */
typedef struct qn_span {
    const qn_node *next;
    const qn_node *end;
    uint32_t node;
    uint32_t first_cursor; /* in the case's `cursors` */
    uint32_t outer_flags;
    uint32_t outer_level;
} qn_span;

/* How far one key has been read, in a group whose draws left the proposed order. */
typedef struct qn_cursor {
    const qn_node *next;
    uint32_t key;
} qn_cursor;

/* A span that is open while user code runs. QN_DRAW draws in the innermost. */
typedef struct qn_frame {
    qn_span span;
    uint64_t open_list; /* the id of the open list that this is; 0 for a group */
    uint32_t turns_left;
} qn_frame;

typedef struct qn_deferred {
    void (*fn)(void *arg);
    void *arg;
} qn_deferred;

/* The start of a struct that a layer above keeps for one case: see qn_case_local. */
typedef struct qn_local {
    const size_t *kind;
    struct qn_local *next;
} qn_local;

/* The calls of generated functions, which go into the record once the case has ended. */
typedef struct qn_function_calls {
    bool has_any;
    bool in_result;
    size_t kept_bytes; /* of the record's buffer, which calls that are not yet in it need */
    qn_nodes waiting;
    qn_gathering gathering;
} qn_function_calls;

/* One of these serves all the cases of a property, so that a warm case allocates nothing. */
typedef struct qn_running {
    qn_executor executor;
    qn_body body;
    qn_key_names *key_names;

    const qn_input *input;
    qn_tree *record;
    qn_outcome *outcome;
    qn_printed *printed;

    /* Where drawing has got to. */
    qn_mode mode;
    const qn_shape *proposed_shapes;
    qn_filler filler;
    const qn_draw_site_ *site;
    uint32_t flags;        /* that the next node inherits */
    uint32_t packed_items; /* the record's choices, less its nodes */
    uint32_t depth;        /* in spans */
    uint32_t level;        /* in lists and groups */
    struct qn_recursion *recursion;
    QN_VEC(qn_frame) frames;
    size_t sealed_frames;  /* those outside the builder or neighbor that is running */
    bool in_pure_function; /* of a filter, a map or the like, which must not draw */
    QN_VEC(qn_cursor) cursors;
    uint64_t open_lists;
    uint32_t start; /* the input's, but 0 inside a starting value */

    /* While a scripted command runs: the numbers for its next draws, in this many frames. */
    const long double *script;
    uint32_t script_left;
    uint32_t script_frames;

    /* While scheduled threads run. */
    uint32_t thread;          /* whose turn it is, from 1; otherwise 0 */
    uint32_t thread_frames;   /* that were open before */
    bool has_stopped_drawing; /* a parallel call has reached a switch point */

    qn_function_calls functions;
    qn_local *locals;

    qn_arena values;
    /* Cases take turns with these, so that a generator kept from the last case is seen to be stale.
     */
    qn_arena generators[2];
    unsigned turn;
    QN_VEC(qn_deferred) deferred;
    qn_blocks blocks;
    bool has_visits;
    qn_children children;
    char refusal[QN_REFUSAL_BYTES]; /* why the last value that could not be encoded could not */

    struct qn_running *outer; /* the case that called qn_run */
    sigjmp_buf *exit;         /* of the thread that is running it */
} qn_running;

/* Notes that a generator, which `site` tells from the others, has so many starting values. Gives
 * the one that this case is to use, from 1, or else 0. */
static inline uint32_t qn_offer_starts(qn_running *run, uint64_t site, size_t count) {
    run->outcome->starts = QN_MAX(run->outcome->starts, (uint32_t)count);
    run->outcome->start_sites |= (uint64_t)(count > 0) << qn_hash_mix(site, count) % 64;
    return run->start <= count ? run->start : 0;
}

/* This thread's running case, or NULL. */
extern _Thread_local qn_running *qn_current __attribute__((tls_model("initial-exec")));

/* The executor of a new qn_running runs the body in this thread. */
qn_running *qn_running_create(qn_body body);
void qn_running_destroy(qn_running *run);

void qn_report_stray_call(const char *function);

/* The running case, for a public function. If there is none, that is reported. */
static inline qn_running *qn_running_for(const char *function) {
    if (qn_current == NULL) {
        qn_report_stray_call(function);
    }
    return qn_current;
}

/* Calls user code, and comes back here however it leaves. Reports cut stacks at this name. */
void qn_call_guarded(qn_running *run, void (*fn)(void *arg), void *arg);

/* Leaves the body, with whatever verdict the outcome has. */
_Noreturn void qn_leave(qn_running *run);

/* Gives a verdict, unless the case has one, and leaves. The place is that of the draw in progress.
 */
_Noreturn void qn_end_case(qn_running *run, qn_verdict_kind kind, const char *format, ...)
    QN_PRINTF_(3, 4);

/* Fails the running case without leaving it, unless that has failed. It may be another thread's. */
void qn_fail_in_passing(const qn_verdict *failure);

/* Fails this thread's case, which has taken another way out, and ends it as if it had returned. */
_Noreturn void qn_catch_leaving(const qn_verdict *failure);

/* The score of a case for what it reaches. It goes in steps, so that a record is not set for each
 * byte that is saved. */
double qn_brevity_of(const qn_running *run);

/* blocks.c: gives the running case what a subject in another process told of its run. */
void qn_give_told(qn_running *run, const qn_told *told, bool wants_coverage);

/* Memory that is not zeroed, and lives until the case ends. */
static inline void *qn_case_take(qn_running *run, size_t bytes) {
    void *memory = qn_arena_take(&run->values, bytes);
    if (memory == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "the case asked for %zu bytes, which cannot be had",
                    bytes);
    }
    return memory;
}

/* The case's own struct of one kind, which begins with a qn_local. A kind is a constant that holds
 * the struct's size. The first call makes it, as zeros. */
qn_local *qn_case_local(qn_running *run, const size_t *kind);

#endif
