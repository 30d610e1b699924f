#include "case/span.h"

#include "choice/scalar.h"
#include "platform/wide.h"

static void make_room(qn_running *run, uint32_t nodes) {
    if (run->record->nodes.len + nodes > QN_MAX_NODES || run->record->shapes.len >= QN_MAX_NODES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case drew more than %d values", QN_MAX_NODES);
    }
}

/* The index in the record of a shape as it is in this slot. */
static inline uint32_t placed(const qn_running *run, qn_slot slot, const qn_shape *shape) {
    return qn_tree_intern_as(run->record, shape, slot.key, shape->flags | run->flags | slot.flags);
}

static qn_value replay_or_fill(qn_running *run, qn_slot slot, const qn_shape *shape) {
    if (!qn_proposes(run, slot, shape->kind)) {
        return qn_fresh_scalar(&run->filler, run->record, shape);
    }
    qn_value value = slot.proposed->value;
    if (((qn_proposed_shape(run, slot)->flags ^ shape->flags) & QN_SHAPE_BIASED) != 0) {
        /* The range has changed across INT64_MAX. What the new one cannot hold goes to its end. */
        const bool biased = (shape->flags & QN_SHAPE_BIASED) != 0;
        const int64_t end = biased ? INT64_MIN : INT64_MAX;
        value.integer = (value.integer < 0) == biased ? end : qn_toggle_bias(value.integer);
    }
    return qn_clamp(shape, value);
}

qn_value qn_choose_scalar(qn_running *run, qn_slot slot, const qn_shape *shape) {
    const qn_value value = replay_or_fill(run, slot, shape);
    make_room(run, 1);
    qn_tree_add(run->record, placed(run, slot, shape), value);
    return value;
}

void qn_span_open(qn_running *run, qn_span *span, qn_slot slot, const qn_shape *shape,
                  int64_t value) {
    if (run->depth == QN_MAX_DEPTH) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case's values nest more than %d deep",
                    QN_MAX_DEPTH);
    }
    make_room(run, 1);
    const bool proposed = qn_proposes(run, slot, shape->kind);
    span->next = proposed ? slot.proposed + 1 : NULL;
    span->end = proposed ? slot.proposed + slot.proposed->size : NULL;
    span->node = qn_tree_add(run->record, placed(run, slot, shape), qn_integer(value));
    span->first_cursor = (uint32_t)run->cursors.len;
    span->outer_flags = run->flags;
    span->outer_level = run->level;
    run->record->nodes.items[span->node].size = 0;
    run->flags |= slot.flags & QN_SHAPE_INHERITED;
    run->flags |= shape->kind == QN_NODE_LIST ? QN_SHAPE_LISTED : 0;
    run->level += shape->kind != QN_NODE_ALTERNATIVE;
    run->depth++;
}

uint32_t qn_list_open(qn_running *run, qn_span *span, qn_slot slot, const qn_shape *shape,
                      uint64_t fresh_limit) {
    uint32_t len = 0;
    if (qn_proposes(run, slot, QN_NODE_LIST)) {
        len = (uint32_t)qn_clamp_integer(shape, slot.proposed->value.integer);
    } else {
        qn_shape here = *shape;
        here.flags |= run->flags;
        len = qn_fresh_length(&run->filler, run->record, &here, fresh_limit);
    }
    qn_span_open(run, span, slot, shape, len);
    return len;
}

/* Two nodes as a vector: of each its value, and its size with its shape. */
typedef uint64_t node_pair __attribute__((vector_size(2 * sizeof(qn_node)), aligned(8), may_alias));

static uint64_t leaf_bits(uint32_t shape) {
    const union {
        qn_node node;
        uint64_t halves[2];
    } leaf = {{.size = 1, .shape = shape}};
    return leaf.halves[1];
}

/* Copies two or more proposed items if all have the first one's shape and are in bounds, as in
 * nearly all proposals. It needs no branch: an offset is from 0 to a width below 2^63 exactly if
 * neither it nor the rest of the width is negative. */
QN_WIDE static bool copy_integers(qn_node *restrict to, const qn_node *restrict from,
                                  uint32_t count, const qn_shape *item, uint32_t shape) {
    const uint64_t min = (uint64_t)item->min.integer;
    const node_pair least = {min, leaf_bits(from->shape), min, leaf_bits(from->shape)};
    const node_pair copied_least = {min, leaf_bits(shape), min, leaf_bits(shape)};
    const node_pair width = {qn_width(item), 0, qn_width(item), 0};
    node_pair offset = *(const node_pair *)&from[count - 2] - least;
    node_pair signs = width | offset | (width - offset);
    *(node_pair *)&to[count - 2] = offset + copied_least;
#pragma GCC unroll 4
    for (size_t i = 0; i + 2 < count; i += 2) {
        offset = *(const node_pair *)&from[i] - least;
        signs |= offset | (width - offset);
        *(node_pair *)&to[i] = offset + copied_least;
    }
    return (signs[0] | signs[1] | signs[2] | signs[3]) >> 63 == 0;
}

/* Goes on from the last of `nodes` for as long as the proposed items have one shape. */
static void clamp_integers(qn_nodes *nodes, size_t end, qn_span *list, uint32_t proposed_shape,
                           qn_shape item) {
    const qn_node *from = list->next;
    const qn_node *stop = from + QN_MIN(end - nodes->len, (size_t)(list->end - from));
    qn_node *to = QN_LAST(nodes) + 1;
    const uint32_t shape = to[-1].shape;
    for (; from < stop && from->shape == proposed_shape; from++) {
        const int64_t value = qn_clamp_integer(&item, from->value.integer);
        *to++ = (qn_node){.value.integer = value, .size = 1, .shape = shape};
    }
    nodes->len = (size_t)(to - nodes->items);
    list->next = from;
}

static bool proposes_integers(const qn_running *run, const qn_span *list, const qn_shape *item) {
    const qn_shape *first = &run->proposed_shapes[list->next->shape];
    return first->kind == QN_NODE_INTEGER && ((first->flags ^ item->flags) & QN_SHAPE_BIASED) == 0;
}

const qn_node *qn_choose_integers(qn_running *run, qn_span *list, const qn_shape *item,
                                  uint32_t count) {
    make_room(run, count);
    qn_nodes *nodes = &run->record->nodes;
    const uint32_t shape = placed(run, (qn_slot){0}, item);
    const size_t end = nodes->len + count;
    QN_RESERVE(nodes, end);
    const uint32_t proposed = QN_MIN(count, (uint32_t)(list->end - list->next));
    if (proposed > 1 && proposes_integers(run, list, item) &&
        copy_integers(nodes->items + nodes->len, list->next, proposed, item, shape)) {
        nodes->len += proposed;
        list->next += proposed;
    }
    while (nodes->len < end && list->next != list->end) {
        const bool is_plain = proposes_integers(run, list, item);
        const uint32_t proposed_shape = list->next->shape;
        const qn_value value = replay_or_fill(run, qn_span_next(list), item);
        nodes->items[nodes->len++] = (qn_node){.value = value, .size = 1, .shape = shape};
        if (is_plain) {
            clamp_integers(nodes, end, list, proposed_shape, *item);
        }
    }
    if (nodes->len < end) {
        qn_fresh_integers(&run->filler, run->record, shape, end);
    }
    return nodes->items + end - count;
}

static qn_cursor *cursor_for(qn_running *run, const qn_span *span, uint32_t key) {
    for (size_t i = span->first_cursor; i < run->cursors.len; i++) {
        if (run->cursors.items[i].key == key) {
            return &run->cursors.items[i];
        }
    }
    *QN_PUSH(&run->cursors) = (qn_cursor){.next = span->next, .key = key};
    return QN_LAST(&run->cursors);
}

/* While the draws come in the proposed order, one position serves. From the first that does not,
 * each key has its own, so that a draw that comes or goes shifts no other. */
qn_slot qn_span_find(qn_running *run, qn_span *span, uint32_t key) {
    if (span->next == span->end) {
        return (qn_slot){.key = key};
    }
    const bool in_order = run->cursors.len == span->first_cursor &&
                          run->proposed_shapes[span->next->shape].key == key;
    const qn_node **next = in_order ? &span->next : &cursor_for(run, span, key)->next;
    while (*next != span->end) {
        const qn_node *child = *next;
        *next += child->size;
        if (run->proposed_shapes[child->shape].key == key) {
            return (qn_slot){.proposed = child, .key = key};
        }
    }
    return (qn_slot){.key = key};
}

size_t qn_frame_open(qn_running *run, qn_slot slot, const qn_shape *shape) {
    QN_RESERVE(&run->frames, run->frames.len + 1);
    qn_frame *frame = &run->frames.items[run->frames.len];
    frame->open_list = 0;
    qn_span_open(run, &frame->span, slot, shape, 0);
    return run->frames.len++;
}

void qn_frames_close(qn_running *run, size_t count) {
    while (run->frames.len > count) {
        const qn_frame *frame = &run->frames.items[--run->frames.len];
        if (frame->open_list != 0) {
            run->record->nodes.items[frame->span.node].value.integer -= frame->turns_left;
        }
        qn_span_close(run, &frame->span);
        qn_print_end(run->printed);
    }
}
