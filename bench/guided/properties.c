/* Plain properties, as a user in a hurry writes them. The variable BUG picks the mutant or the
 * lock. */
#include "locks.h"
#include "tree.h"

#include <quench/quench.h>

#include <stdlib.h>

enum {
    MOST_NODES = 31
};

static int bug;

static const qn_gen *inner_node(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(node, QN_FIELD(node, is_red, qn_bool()), QN_FIELD(node, left, subtree),
                     QN_FIELD(node, key, qn_int(0, 1000)), QN_FIELD(node, right, subtree));
}

QN_GEN(any_tree, qn_recursive(NULL, inner_node, NULL, MOST_NODES));

static int keys_other_than(const node *tree, int key) {
    return tree == NULL ? 0
                        : (tree->key != key) + keys_other_than(tree->left, key) +
                              keys_other_than(tree->right, key);
}

QN_FORALL(tree) {
    QN_DRAW(const node *, before, any_tree());
    QN_DRAW(int, key, qn_int(0, 1000));
    QN_DRAW(bool, inserts, qn_bool());
    qn_assume(tree_is_valid(before));
    const node *after = inserts ? tree_insert(before, key) : tree_delete(before, key);
    QN_ASSERT(tree_is_valid(after));
    QN_ASSERT_EQ(keys_other_than(after, -1), keys_other_than(before, key) + inserts);
}

QN_FORALL(lock) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, MOST_KEY_BYTES));
    QN_ASSERT(!opens_lock(bug, bytes.items, bytes.len));
}

int main(int argc, char **argv) {
    mutant = bug = getenv("BUG") != NULL ? (int)strtol(getenv("BUG"), NULL, 10) : 1;
    return qn_main(argc, argv);
}
