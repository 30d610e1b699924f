/* The move that makes a whole graph from a short recipe: a few strands of edges whose fields follow
 * the turn, such as (i, i + 1) for a path and (0, n - i) for a star.
 *
 * Edits of single edges seldom get from one regular graph to another, and a recipe that is nearly
 * right may score less than the current case. So this climbs among recipes by itself, for as long
 * as they get better. */
#include "mutate/move.h"

#include "choice/edges.h"
#include "mutate/tuning.h"

enum {
    MOST_STRANDS = 4,
    /* A recipe is run for several rounds only up to so many edges. */
    MOST_EDGES = 1 << 16
};

/* What a field is in turn i of n. In each further round, NEXT and PREVIOUS reach one further. */
typedef enum course {
    LEAST,
    MOST,
    RISING,
    NEXT,
    FALLING,
    PREVIOUS,
    HALF, /* i / 2, the parent in a binary tree */
    COURSES
} course;

typedef struct strand {
    course fields[QN_MOST_EDGE_NODES];
} strand;

typedef struct recipe {
    uint32_t strand_count;
    strand strands[MOST_STRANDS];
    bool takes_turns; /* or else each strand is whole before the next */
    bool fills;       /* the list, by more rounds */
} recipe;

struct qn_move_state {
    qn_rest rest;
    uint32_t list; /* its node */
    recipe best;
    recipe tried;
    double best_score;
    uint32_t failures; /* since the best */
    bool has_paid;
};

static strand fresh_strand(qn_rng *rng) {
    strand made;
    for (size_t field = 0; field < QN_MOST_EDGE_NODES; field++) {
        made.fields[field] = (course)qn_rng_below(rng, COURSES);
    }
    return made;
}

static recipe fresh_recipe(qn_rng *rng) {
    recipe made = {.strand_count = 1 + qn_rng_below(rng, MOST_STRANDS),
                   .takes_turns = qn_rng_one_in(rng, 2),
                   .fills = qn_rng_one_in(rng, 2)};
    for (size_t i = 0; i < MOST_STRANDS; i++) {
        made.strands[i] = fresh_strand(rng);
    }
    return made;
}

static recipe varied_recipe(qn_rng *rng, recipe made, uint32_t fields) {
    strand *one = &made.strands[qn_rng_below(rng, made.strand_count)];
    strand *other = &made.strands[qn_rng_below(rng, made.strand_count)];
    const uint32_t pick = qn_rng_below(rng, 10);
    if (pick < 3) {
        one->fields[1 + qn_rng_below(rng, fields)] = (course)qn_rng_below(rng, COURSES);
    } else if (pick < 6) {
        *one = fresh_strand(rng);
    } else if (pick < 8) {
        made.strand_count = 1 + qn_rng_below(rng, MOST_STRANDS);
        made.strands[made.strand_count - 1] = fresh_strand(rng);
    } else if (pick == 8) {
        QN_SWAP(one, other);
    } else {
        *(qn_rng_one_in(rng, 2) ? &made.takes_turns : &made.fills) ^= true;
    }
    return made;
}

/* How many steps of `turns` a field is above its least value. */
static uint64_t level_of(course field, uint64_t turn, uint64_t turns, uint64_t round) {
    const uint64_t ahead = QN_MIN(turn + 1 + round, turns);
    const uint64_t levels[COURSES] = {[MOST] = turns,
                                      [RISING] = turn,
                                      [NEXT] = ahead,
                                      [FALLING] = turns - turn,
                                      [PREVIOUS] = turns - ahead,
                                      [HALF] = turn / 2};
    return levels[field];
}

/* Vertices are numbered one after another, and any other field is spread over its range. */
static void add_edge(qn_edit *edit, const qn_edges *edges, const strand *form, uint64_t turn,
                     uint64_t turns, uint64_t round) {
    qn_items_add(&edit->items, edges->items, edges->stride, 1);
    qn_node *item = QN_END(&edit->items.nodes) - edges->stride;
    for (uint32_t at = 1; at < edges->stride; at++) {
        const qn_shape *shape = qn_edit_shape(edit, &item[at]);
        const bool is_end = at == edges->ends[0] || at == edges->ends[1];
        if (qn_is_movable(shape)) {
            const double step =
                is_end ? 1 : qn_difference(shape, shape->max, shape->min) / (double)turns;
            item[at].value = qn_stepped(
                shape, shape->min, step * (double)level_of(form->fields[at], turn, turns, round));
        }
    }
}

static bool follow_recipe(qn_edit *edit, const qn_edges *edges, const recipe *made) {
    const uint64_t room = QN_MIN(edit->row.max_count, (uint32_t)QN_MAX_CHOICES / 2 / edges->stride);
    const uint64_t turns = QN_MIN(qn_width(&edges->vertices), room / made->strand_count);
    const uint64_t once = turns * made->strand_count;
    if (once == 0) {
        return false;
    }
    const uint64_t count = made->fills ? QN_MAX(QN_MIN(room, (uint64_t)MOST_EDGES), once) : once;
    qn_items_begin(&edit->items, edit->tree, &edit->row);
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t nth = i % once;
        const uint64_t which = made->takes_turns ? nth % made->strand_count : nth / turns;
        add_edge(edit, edges, &made->strands[which],
                 made->takes_turns ? nth / made->strand_count : nth % turns, turns, i / once);
    }
    edit->counter = qn_place_of(0);
    return qn_edit_replace(edit, (qn_range){0, edit->row.count});
}

static bool is_ready(qn_move_state *self, const qn_move_context *context) {
    return qn_has_rested(&self->rest, context);
}

static bool begin(qn_edit *edit) {
    qn_move_state *self = edit->state;
    qn_edges edges;
    if (qn_shape_at(edit->tree, edit->row.parent)->kind != QN_NODE_LIST ||
        !qn_read_edges(&edges, edit->tree, &edit->row)) {
        return false;
    }
    self->list = edit->row.parent;
    self->best_score = -INFINITY;
    self->failures = 0;
    self->has_paid = false;
    self->tried = self->best = fresh_recipe(&edit->rng);
    return follow_recipe(edit, &edges, &self->tried);
}

static bool go_on(qn_edit *edit, const qn_move_context *context) {
    qn_move_state *self = edit->state;
    self->has_paid |= context->gain > 0;
    self->failures = context->score > self->best_score ? 0 : self->failures + 1;
    if (context->score >= self->best_score) {
        self->best_score = context->score;
        self->best = self->tried;
    }
    qn_edges edges;
    if (self->failures < weave_patience && qn_load_free_list(edit, self->list) &&
        qn_read_edges(&edges, edit->tree, &edit->row)) {
        self->tried = qn_rng_one_in(&edit->rng, 4)
                          ? fresh_recipe(&edit->rng)
                          : varied_recipe(&edit->rng, self->best, edges.stride - 1);
        if (follow_recipe(edit, &edges, &self->tried)) {
            return true;
        }
    }
    qn_begin_rest(&self->rest, context, self->has_paid, edit->row.count / 4);
    return false;
}

static const qn_stateful stateful = {sizeof(qn_move_state), .is_ready = is_ready,
                                     .follow_up = go_on};
const qn_move qn_move_weave = {begin, QN_SITE_ROW, QN_HAS_EDGES, &stateful};
