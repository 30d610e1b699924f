#include "subjects.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int inversions(const int *items, size_t len) {
    int count = 0;
    for (size_t i = 0; i < len; i++) {
        for (size_t j = i + 1; j < len; j++) {
            count += items[i] > items[j];
        }
    }
    return count;
}

static int pivot_of(const int *items, size_t len, pivot_rule rule) {
    const int first = items[0];
    const int middle = items[len / 2];
    const int last = items[len - 1];
    if (rule != MEDIAN_OF_THREE) {
        return rule == FIRST_ITEM ? first : middle;
    }
    const int lower = first < middle ? first : middle;
    const int higher = first < middle ? middle : first;
    return last < lower ? lower : last > higher ? higher : last;
}

void partition(int *items, size_t len, pivot_rule rule, size_t *below, size_t *above) {
    int greater[MOST_SORTED];
    const int pivot = pivot_of(items, len, rule);
    size_t lows = 0;
    size_t highs = 0;
    for (size_t i = 0; i < len; i++) {
        const int item = items[i];
        items[lows] = item;
        greater[highs] = item;
        lows += item < pivot;
        highs += item > pivot;
    }
    for (size_t i = lows; i < len - highs; i++) {
        items[i] = pivot;
    }
    memcpy(items + len - highs, greater, highs * sizeof *items);
    *below = lows;
    *above = highs;
}

int quicksort_cost(int *items, size_t len, pivot_rule rule) {
    if (len < 2) {
        return 0;
    }
    size_t below = 0;
    size_t above = 0;
    partition(items, len, rule, &below, &above);
    return (int)len - (rule != MEDIAN_OF_THREE) + quicksort_cost(items, below, rule) +
           quicksort_cost(items + len - above, above, rule);
}

int chain_collisions(char *const *keys, size_t len) {
    enum {
        CHAINS = 64
    };
    uint8_t chains[CHAINS][HASH_KEYS] = {{0}};
    int lengths[CHAINS] = {0};
    uint32_t hashes[HASH_KEYS];
    int pairs = 0;
    for (size_t i = 0; i < len; i++) {
        uint32_t hash = 5381;
        for (const char *at = keys[i]; *at != '\0'; at++) {
            hash = hash * 33 + (unsigned char)*at;
        }
        hashes[i] = hash;
        const uint32_t chain = (hash ^ hash >> 7 ^ hash >> 15) % CHAINS;
        bool is_new = true;
        for (int place = 0; place < lengths[chain] && is_new; place++) {
            const uint8_t other = chains[chain][place];
            is_new = hashes[other] != hash || strcmp(keys[other], keys[i]) != 0;
        }
        if (is_new) {
            pairs += lengths[chain];
            chains[chain][lengths[chain]++] = (uint8_t)i;
        }
    }
    return pairs;
}

int search_tree_height(const int *keys, size_t len) {
    size_t children[MOST_TREE_KEYS][2] = {{0}};
    int height = len > 0;
    for (size_t i = 1; i < len; i++) {
        size_t node = 0;
        for (int depth = 2; keys[node] != keys[i]; depth++) {
            size_t *child = &children[node][keys[i] > keys[node]];
            if (*child == 0) {
                *child = i;
                height = depth > height ? depth : height;
            }
            node = *child;
        }
    }
    return height;
}

int path_end(const int *steps, size_t len) {
    static const int gains[] = {-1, 1, -1, 1};
    int end = 0;
    for (size_t i = 0; i < len; i++) {
        end += gains[steps[i]];
    }
    return end;
}

int eccentricity(const edge *edges, size_t len) {
    uint64_t neighbors[GRAPH_NODES] = {0};
    for (size_t i = 0; i < len; i++) {
        neighbors[edges[i].from] |= UINT64_C(1) << edges[i].to;
        neighbors[edges[i].to] |= UINT64_C(1) << edges[i].from;
    }
    int distance = -1;
    for (uint64_t seen = 0, front = 1; front != 0; distance++) {
        uint64_t next = 0;
        seen |= front;
        for (; front != 0; front &= front - 1) {
            next |= neighbors[__builtin_ctzll(front)];
        }
        front = next & ~seen;
    }
    return distance;
}

int lowercase_prefix(const char *text) {
    const size_t len = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    return text[len] != '\0' ? (int)len : 0;
}

static int height_of(const branch *tree, int *branches) {
    if (tree == NULL) {
        return 0;
    }
    ++*branches;
    const int left = height_of(tree->left, branches);
    const int right = height_of(tree->right, branches);
    return 1 + (left > right ? left : right);
}

int imbalance(const branch *root) {
    if (root == NULL) {
        return 0;
    }
    int branches = 1;
    const int left = height_of(root->left, &branches);
    const int right = height_of(root->right, &branches);
    return branches <= MOST_BRANCHES ? abs(left - right) : 0;
}

double shifted_rastrigin(const double *point, size_t len) {
    double sum = 10 * (double)len;
    for (size_t i = 0; i < len; i++) {
        const double y = point[i] - (0.37 * (double)i - 1.5);
        sum += y * y - 10 * cos(2 * M_PI * y);
    }
    return sum;
}
