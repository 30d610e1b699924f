/* The code that the classic problems measure. It is plain C, which the peers call too. */
#ifndef BENCH_PROBLEMS_SUBJECTS_H
#define BENCH_PROBLEMS_SUBJECTS_H

#include <stddef.h>

enum {
    MOST_SORTED = 1000,
    HASH_KEYS = 64,
    MOST_TREE_KEYS = 100,
    GRAPH_NODES = 42,
    MOST_BRANCHES = 50
};

typedef enum pivot_rule {
    FIRST_ITEM,
    MIDDLE_ITEM,
    MEDIAN_OF_THREE
} pivot_rule;

typedef struct edge {
    int from;
    int to;
} edge;

typedef struct branch {
    struct branch *left;
    struct branch *right;
} branch;

int inversions(const int *items, size_t len);

/* A stable three-way partition. Gives how many items are below the pivot, and how many above. */
void partition(int *items, size_t len, pivot_rule rule, size_t *below, size_t *above);
/* A call on n items costs n - 1, or n with the median of three. */
int quicksort_cost(int *items, size_t len, pivot_rule rule);

/* Pairs of distinct keys that share one of 64 chains. */
int chain_collisions(char *const *keys, size_t len);
/* In nodes, of the unbalanced search tree. */
int search_tree_height(const int *keys, size_t len);
/* x - y after steps left, right, up and down, which are 0 to 3. */
int path_end(const int *steps, size_t len);
/* From node 0 to the furthest that it reaches. */
int eccentricity(const edge *edges, size_t len);
/* The length of the lowercase prefix, if another character follows it. */
int lowercase_prefix(const char *text);
/* Between the heights of the root's children; 0 for a tree that is too large. */
int imbalance(const branch *root);
double shifted_rastrigin(const double *point, size_t len);

#endif
