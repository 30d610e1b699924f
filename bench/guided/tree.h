/* A red-black tree that is never changed in place, with faults that can be switched on. */
#ifndef BENCH_GUIDED_TREE_H
#define BENCH_GUIDED_TREE_H

#include <stdbool.h>

enum {
    MUTANTS = 12
};

typedef struct node {
    bool is_red;
    const struct node *left;
    int key;
    const struct node *right;
} node;

/* From 1; 0 for the tree as it should be. */
extern int mutant;

/* The new nodes live until the case ends. */
const node *tree_insert(const node *root, int key);
const node *tree_delete(const node *root, int key);
bool tree_is_valid(const node *root);

#endif
