/* A harness's custom mutator and crossover, and the LLVMFuzzerMutate that they may call. */
#include "cli/harness.h"

#include "choice/strings.h"
#include "growth/growth.h"
#include "mutate/mutator.h"
#include "platform/pages.h"

#include <quench/quench.h>

enum {
    PARENTS = 16
};

/* Cases that the search has lately made moves from, as the second parents of a crossover. A worker
 * shares them with its parent and adds to them only after a case, so that a case which killed it
 * is made again from the same. */
typedef struct parents {
    size_t count; /* so far */
    size_t lens[PARENTS];
    uint8_t bytes[]; /* `max_size` for each */
} parents;

/* The harness's functions have no context to give back to ours. */
static struct {
    qn_custom_mutator *mutate;
    qn_custom_crossover *cross;

    /* Of the search that is under way, if any. */
    const qn_corpus *corpus;
    size_t max_size;
    parents *parents;
    qn_text parent; /* of the running case, if `has_parent` */
    bool has_parent;

    qn_mutator *mutator;
    qn_edit edit;
    qn_tree before;
    qn_tree after;
} custom;

void qn_use_custom_mutator(qn_custom_mutator *mutator) {
    custom.mutate = mutator;
}

void qn_use_custom_crossover(qn_custom_crossover *crossover) {
    custom.cross = crossover;
}

size_t qn_mutate_bytes_(uint8_t *bytes, size_t len, size_t most_len) {
    const qn_shape list = {.kind = QN_NODE_LIST,
                           .max.integer = (int64_t)QN_MIN(most_len, (size_t)QN_MAX_LENGTH)};
    qn_tree *before = &custom.before;
    custom.mutator = custom.mutator != NULL ? custom.mutator : qn_mutator_create();
    custom.edit.tree = &custom.after;
    qn_tree_clear(before);
    qn_tree_add(before, qn_tree_intern(before, (qn_shape){.kind = QN_NODE_GROUP}), qn_integer(0));
    qn_tree_add(before, qn_tree_intern(before, list), qn_integer(0));
    qn_tree_close(before, 0);
    len = QN_MIN(len, (size_t)list.max.integer);
    qn_put_string(before, 1, len > 0 ? bytes : &(uint8_t){0}, QN_MAX(len, 1));
    before->nodes.items[1].shape = qn_tree_intern(before, list);
    if (!qn_mutate(custom.mutator, &custom.edit, before)) {
        return len;
    }
    len = 0;
    for (uint32_t node = 2; node < qn_tree_len(&custom.after); node++) {
        for (uint32_t i = 0; i < qn_choices_at(&custom.after, node) && len < most_len; i++) {
            bytes[len++] = (uint8_t)qn_get_value(&custom.after, (qn_place){node, i}).integer;
        }
    }
    return len;
}

/* A sample or an earlier parent; with neither, the first parent itself. */
static qn_input_bytes second_parent(qn_input_bytes first, qn_rng *rng) {
    const size_t kept = custom.parents != NULL ? QN_MIN(custom.parents->count, (size_t)PARENTS) : 0;
    const size_t samples = custom.corpus != NULL ? custom.corpus->samples.len : 0;
    if (samples > 0 && (kept == 0 || qn_rng_one_in(rng, 2))) {
        const qn_text *sample = &custom.corpus->samples.items[qn_rng_next(rng) % samples];
        return (qn_input_bytes){(uint8_t *)sample->items, QN_MIN(sample->len, custom.max_size)};
    }
    const size_t which = kept > 0 ? qn_rng_next(rng) % kept : 0;
    return kept > 0 ? (qn_input_bytes){custom.parents->bytes + which * custom.max_size,
                                       QN_MIN(custom.parents->lens[which], custom.max_size)}
                    : first;
}

static void make_custom_move(void *value, const qn_step *at, void *user) {
    (void)user;
    qn_input_bytes *input = value;
    const size_t most_len = qn_size();
    QN_DRAW(uint32_t, seed, qn_u32(0, UINT32_MAX));
    qn_rng *rng = &custom.edit.rng;
    qn_rng_seed(rng, qn_hash_mix(seed, at->step));
    seed ^= (uint32_t)at->step;
    if (custom.parents != NULL) {
        qn_text_truncate(&custom.parent, 0);
        qn_text_add_bytes(&custom.parent, input->items, QN_MIN(input->len, custom.max_size));
        custom.has_parent = true;
    }
    uint8_t *out = qn_alloc(most_len + 1);
    size_t len = 0;
    if (custom.cross != NULL && (custom.mutate == NULL || qn_rng_one_in(rng, 2))) {
        const qn_input_bytes second = second_parent(*input, rng);
        len = custom.cross(input->items, input->len, second.items, second.len, out, most_len, seed);
    } else {
        len = custom.mutate(memcpy(out, input->items, input->len), input->len, most_len, seed);
    }
    if (len > 0) { /* or else it could make nothing */
        *input = (qn_input_bytes){out, QN_MIN(len, most_len)};
    }
}

const qn_gen *qn_with_custom_moves(const qn_gen *bytes) {
    return custom.mutate != NULL || custom.cross != NULL
               ? qn_add_neighbor(bytes, make_custom_move, NULL)
               : bytes;
}

void qn_keep_for_crossover(void) {
    if (custom.has_parent && custom.parents != NULL) {
        const size_t which = custom.parents->count++ % PARENTS;
        custom.parents->lens[which] = custom.parent.len;
        memcpy(custom.parents->bytes + which * custom.max_size, qn_text_string(&custom.parent),
               custom.parent.len);
    }
    custom.has_parent = false;
}

void qn_search_harness(const qn_trial *trial, const qn_plan *plan, qn_findings *findings) {
    const size_t bytes = sizeof(parents) + PARENTS * plan->max_size;
    custom.corpus = plan->corpus;
    custom.max_size = plan->max_size;
    custom.parents = custom.cross != NULL ? qn_pages_map(bytes, true) : NULL;
    qn_search_in_phases(trial, plan, findings);
    qn_pages_unmap(custom.parents, bytes);
    custom.parents = NULL;
    custom.corpus = NULL;
}
