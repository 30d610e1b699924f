/* The memory that a worker shares with its parent: what the parent needs once the worker is dead.
 * Nothing is copied there for each case, since the search makes its proposals in place. The code
 * under test can scribble on it, so the parent follows none of its pointers, and checks the rest.
 */
#ifndef QN_RUN_WORKER_BOARD_H
#define QN_RUN_WORKER_BOARD_H

#include "search/journal.h"

enum {
    /* A final case shows no more than this. */
    QN_BOARD_SHOWN_BYTES = 1 << 28,
    QN_BOARD_NODES = QN_MAX_NODES + 1024,
    /* A proposal can have the shapes of two parents. */
    QN_BOARD_SHAPES = 2 * QN_BOARD_NODES
};

typedef struct qn_board {
    /* Goes up as each case begins and as it ends, so it is odd during one. */
    _Atomic uint64_t beats;
    /* Why the worker is dying, if it could tell. */
    _Atomic bool has_last_words;
    qn_verdict last_words;

    /* In an exploration, the input in progress, whose proposal is `tree`. For a single case, `tree`
     * is its record. */
    qn_input input;
    qn_tree tree;
    qn_shown shown;
    qn_findings findings;

    qn_node nodes[QN_BOARD_NODES];
    qn_shape shapes[QN_BOARD_SHAPES];
    union {
        qn_journal journal;
        char shown_bytes[QN_BOARD_SHOWN_BYTES];
    };
} qn_board;

/* Returns NULL and sets errno on failure. */
qn_board *qn_board_create(void);
void qn_board_destroy(qn_board *board);

/* Makes it ready for a new worker that runs single cases. */
void qn_board_clear(qn_board *board);

/* For the parent. What is not sound is left empty. */
void qn_board_take_tree(const qn_board *board, qn_tree *tree);
void qn_board_take_shown(const qn_board *board, qn_shown *shown);
void qn_board_take_input(const qn_board *board, qn_input *input, qn_tree *proposal);
void qn_board_take_findings(qn_board *board, qn_findings *findings);
bool qn_board_take_last_words(const qn_board *board, qn_verdict *verdict);

#endif
