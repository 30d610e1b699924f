/* The memory that a worker shares with its parent: what the parent needs once the worker is dead.
 * Nothing is copied there for each case, since the search makes its proposals in place. The code
 * under test can scribble on it, so the parent follows none of its pointers, and checks the rest.
 */
#ifndef QN_EXEC_SHARED_MEMORY_H
#define QN_EXEC_SHARED_MEMORY_H

#include "archive/journal.h"
#include "search/findings.h"

enum {
    /* A final case shows no more than this. */
    QN_SHARED_PRINTED_BYTES = 1 << 28,
    QN_SHARED_NODES = QN_MAX_CHOICES + 1024,
    /* A proposal can have the shapes of two parents. */
    QN_SHARED_SHAPES = 2 * QN_SHARED_NODES,
    QN_SHARED_PACKED_BYTES = QN_MAX_PACKED_BYTES + QN_PAGE_BYTES,
    QN_SHARED_STAMPS = QN_SHARED_PACKED_BYTES / QN_PAGE_BYTES + 1
};

typedef struct qn_shared_memory {
    /* Goes up as each case begins and as it ends, so it is odd during one. */
    _Atomic uint64_t heartbeat;
    /* Why the worker is dying, if it could tell. */
    _Atomic bool has_crash_record;
    qn_verdict crash_record;

    /* In an exploration, the input in progress, whose proposal is `tree`. For a single case, `tree`
     * is its proposal, and then its record. */
    qn_input input;
    qn_tree tree;
    qn_printed printed;
    qn_findings findings;

    qn_node nodes[QN_SHARED_NODES];
    qn_shape shapes[QN_SHARED_SHAPES];
    uint8_t packed[QN_SHARED_PACKED_BYTES];
    uint64_t stamps[QN_SHARED_STAMPS];
    union {
        qn_journal journal;
        char printed_bytes[QN_SHARED_PRINTED_BYTES];
    };
} qn_shared_memory;

/* Returns NULL and sets errno on failure. */
qn_shared_memory *qn_shared_create(void);
void qn_shared_destroy(qn_shared_memory *shared);

/* Makes it ready for a new worker that runs single cases. */
void qn_shared_clear(qn_shared_memory *shared);

/* For the worker: takes the proposal of a single case out, to make room for its record. */
void qn_shared_move_tree(qn_shared_memory *shared, qn_tree *tree);

/* For the parent. What is not sound is left empty. */
void qn_shared_take_tree(const qn_shared_memory *shared, qn_tree *tree);
void qn_shared_take_printed(const qn_shared_memory *shared, qn_printed *printed);
void qn_shared_take_input(const qn_shared_memory *shared, qn_input *input, qn_tree *proposal);
void qn_shared_take_findings(qn_shared_memory *shared, qn_findings *findings);
bool qn_shared_take_crash_record(const qn_shared_memory *shared, qn_verdict *verdict);

#endif
