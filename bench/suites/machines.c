/* How far a search drives a state machine, beside random search. */
#include "harness.h"
#include "suites.h"

#include <stdio.h>

enum {
    STEPS = 10000,
    TREE_COMMANDS = 100,
    QUEUE_COMMANDS = 320,
    DEPTH = 200,
    POPS = 50,
    LEAST_HEIGHT = 98,
    LEAST_FINDS = 19
};

typedef struct node {
    int key;
    struct node *sides[2];
} node;

typedef struct tree {
    node *root;
    qn_pool *keys;
} tree;

static node **place_of(node **at, int key) {
    while (*at != NULL && (*at)->key != key) {
        at = &(*at)->sides[key > (*at)->key];
    }
    return at;
}

static int height_of(const node *root) {
    const int left = root != NULL ? height_of(root->sides[0]) : -1;
    const int right = root != NULL ? height_of(root->sides[1]) : -1;
    return 1 + (left > right ? left : right);
}

static void plant(void *user) {
    ((tree *)user)->keys = QN_POOL(int);
}

static bool has_keys(const void *user) {
    return ((const tree *)user)->root != NULL;
}

static void insert(void *user) {
    tree *self = user;
    QN_DRAW(int, key, qn_int(-1000, 1000));
    node **at = place_of(&self->root, key);
    if (*at == NULL) {
        *at = qn_alloc(sizeof **at);
        **at = (node){.key = key};
        QN_POOL_ADD(self->keys, key);
    }
}

static void erase(void *user) {
    tree *self = user;
    QN_DRAW(int, key, qn_take_from_pool(self->keys));
    node **at = place_of(&self->root, key);
    node *gone = *at;
    QN_ASSERT(gone != NULL);
    if (gone->sides[1] == NULL) {
        *at = gone->sides[0];
        return;
    }
    node **next = &gone->sides[1];
    while ((*next)->sides[0] != NULL) {
        next = &(*next)->sides[0];
    }
    gone->key = (*next)->key;
    *next = (*next)->sides[1];
}

static void tall_tree(void *user) {
    (void)user;
    const tree *grown = qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(insert), QN_COMMAND(erase, .when = has_keys)),
                      .state_size = sizeof(tree), .max_commands = TREE_COMMANDS, .set_up = plant});
    qn_maximize(height_of(grown->root));
}

typedef struct queue {
    int depth;
    int pops;
} queue;

static bool has_items(const void *user) {
    return ((const queue *)user)->depth > 0;
}

static void push(void *user) {
    queue *self = user;
    QN_DRAW(int, item, qn_int(0, 1000));
    self->depth++;
    QN_ASSERT(self->depth < DEPTH || self->pops < POPS);
}

static void pop(void *user) {
    queue *self = user;
    self->depth--;
    self->pops++;
}

/* The target is a deep queue that has seen much use, and knows neither number of the bug. */
static void deep_queue(void *user) {
    (void)user;
    const queue *used = qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(push), QN_COMMAND(pop, .when = has_items)),
                      .state_size = sizeof(queue), .max_commands = QUEUE_COMMANDS});
    qn_maximize(used->depth * used->pops);
}

void machines_suite(void) {
    printf("In %d steps, on %d seeds.\n\n%-10s %22s %22s\n", STEPS, SEEDS, "",
           "height: median, least", "the queue's bug found");
    static const char *const strategies[] = {"random", "annealing"};
    for (size_t i = 0; i < COUNT(strategies); i++) {
        double heights[SEEDS];
        int found = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            const qn_options options = {
                .steps = STEPS, .strategy = strategies[i], .seed = seed, .max_shrinks = QN_NONE};
            qn_result *result = run_passing("tall_tree", tall_tree, NULL, &options);
            heights[seed - 1] = qn_result_best(result, NULL);
            qn_result_free(result);
            result = qn_run("deep_queue", deep_queue, NULL, &options);
            found += qn_result_status(result) == QN_FAILED;
            qn_result_free(result);
        }
        const double median = median_of(heights, SEEDS);
        printf("%-10s %17.0f, %3.0f %22d", strategies[i], median, heights[0], found);
        if (i > 0) {
            printf("  %s", judge(median >= LEAST_HEIGHT));
            printf(", %s", judge(found >= LEAST_FINDS));
        }
        printf("\n");
    }
}
