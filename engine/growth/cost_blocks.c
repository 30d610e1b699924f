/* Each block's runs, and the bytes that each call of libc's mem* and str* functions goes over. A
 * faint loop shows in its own count, however heavy the rest is. The clock checks for what blocks
 * cannot see. */
#include "feedback/places.h"
#include "growth/limits.h"
#include "growth/screen.h"

#include <math.h>

static bool suits(const qn_signs *signs) {
    return signs->is_by_blocks;
}

static void screen(qn_screen *self) {
    qn_cost_count.screen(self);
}

static double work(const qn_signs *signs, const qn_tree *record, const qn_outcome *outcome,
                   double ms) {
    return qn_cost_count.work(signs, record, outcome, ms);
}

typedef struct steep_block {
    uint64_t id;
    double runs;
    double exponent;
    const char *place;
} steep_block;

typedef QN_VEC(steep_block) steep_blocks;

static void list_steep_blocks(const qn_curves *curves, const qn_cost_row *own, qn_places *places,
                              steep_blocks *blocks) {
    QN_FOR_ROWS(row, curves) {
        const qn_judgment judgment =
            row->is_block ? qn_judge_row(curves, row, true) : (qn_judgment){0};
        if (row == own || judgment.answer == QN_EXCEEDS) {
            *QN_PUSH(blocks) = (steep_block){row->id, qn_cost_at(curves, row, curves->count - 1),
                                             judgment.growth.exponent, NULL};
            qn_places_want(places, qn_block_of(row->id));
        }
    }
    for (steep_block *each = blocks->items; each < QN_END(blocks); each++) {
        each->place = qn_place_of_block(places, qn_block_of(each->id));
    }
}

/* The stack is the same in a smaller member, once the block runs often in that. */
static void trace(qn_curves *curves, uint64_t id, qn_cause_name *name) {
    const qn_cost_row *row = qn_find_row(curves, id);
    size_t point = curves->count - 1;
    while (curves->pattern != NULL && point > 0 &&
           curves->points[point].work > qn_heavy_work / 100 &&
           qn_cost_at(curves, row, point - 1) > qn_least_count &&
           (point < 2 || qn_is_steep(curves, row, point - 2, point - 1))) {
        point--;
    }
    if (curves->pattern == NULL || qn_measure(curves, curves->points[point].n)) {
        qn_input input = curves->input;
        input.traced = qn_block_of(id);
        qn_trace_callers(curves, input, name);
    }
}

/* The hottest steep block in a function, if it is at least of this class; or NULL. */
static const steep_block *steep_in(const steep_blocks *blocks, const char *place, double exponent) {
    const steep_block *found = NULL;
    for (const steep_block *each = blocks->items; each < QN_END(blocks); each++) {
        if (each->exponent >= exponent - qn_same_class && qn_in_same_function(each->place, place) &&
            (found == NULL || each->runs > found->runs)) {
            found = each;
        }
    }
    return found;
}

/* A function that is called n^2 times is not the cause: the loop that calls it is. So this goes to
 * the outermost caller that is as steep. It leaves that one's callers in the name. */
static const steep_block *outermost(qn_curves *curves, const steep_blocks *blocks,
                                    const steep_block *block, qn_cause_name *name) {
    for (size_t moves = 0; moves < blocks->len; moves++) {
        trace(curves, block->id, name);
        const steep_block *outer = NULL;
        for (size_t i = 0; i < name->callers.len; i++) {
            const steep_block *caller =
                steep_in(blocks, name->callers.items[i].items, block->exponent);
            /* In a recursion, each is the other's caller. */
            outer = caller != NULL && qn_index_find(&name->rows, caller->id) == QN_ABSENT ? caller
                                                                                          : outer;
        }
        *qn_index_at(&name->rows, block->id) = 0;
        if (outer == NULL) {
            break;
        }
        block = outer;
    }
    return block;
}

/* Whether a steep function is called, at some remove, from the cause's. */
static bool is_under(qn_curves *curves, const steep_block *block, const steep_block *cause) {
    qn_cause_name traced = {0};
    trace(curves, block->id, &traced);
    bool is = false;
    for (size_t i = 0; i < traced.callers.len; i++) {
        is |= qn_in_same_function(traced.callers.items[i].items, cause->place);
    }
    qn_cause_name_release(&traced);
    return is && block->exponent <= cause->exponent + qn_same_class;
}

static void add_function(qn_cause_name *name, const steep_blocks *blocks, const char *place) {
    for (const steep_block *each = blocks->items; each < QN_END(blocks); each++) {
        if (qn_in_same_function(each->place, place)) {
            *qn_index_at(&name->rows, each->id) = 0;
        }
    }
}

static void locate(qn_curves *curves, const qn_cost_row *row, qn_cause_name *name) {
    if (!row->is_block) {
        qn_cost_time.locate(curves, row, name);
        return;
    }
    const uint64_t id = row->id;
    qn_places places = {0};
    steep_blocks blocks = {0};
    list_steep_blocks(curves, row, &places, &blocks);
    const steep_block *own = blocks.items;
    while (own->id != id) {
        own++;
    }
    const steep_block *cause =
        outermost(curves, &blocks, steep_in(&blocks, own->place, own->exponent), name);
    qn_text_add(&name->place, cause->place);
    name->traced_row = cause->id;
    add_function(name, &blocks, cause->place);
    for (const steep_block *each = blocks.items; each < QN_END(&blocks); each++) {
        const bool is_other = !qn_in_same_function(each->place, cause->place) &&
                              each == steep_in(&blocks, each->place, -INFINITY);
        const qn_text place = {(char *)each->place, strlen(each->place), 0};
        if (is_other &&
            (qn_index_find(&name->rows, each->id) != QN_ABSENT ||
             qn_has_function(&name->callers, &place) || is_under(curves, each, cause))) {
            add_function(name, &blocks, each->place);
            qn_texts_add(&name->partners, each->place);
        }
    }
    QN_RELEASE(&blocks);
    qn_places_release(&places);
}

const qn_cost_kind qn_cost_blocks = {.name = "blocks",
                                     .suits = suits,
                                     .judges_blocks = true,
                                     .screen = screen,
                                     .work = work,
                                     .locate = locate,
                                     .check = &qn_cost_time};
