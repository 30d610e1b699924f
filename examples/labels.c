/* Two questions about one search tree. Each label gets its own best case, from one budget. */
#include <quench/quench.h>

typedef struct node {
    int key;
    struct node *children[2];
} node;

/* Adds the key unless it is there, and returns its depth. */
static int insert(node **place, int key) {
    int depth = 1;
    for (; *place != NULL && (*place)->key != key; depth++) {
        place = &(*place)->children[key > (*place)->key];
    }
    if (*place == NULL) {
        *place = qn_alloc(sizeof **place);
        (*place)->key = key;
    }
    return depth;
}

static int count_leaves(const node *tree) {
    if (tree == NULL) {
        return 0;
    }
    const int below = count_leaves(tree->children[0]) + count_leaves(tree->children[1]);
    return below > 0 ? below : 1;
}

QN_FORALL_TARGETED(tree_shapes, .steps = 5000) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(1, 99), 15, 15));
    node *root = NULL;
    for (size_t i = 0; i < keys.len; i++) {
        const int depth = insert(&root, keys.items[i]);
        qn_maximize_as("height", depth); /* the greatest of a case counts */
    }
    qn_maximize_as("leaves", count_leaves(root));
    QN_ASSERT_LE(count_leaves(root), 8);
}
