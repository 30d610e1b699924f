/* The problems that have targets, and that the peers run too. */
#include "problem.h"
#include "subjects.h"

static double isort_64(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 255), 64, 64));
    return inversions(xs.items, xs.len);
}

static double qsort_64(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 255), 64, 64));
    return quicksort_cost(xs.items, xs.len, FIRST_ITEM);
}

static double qsort_1000(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-1000000000, 1000000000), 0, MOST_SORTED));
    return quicksort_cost(xs.items, xs.len, FIRST_ITEM);
}

static double median3_64(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 255), 64, 64));
    return quicksort_cost(xs.items, xs.len, MEDIAN_OF_THREE);
}

static double hash_64(void) {
    QN_DRAW_LIST(char *, keys,
                 qn_list(qn_string_of("abcdefghijklmnopqrstuvwxyz", 1, 8), HASH_KEYS, HASH_KEYS));
    return chain_collisions(keys.items, keys.len);
}

static double bst_100(void) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 9999), 0, MOST_TREE_KEYS));
    return search_tree_height(keys.items, keys.len);
}

static double path_200(void) {
    QN_DRAW_LIST(int, steps, qn_list(QN_ENUM("left", "right", "up", "down"), 0, 200));
    return path_end(steps.items, steps.len);
}

static double graph_42(void) {
    const qn_gen *node = qn_int(0, GRAPH_NODES - 1);
    QN_DRAW_LIST(
        edge, edges,
        qn_list(QN_STRUCT(edge, QN_FIELD(edge, from, node), QN_FIELD(edge, to, node)), 0, 200));
    return eccentricity(edges.items, edges.len);
}

static double prefix_32(void) {
    QN_DRAW(char *, text, qn_string(0, 32));
    return lowercase_prefix(text);
}

static const qn_gen *branch_of(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(branch, QN_FIELD(branch, left, subtree), QN_FIELD(branch, right, subtree));
}

/* The generator does not know the limit on the tree's size: the search has to find it. */
static double tree_50(void) {
    QN_DRAW(branch *, tree, qn_recursive(NULL, branch_of, NULL, 100));
    return imbalance(tree);
}

static double rastrigin_10(void) {
    QN_DRAW_LIST(double, point, qn_list(qn_double(-5.12, 5.12), 10, 10));
    return shifted_rastrigin(point.items, point.len);
}

const problem classic_problems[] = {
    {"isort-64", isort_64, 2016, {1, 1, 1}},
    {"qsort-64", qsort_64, 2016, {1, 1, 1}},
    {"qsort-1000", qsort_1000, 499500, {1, 1, 1}},
    {"median3-64", median3_64, 1056, {0.62, 0.97, 1}},
    {"hash-64", hash_64, 2016, {0.15, 0.75, 1}},
    {"bst-100", bst_100, 100, {1, 1, 1}},
    {"path-200", path_200, 200, {1, 1, 1}},
    {"graph-42", graph_42, 41, {0.60, 0.97, 1}},
    {"prefix-32", prefix_32, 31, {1, 1, 1}},
    {"tree-50", tree_50, 49, {0.95, 1, 1}},
    {"rastrigin-10", rastrigin_10, 0, {5, 0.0001, 1e-9}},
    {0},
};
