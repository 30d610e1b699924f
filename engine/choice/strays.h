/* Strays: spans that belong in a list which was closed earlier, as the calls of a generated
 * function do in its table. To put each in its place at once would move all that was drawn since.
 * So each is appended where the case has got to, with the list's node as its value, and all are
 * gathered when the case has ended. That takes only the tree, so it can be done after a crash too.
 */
#ifndef QN_CHOICE_STRAYS_H
#define QN_CHOICE_STRAYS_H

#include "choice/tree.h"

/* All zeros is ready for use. */
typedef struct qn_gathering {
    qn_nodes nodes;
    QN_VEC(uint32_t) strays;
} qn_gathering;

/* The tree must be sealed, but strays may follow its root's span. One whose list is not an empty
 * QN_SHAPE_TABLE is dropped. */
void qn_gather_strays(qn_tree *tree, qn_gathering *scratch);
void qn_gathering_release(qn_gathering *scratch);

#endif
