#include "tree.h"

#include <quench/quench.h>

/* One line, and what a mutant has in its place. */
#define OR_ELSE(number, right, wrong) (mutant == (number) ? (wrong) : (right))

int mutant;

static const node *join(bool is_red, const node *left, int key, const node *right) {
    node *made = qn_alloc(sizeof *made);
    *made = (node){is_red, left, key, right};
    return made;
}

static bool is_red(const node *tree) {
    return tree != NULL && tree->is_red;
}

static const node *painted(const node *tree, bool red) {
    return tree != NULL ? join(red, tree->left, tree->key, tree->right) : NULL;
}

/* Joins under a black node two trees, of which one may have a red root with a red child. */
static const node *balance(const node *left, int key, const node *right) {
    if (is_red(left) && is_red(right)) {
        return join(true, painted(left, false), key, OR_ELSE(1, painted(right, false), right));
    }
    if (is_red(left) && is_red(left->left)) {
        return join(true, painted(left->left, false), left->key,
                    join(false, OR_ELSE(2, left->right, NULL), key, right));
    }
    if (is_red(left) && is_red(left->right)) {
        const node *middle = left->right;
        return join(true,
                    join(false, left->left, left->key, OR_ELSE(3, middle->left, middle->right)),
                    middle->key, join(false, middle->right, key, right));
    }
    if (is_red(right) && is_red(right->left)) {
        const node *middle = right->left;
        return join(true, join(false, left, key, middle->left), middle->key,
                    join(false, OR_ELSE(4, middle->right, middle->left), right->key, right->right));
    }
    if (is_red(right) && is_red(right->right)) {
        return join(OR_ELSE(5, true, false), join(false, left, key, right->left), right->key,
                    painted(right->right, false));
    }
    return join(false, left, key, right);
}

static const node *insert(const node *tree, int key) {
    if (tree == NULL || key == tree->key) {
        return tree != NULL ? tree : join(true, NULL, key, NULL);
    }
    const node *left = key < tree->key ? insert(tree->left, key) : tree->left;
    const node *right = key > tree->key ? insert(tree->right, key) : tree->right;
    return OR_ELSE(6, tree->is_red, false) ? join(true, left, tree->key, right)
                                           : balance(left, tree->key, right);
}

const node *tree_insert(const node *root, int key) {
    return painted(insert(root, key), false);
}

/* These two join trees of which one has a black node fewer on each path. */
static const node *join_short_left(const node *left, int key, const node *right) {
    if (is_red(left)) {
        return join(true, OR_ELSE(7, painted(left, false), left), key, right);
    }
    if (!is_red(right)) {
        return balance(left, key, painted(right, true));
    }
    const node *middle = right->left;
    return join(true, join(false, left, key, middle->left), middle->key,
                balance(middle->right, right->key, painted(right->right, OR_ELSE(8, true, false))));
}

static const node *join_short_right(const node *left, int key, const node *right) {
    if (is_red(right)) {
        return join(true, left, key, painted(right, false));
    }
    if (!is_red(left)) {
        return OR_ELSE(9, balance(painted(left, true), key, right),
                       join(false, painted(left, true), key, right));
    }
    const node *middle = left->right;
    const node *outer = painted(left->left, true);
    return join(true,
                OR_ELSE(10, balance(outer, left->key, middle->left),
                        join(false, outer, left->key, middle->left)),
                middle->key, join(false, middle->right, key, right));
}

static const node *merge(const node *left, const node *right) {
    if (left == NULL || right == NULL) {
        return left != NULL ? left : right;
    }
    if (left->is_red != right->is_red) {
        return right->is_red ? join(true, merge(left, right->left), right->key, right->right)
                             : join(true, left->left, left->key, merge(left->right, right));
    }
    const bool red = left->is_red;
    const node *middle = merge(left->right, right->left);
    if (is_red(middle)) {
        return join(true, join(red, left->left, left->key, middle->left), middle->key,
                    join(OR_ELSE(11, red, false), middle->right, right->key, right->right));
    }
    const node *rest = join(red, middle, right->key, right->right);
    return OR_ELSE(12, red, true) ? join(true, left->left, left->key, rest)
                                  : join_short_left(left->left, left->key, rest);
}

static const node *without(const node *tree, int key) {
    if (tree == NULL || key == tree->key) {
        return tree != NULL ? merge(tree->left, tree->right) : NULL;
    }
    const node *side = key < tree->key ? tree->left : tree->right;
    const node *rest = without(side, key);
    const bool is_shorter = side != NULL && !side->is_red;
    if (key < tree->key) {
        return is_shorter ? join_short_left(rest, tree->key, tree->right)
                          : join(true, rest, tree->key, tree->right);
    }
    return is_shorter ? join_short_right(tree->left, tree->key, rest)
                      : join(true, tree->left, tree->key, rest);
}

const node *tree_delete(const node *root, int key) {
    return painted(without(root, key), false);
}

/* Its black height, or -1 if it breaks a rule. */
static int check(const node *tree, long above, long below) {
    if (tree == NULL) {
        return 0;
    }
    if (tree->key <= above || tree->key >= below ||
        (tree->is_red && (is_red(tree->left) || is_red(tree->right)))) {
        return -1;
    }
    const int height = check(tree->left, above, tree->key);
    return height >= 0 && height == check(tree->right, tree->key, below) ? height + !tree->is_red
                                                                         : -1;
}

bool tree_is_valid(const node *root) {
    return !is_red(root) && check(root, LONG_MIN, LONG_MAX) >= 0;
}
