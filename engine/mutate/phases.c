/* The move for a machine with a pool, whose worst cases come in phases: add many items, take out
 * every second one, add many others. No single call of that gains anything, so it makes whole
 * phases.
 */
#include "mutate/move.h"

enum {
    MOST_ROUNDS = 6,
    MOST_PERIOD = 4,
    CALL_TRIES = 16
};

struct qn_move_state {
    QN_VEC(int64_t) live; /* the numbers of the items in the pools, the oldest first */
};

/* A call to copy, and the node in it that adds an item or refers to one. */
typedef struct model {
    qn_nodes *nodes;
    uint32_t link;
} model;

static bool has_flag(const qn_edit *edit, const qn_node *node, uint32_t flag) {
    return (qn_edit_shape(edit, node)->flags & flag) != 0;
}

static bool find_model(qn_edit *edit, uint32_t flag, model *found) {
    const uint32_t first = qn_rng_below(&edit->rng, edit->row.count);
    for (uint32_t i = 0; i < edit->row.count; i++) {
        const uint32_t item = i < CALL_TRIES ? qn_rng_below(&edit->rng, edit->row.count)
                                             : (first + i) % edit->row.count;
        const qn_node *nodes = qn_edit_read(edit, found->nodes, item, 1);
        for (found->link = 0; found->link < found->nodes->len; found->link++) {
            if (has_flag(edit, &nodes[found->link], flag)) {
                return true;
            }
        }
    }
    return false;
}

static void list_live_items(qn_edit *edit, uint32_t calls) {
    __typeof__(edit->state->live) *live = &edit->state->live;
    const qn_node *nodes = edit->tree->nodes.items;
    live->len = 0;
    QN_RESERVE(live, 1);
    for (const qn_node *node = nodes + 1; node < nodes + qn_row_place(&edit->row, calls).node;
         node++) {
        if (has_flag(edit, node, QN_SHAPE_ADDITION)) {
            *QN_PUSH(live) = node->value.integer;
        }
        size_t place = has_flag(edit, node, QN_SHAPE_REMOVAL) ? live->len : 0;
        while (place > 0 && live->items[place - 1] != node->value.integer) {
            place--;
        }
        if (place > 0) {
            memmove(live->items + place - 1, live->items + place,
                    (live->len-- - place) * sizeof *live->items);
        }
    }
}

static void add_call(qn_edit *edit, model call, int64_t number) {
    call.nodes->items[call.link].value.integer = number;
    qn_items_add(&edit->items, call.nodes->items, (uint32_t)call.nodes->len, 1);
}

/* Which of the live items a phase goes over: one in each period, or all but one. */
typedef struct comb {
    uint32_t period;
    uint32_t offset;
    bool is_inverse;
} comb;

static void add_sweep(qn_edit *edit, model user, comb teeth) {
    __typeof__(edit->state->live) *live = &edit->state->live;
    const bool removes = has_flag(edit, &user.nodes->items[user.link], QN_SHAPE_REMOVAL);
    size_t kept = 0;
    for (size_t i = 0; i < live->len; i++) {
        const bool is_hit = (i % teeth.period == teeth.offset) != teeth.is_inverse;
        if (is_hit) {
            add_call(edit, user, live->items[i]);
        }
        live->items[kept] = live->items[i];
        kept += !(is_hit && removes);
    }
    live->len = kept;
}

/* How one value of the adding call changes from phase to phase. */
static void vary(qn_edit *edit, qn_node *node, uint32_t style) {
    const qn_shape *shape = qn_edit_shape(edit, node);
    const double size = fabs(qn_difference(shape, node->value, qn_simplest(shape)));
    const double steps[] = {0, 1, 1, -1, fmax(size, 1), size + 1};
    node->value = qn_stepped(shape, node->value, steps[style % QN_COUNT(steps)]);
}

static comb any_comb(qn_rng *rng) {
    const uint32_t period = qn_rng_one_in(rng, 2) ? 2 : 1 + qn_rng_below(rng, MOST_PERIOD);
    return (comb){period, qn_rng_below(rng, period), period > 2 && qn_rng_one_in(rng, 2)};
}

/* The phases go at the end, or take the place of all from the site or from the start. */
static bool phase(qn_edit *edit) {
    qn_rng *rng = &edit->rng;
    model adder = {&edit->nodes, 0};
    model user = {&edit->other_nodes, 0};
    if (edit->row.is_flat || edit->row.count == 0 || !find_model(edit, QN_SHAPE_ADDITION, &adder) ||
        !find_model(edit, QN_SHAPE_REFERENCE, &user)) {
        return false;
    }
    const uint32_t from = (const uint32_t[]){0, 0, edit->item, edit->row.count}[edit->scale % 4];
    list_live_items(edit, from);
    const uint32_t leaf = qn_edit_find_leaf(edit, adder.nodes->items, (uint32_t)adder.nodes->len);
    const bool has_leaf = leaf < adder.nodes->len;
    qn_node *varied = &adder.nodes->items[has_leaf ? leaf : 0];
    if (has_leaf && from == 0 && !qn_rng_one_in(rng, 4)) {
        varied->value = qn_simplest(qn_edit_shape(edit, varied));
    }
    const comb teeth = any_comb(rng);
    const uint32_t style = qn_rng_below(rng, UINT16_MAX);
    const bool halves = !qn_rng_one_in(rng, 3);
    const uint32_t room =
        QN_MAX(QN_MIN(edit->row.max_count, (uint32_t)UINT16_MAX), from + 2) - from;
    uint32_t count = edit->scale < 4 ? (uint32_t)qn_rng_magnitude(rng, room / 2)
                                     : 1 + qn_rng_below(rng, room / 2);
    int64_t number = qn_tree_len(edit->tree); /* no item has one so high */
    for (uint32_t rounds = 1 + qn_rng_below(rng, MOST_ROUNDS);
         rounds > 0 && edit->items.count < room; rounds--) {
        if (edit->state->live.len > 0) {
            add_sweep(edit, user, teeth);
            if (has_leaf) {
                vary(edit, varied, style);
            }
        }
        for (uint32_t i = 0; i < count; i++) {
            *QN_PUSH(&edit->state->live) = number;
            add_call(edit, adder, number++);
        }
        count = halves ? (count + 1) / 2 : count;
    }
    return qn_edit_replace(edit, (qn_range){from, edit->row.count - from});
}

static void release(qn_move_state *self) {
    QN_RELEASE(&self->live);
}

static const qn_stateful stateful = {sizeof(qn_move_state), .release = release};
const qn_move qn_move_phase = {phase, QN_SITE_ROW, QN_HAS_POOL, &stateful};
