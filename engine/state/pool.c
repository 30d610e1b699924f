/* quench/machine.h: pools.
 *
 * The items of a case are numbered as they are added. An addition records its number, and so does a
 * draw. In an edited proposal the numbers are still the old ones, so each item also answers to the
 * number that was proposed where it was added. If a run of commands was copied, the latest item
 * with a number is meant. */
#include "state/pool.h"

#include "choice/scalar.h"
#include "gen/gen.h"
#include "gen/set.h"

#include <quench/machine.h>

#include <stdio.h>

#define MADE "made"

typedef struct item {
    qn_pool *pool; /* NULL once it is taken */
    size_t place;
    int64_t number;
    uint32_t call;
    alignas(max_align_t) char value[];
} item;

struct qn_pool {
    qn_type type;
    item **items;
    size_t len;
    size_t capacity;
};

/* All the pools of a case. */
typedef struct pools {
    qn_local local;
    bool has_any;
    uint32_t calls; /* of the machine, so far */
    int64_t added;
    bool is_scripted;
    int64_t next_scripted; /* the number that the next unproposed item of a script answers to */
    qn_set proposed;       /* from a number to the address of its item's address */
} pools;

static pools *pools_of(qn_running *run) {
    static const size_t kind = sizeof(pools);
    return (pools *)qn_case_local(run, &kind);
}

uint32_t *qn_calls_so_far(qn_running *run) {
    return &pools_of(run)->calls;
}

void qn_pools_follow_script(qn_running *run, int64_t first_number) {
    pools_of(run)->is_scripted = true;
    pools_of(run)->next_scripted = first_number;
}

typedef struct pool_gen {
    qn_gen gen;
    qn_pool *pool;
    bool takes;
} pool_gen;

static item *proposed_item(qn_running *run, int64_t number) {
    item **latest = qn_set_find(&pools_of(run)->proposed, (uint64_t)number);
    return latest != NULL && (*latest)->pool != NULL ? *latest : NULL;
}

bool qn_pools_have(qn_running *run, const qn_node *proposed) {
    for (const qn_node *node = proposed; node < proposed + proposed->size; node++) {
        if ((run->proposed_shapes[node->shape].flags & QN_SHAPE_REFERENCE) != 0 &&
            proposed_item(run, node->value.integer) == NULL) {
            return false;
        }
    }
    return true;
}

qn_pool *qn_pool_of(qn_type type) {
    qn_running *run = qn_running_for("QN_POOL");
    if (run == NULL) {
        return NULL;
    }
    pools_of(run)->has_any = true;
    qn_pool *pool = qn_case_take(run, sizeof *pool);
    *pool = (qn_pool){.type = type};
    return pool;
}

static void check_pool(qn_running *run, const qn_pool *pool) {
    if (pool == NULL || !pools_of(run)->has_any || !qn_arena_owns(&run->values, pool)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "this case has not made that pool; make it with QN_POOL in the set-up");
    }
}

static void answer_to(qn_running *run, int64_t number, item *added) {
    item **latest = qn_set_find(&pools_of(run)->proposed, (uint64_t)number);
    if (latest == NULL) {
        latest = qn_case_take(run, sizeof *latest);
        qn_set_add(&pools_of(run)->proposed, run, (uint64_t)number, latest);
    }
    *latest = added;
}

void qn_pool_add(qn_pool *pool, qn_type type, const void *item_value) {
    qn_running *run = qn_running_for("QN_POOL_ADD");
    if (run == NULL) {
        return;
    }
    check_pool(run, pool);
    if (!qn_type_fits(&pool->type, &type) || run->in_pure_function) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    run->in_pure_function
                        ? "QN_POOL_ADD: a precondition must not add %s to a pool of %s"
                        : "QN_POOL_ADD: the item is %s, but the pool holds %s",
                    qn_type_text(&type), qn_type_text(&pool->type));
    }
    if (pool->len == pool->capacity) {
        pool->capacity = 2 * pool->capacity + 8;
        item **items = qn_case_take(run, pool->capacity * sizeof *items);
        pool->items = pool->len > 0 ? memcpy(items, pool->items, pool->len * sizeof *items) : items;
    }
    item *added = qn_case_take(run, sizeof *added + type.size);
    *added = (item){pool, pool->len, pools_of(run)->added++, pools_of(run)->calls};
    memcpy(added->value, item_value, type.size);
    pool->items[pool->len++] = added;

    if (run->has_stopped_drawing) {
        answer_to(run, added->number, added);
        return;
    }
    qn_learn_key(run->key_names, qn_key_of(MADE), MADE);
    const qn_slot slot = qn_span_find(run, &QN_LAST(&run->frames)->span, qn_key_of(MADE));
    if (qn_proposes(run, slot, QN_NODE_INTEGER)) {
        answer_to(run, slot.proposed->value.integer, added);
    } else if (pools_of(run)->is_scripted) {
        answer_to(run, pools_of(run)->next_scripted++, added);
    }
    qn_shape only = qn_span_shape(QN_NODE_INTEGER, QN_TAG_CONSTANT, (size_t)added->number,
                                  (size_t)added->number);
    only.flags = QN_SHAPE_ADDITION;
    qn_choose_scalar(run, slot, &only);
}

size_t qn_pool_len(const qn_pool *pool) {
    return pool != NULL ? pool->len : 0;
}

const void *qn_pool_at(const qn_pool *pool, size_t index) {
    return index < qn_pool_len(pool) ? pool->items[index]->value : NULL;
}

/* The newest item is the likeliest to matter. */
static item *fresh_item(qn_running *run, const qn_pool *pool) {
    if (run->filler.simplest) {
        return pool->items[0];
    }
    qn_rng *rng = qn_filler_rng(&run->filler);
    return pool->items[qn_rng_one_in(rng, 4) ? pool->len - 1 : qn_rng_up_to(rng, pool->len - 1)];
}

static void draw_item(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const pool_gen *self = (const pool_gen *)gen;
    qn_pool *pool = self->pool;
    if (pool->len == 0) {
        qn_end_case(run, QN_VERDICT_DISCARDED,
                    "the pool of %s was empty; give its command a precondition", run->site->name);
    }
    item *drawn = qn_proposes(run, slot, QN_NODE_INTEGER)
                      ? proposed_item(run, slot.proposed->value.integer)
                      : NULL;
    if (drawn == NULL || drawn->pool != pool) {
        drawn = fresh_item(run, pool);
    }
    qn_shape numbers = gen->shape;
    numbers.max.integer = pools_of(run)->added - 1;
    slot.proposed = NULL;
    qn_choose_scalar(run, slot, &numbers);
    QN_LAST(&run->record->nodes)->value = qn_integer(drawn->number);
    memcpy(out, drawn->value, gen->type.size);
    if (run->printed != NULL && !qn_print_number(&gen->type, out, run->printed)) {
        char word[16];
        (void)snprintf(word, sizeof word, "#%u", drawn->call);
        qn_print_token(run->printed, QN_TOKEN_WORD, word);
    }
    if (self->takes) {
        pool->items[drawn->place] = pool->items[--pool->len];
        pool->items[drawn->place]->place = drawn->place;
        drawn->pool = NULL;
    }
}

static const qn_gen_ops pool_ops = {draw_item, NULL, qn_refuse_to_encode};

static const qn_gen *new_pool_gen(qn_pool *pool, bool takes) {
    if (qn_current == NULL) {
        return qn_gen_invalid(
            "qn_from_pool: a pool belongs to one case, so this cannot be kept in a QN_GEN");
    }
    check_pool(qn_current, pool);
    const qn_shape shape = {.kind = QN_NODE_INTEGER,
                            .tag = QN_TAG_REFERENCE,
                            .flags = QN_SHAPE_NOMINAL | QN_SHAPE_REFERENCE |
                                     (takes ? QN_SHAPE_REMOVAL : 0)};
    pool_gen *self = qn_gen_new(sizeof *self, &pool_ops, pool->type, shape);
    self->gen.opaque = "a pool";
    self->pool = pool;
    self->takes = takes;
    return &self->gen;
}

const qn_gen *qn_from_pool(qn_pool *pool) {
    return new_pool_gen(pool, false);
}

const qn_gen *qn_take_from_pool(qn_pool *pool) {
    return new_pool_gen(pool, true);
}
