/* The classic problems for libFuzzer: libfuzzer-search PROBLEM OPTIMUM FEEDBACK STEPS SEED.
 * It prints the utility of each step.
 *
 * libFuzzer has no utility, so it gets one through extra counters, in either of two ways. With
 * `levels`, each of 256 levels of the utility is a feature. With `records`, each new best is. */
#include "problems/subjects.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEVELS = 256,
    COUNTERS = 4096,
    RASTRIGIN_WORST = 900
};

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTERS];

static const uint8_t *input;
static size_t input_left;

/* A number below `bound`, from so many bytes. The input is padded with zeros. */
static int take(size_t bytes, uint32_t bound) {
    uint32_t value = 0;
    for (; bytes > 0 && input_left > 0; bytes--, input_left--) {
        value = value << 8 | *input++;
    }
    return (int)(value % bound);
}

static int items[MOST_SORTED];

static size_t take_items(size_t least, size_t bytes, uint32_t bound) {
    size_t len = 0;
    while (len < least || input_left >= bytes) {
        items[len++] = take(bytes, bound);
    }
    return len;
}

static double isort_64(void) {
    return inversions(items, take_items(64, 1, 256));
}

static double qsort_64(void) {
    return quicksort_cost(items, take_items(64, 1, 256), FIRST_ITEM);
}

static double qsort_1000(void) {
    return quicksort_cost(items, take_items(0, 4, 2000000001), FIRST_ITEM);
}

static double median3_64(void) {
    return quicksort_cost(items, take_items(64, 1, 256), MEDIAN_OF_THREE);
}

static double hash_64(void) {
    char letters[HASH_KEYS][9];
    char *keys[HASH_KEYS];
    for (size_t key = 0; key < HASH_KEYS; key++) {
        const int len = 1 + take(1, 8);
        for (size_t i = 0; i < 8; i++) {
            letters[key][i] = (char)('a' + take(1, 26));
        }
        letters[key][len] = '\0';
        keys[key] = letters[key];
    }
    return chain_collisions(keys, HASH_KEYS);
}

static double bst_100(void) {
    return search_tree_height(items, take_items(0, 2, 10000));
}

static double path_200(void) {
    return path_end(items, take_items(0, 1, 4));
}

static double graph_42(void) {
    edge edges[200];
    size_t len = 0;
    for (; input_left >= 2; len++) {
        edges[len].from = take(1, GRAPH_NODES);
        edges[len].to = take(1, GRAPH_NODES);
    }
    return eccentricity(edges, len);
}

static double prefix_32(void) {
    char text[33] = {0};
    for (size_t i = 0; input_left > 0; i++) {
        text[i] = (char)(' ' + (take(1, 256) + 95 - ' ') % 95);
    }
    return lowercase_prefix(text);
}

static branch *take_tree(branch **unused) {
    if (take(1, 2) == 0) {
        return NULL;
    }
    branch *node = (*unused)++;
    node->left = take_tree(unused);
    node->right = take_tree(unused);
    return node;
}

static double tree_50(void) {
    branch nodes[2 * MOST_BRANCHES + 1];
    branch *unused = nodes;
    return imbalance(take_tree(&unused));
}

static double rastrigin_10(void) {
    double point[10];
    for (size_t i = 0; i < 10; i++) {
        point[i] = take(2, 65536) / 65535.0 * 10.24 - 5.12;
    }
    return shifted_rastrigin(point, 10);
}

typedef struct decoder {
    const char *name;
    double (*utility)(void);
    size_t bytes;
} decoder;

static const decoder decoders[] = {
    {"isort-64", isort_64, 64},         {"qsort-64", qsort_64, 64},
    {"qsort-1000", qsort_1000, 4000},   {"median3-64", median3_64, 64},
    {"hash-64", hash_64, 576},          {"bst-100", bst_100, 200},
    {"path-200", path_200, 200},        {"graph-42", graph_42, 400},
    {"prefix-32", prefix_32, 32},       {"tree-50", tree_50, 101},
    {"rastrigin-10", rastrigin_10, 20},
};

static const decoder *posed = decoders;
static double optimum;
static bool by_records;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static char flags[3][32];
    static char *arguments[] = {"",  flags[0], flags[1], flags[2], "-len_control=0", "-entropic=0",
                                NULL};
    char *const *given = *argv;
    while (strcmp(posed->name, given[1]) != 0) {
        posed++;
    }
    optimum = strtod(given[2], NULL);
    by_records = strcmp(given[3], "records") == 0;
    (void)snprintf(flags[0], sizeof flags[0], "-runs=%s", given[4]);
    (void)snprintf(flags[1], sizeof flags[1], "-seed=%s", given[5]);
    (void)snprintf(flags[2], sizeof flags[2], "-max_len=%zu", posed->bytes);
    /* The older schedule favors the latest inputs, which are the best of the records. */
    *argc = by_records ? 6 : 5;
    arguments[0] = given[0];
    *argv = arguments;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static double best;
    static size_t records;
    input = data;
    input_left = size < posed->bytes ? size : posed->bytes;
    const double utility = posed->utility();
    const double share = optimum > 0 ? utility / optimum : 1 - utility / RASTRIGIN_WORST;
    if (!by_records) {
        counters[share > 0 ? (size_t)(share * (LEVELS - 1)) : 0] = 1;
    } else if (share > best) {
        best = share;
        counters[records++ % COUNTERS] = 1;
    }
    printf("%.17g\n", utility);
    return 0;
}
