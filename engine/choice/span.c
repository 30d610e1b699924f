#include "choice/span.h"

#include "choice/scalar.h"

static void make_room(qn_running *run, uint32_t nodes) {
    if (run->record->nodes.len + nodes > QN_MAX_NODES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case drew more than %d values", QN_MAX_NODES);
    }
}

static qn_shape placed(const qn_running *run, qn_slot slot, const qn_shape *shape) {
    qn_shape result = *shape;
    result.key = slot.key;
    result.flags |= run->flags | slot.flags;
    return result;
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
        const qn_shape here = placed(run, slot, shape);
        len = qn_fresh_length(&run->filler, run->record, &here, fresh_limit);
    }
    qn_span_open(run, span, slot, shape, len);
    return len;
}

/* Copies proposed items for as long as they have the first one's shape and are in bounds. Returns
 * how many that was. */
static uint32_t copy_integers(qn_node *restrict to, const qn_node *restrict from, uint32_t count,
                              const qn_shape *item, uint32_t shape) {
    const uint32_t proposed_shape = from->shape;
    const qn_shape bounds = *item;
    uint32_t done = 0;
    while (done < count && from[done].shape == proposed_shape &&
           qn_in_bounds(&bounds, from[done].value.integer)) {
        to[done] = (qn_node){.value = from[done].value, .size = 1, .shape = shape};
        done++;
    }
    return done;
}

static bool can_copy_integers(const qn_running *run, const qn_span *list, const qn_shape *item) {
    if (list->next == list->end) {
        return false;
    }
    const qn_shape *first = &run->proposed_shapes[list->next->shape];
    return first->kind == QN_NODE_INTEGER && ((first->flags ^ item->flags) & QN_SHAPE_BIASED) == 0;
}

const qn_node *qn_choose_integers(qn_running *run, qn_span *list, const qn_shape *item,
                                  uint32_t count) {
    make_room(run, count);
    qn_nodes *nodes = &run->record->nodes;
    const uint32_t shape = qn_tree_intern(run->record, placed(run, (qn_slot){0}, item));
    const size_t end = nodes->len + count;
    QN_RESERVE(nodes, end);
    while (nodes->len < end) {
        if (can_copy_integers(run, list, item)) {
            const size_t most = QN_MIN(end - nodes->len, (size_t)(list->end - list->next));
            const uint32_t copied =
                copy_integers(nodes->items + nodes->len, list->next, (uint32_t)most, item, shape);
            nodes->len += copied;
            list->next += copied;
            if (copied > 0) {
                continue;
            }
        }
        const qn_value value = replay_or_fill(run, qn_span_next(list), item);
        nodes->items[nodes->len++] = (qn_node){.value = value, .size = 1, .shape = shape};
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
        qn_show_end(run->shown);
    }
}
