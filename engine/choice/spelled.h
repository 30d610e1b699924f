/* A *spelled* span is a text of a language. It is a group, whose children are the derivation that
 * moves and passes edit, and last the text that this came to, which none of them touches. It is
 * compared by that text alone. With QN_SHAPE_TEXT, it is hashed and saved as that text too. */
#ifndef QN_CHOICE_SPELLED_H
#define QN_CHOICE_SPELLED_H

#include "choice/tree.h"

/* The names of its children. Any but the last may be missing. */
#define QN_DERIVATION "derivation"
#define QN_NEAR_MISS "edits"
#define QN_PUMPS "pumps"
#define QN_SPELLING "text"

/* The pumps are a list of numbers, and are there only if the input asks for them. Each is the tag
 * of a repeat or a recursion, and four places in the text: what lies between the first two, and
 * between the last two, may come any number of times. */
enum {
    QN_PUMP_CUTS = 4
};

/* The list that has the text of a spelled span; or 0 if the node is none, or was cut off. */
static inline uint32_t qn_spelling_at(const qn_tree *tree, uint32_t node) {
    if ((qn_shape_at(tree, node)->flags & QN_SHAPE_SPELLED) == 0 ||
        tree->nodes.items[node].size < 2) {
        return 0;
    }
    uint32_t child = node + 1;
    while (qn_span_end(tree, child) < qn_span_end(tree, node)) {
        child = qn_span_end(tree, child);
    }
    return (qn_shape_at(tree, child)->flags & QN_SHAPE_DERIVED) != 0 ? child : 0;
}

#endif
