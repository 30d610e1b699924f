#include "case/span.h"

#include "choice/named.h"

static void make_room(qn_running *run, uint32_t choices) {
    if (run->record->nodes.len + run->packed_items + choices > QN_MAX_CHOICES ||
        run->record->shapes.len >= QN_MAX_CHOICES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case drew more than %d values", QN_MAX_CHOICES);
    }
}

static void make_room_for_bytes(qn_running *run, size_t bytes) {
    if (run->record->packed.bytes.len + bytes > QN_MAX_PACKED_BYTES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case drew more than %d bytes",
                    QN_MAX_PACKED_BYTES);
    }
}

static void make_room_for_span(qn_running *run, uint32_t choices) {
    if (run->depth == QN_MAX_DEPTH) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case's values nest more than %d deep",
                    QN_MAX_DEPTH);
    }
    make_room(run, choices);
}

/* The index in the record of a shape as it is in this slot. */
static inline uint32_t placed(const qn_running *run, qn_slot slot, const qn_shape *shape) {
    return qn_tree_intern_as(run->record, shape, slot.key, shape->flags | run->flags | slot.flags);
}

/* A proposed value as today's shape, which is of the same kind, can take it. */
static qn_value fitted(const qn_shape *shape, const qn_shape *proposed, qn_value value) {
    if (((proposed->flags ^ shape->flags) & QN_SHAPE_BIASED) != 0) {
        /* The range has changed across INT64_MAX. What the new one cannot hold goes to its end. */
        const bool biased = (shape->flags & QN_SHAPE_BIASED) != 0;
        const int64_t end = biased ? INT64_MIN : INT64_MAX;
        value.integer = (value.integer < 0) == biased ? end : qn_toggle_bias(value.integer);
    }
    if ((proposed->flags & QN_SHAPE_NAMED) != 0) {
        value.integer = qn_choice_in(shape, proposed, value.integer);
    }
    return qn_clamp(shape, value);
}

qn_value qn_choose_scalar(qn_running *run, qn_slot slot, const qn_shape *shape) {
    const qn_value value = qn_proposes(run, slot, shape->kind)
                               ? fitted(shape, qn_proposed_shape(run, slot), slot.proposed->value)
                               : qn_fresh_scalar(&run->filler, run->record, shape);
    make_room(run, 1);
    qn_tree_add(run->record, placed(run, slot, shape), value);
    return value;
}

/* The shape of the items of the list that a slot proposes, if they are packed; otherwise NULL. */
static const qn_shape *packed_items(const qn_running *run, qn_slot slot) {
    const qn_shape *item = slot.proposed != NULL && slot.proposed->size == 2
                               ? &run->proposed_shapes[slot.proposed[1].shape]
                               : NULL;
    return item != NULL && qn_is_packed(item) ? item : NULL;
}

static qn_column packed_values(const qn_running *run, qn_slot slot, const qn_shape *item) {
    const qn_value row = slot.proposed[1].value;
    return qn_packed_column(item, run->input->proposal->packed.bytes.items + row.packed.offset,
                            row.packed.count);
}

/* For a generator that reads the items one by one. Nothing asks whether an item is packed, so they
 * can keep their shape. */
static void unpack_items(qn_running *run, qn_span *span, qn_slot slot) {
    const qn_column values = packed_values(run, slot, packed_items(run, slot));
    qn_node *items = qn_case_take(run, values.count * sizeof *items);
    for (uint32_t i = 0; i < values.count; i++) {
        items[i] = (qn_node){qn_column_get(values, i), .size = 1, .shape = slot.proposed[1].shape};
    }
    span->next = items;
    span->end = items + values.count;
}

void qn_span_open(qn_running *run, qn_span *span, qn_slot slot, const qn_shape *shape,
                  int64_t value) {
    make_room_for_span(run, 1);
    const bool proposed = qn_proposes(run, slot, shape->kind);
    span->next = proposed ? slot.proposed + 1 : NULL;
    span->end = proposed ? slot.proposed + slot.proposed->size : NULL;
    if (shape->kind == QN_NODE_LIST && packed_items(run, slot) != NULL) {
        unpack_items(run, span, slot);
    }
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

static uint32_t choose_length(qn_running *run, qn_slot slot, const qn_shape *shape,
                              uint64_t fresh_limit) {
    if (qn_proposes(run, slot, QN_NODE_LIST)) {
        return (uint32_t)qn_clamp_integer(shape, slot.proposed->value.integer);
    }
    qn_shape here = *shape;
    here.flags |= run->flags;
    return qn_fresh_length(&run->filler, run->record, &here, fresh_limit);
}

uint32_t qn_list_open(qn_running *run, qn_span *span, qn_slot slot, const qn_shape *shape,
                      uint64_t fresh_limit) {
    const uint32_t len = choose_length(run, slot, shape, fresh_limit);
    qn_span_open(run, span, slot, shape, len);
    return len;
}

/* Fills in the values that a slot proposes in any other form than today's, and returns how many. */
static uint32_t convert_items(qn_running *run, qn_slot slot, const qn_shape *item,
                              qn_column values) {
    const qn_shape *packed = packed_items(run, slot);
    uint32_t done = 0;
    if (packed != NULL && packed->kind == item->kind) {
        const qn_column proposed = packed_values(run, slot, packed);
        for (; done < QN_MIN(values.count, proposed.count); done++) {
            qn_column_set(values, done, fitted(item, packed, qn_column_get(proposed, done)));
        }
    } else if (packed == NULL && qn_proposes(run, slot, QN_NODE_LIST)) {
        const qn_node *end = slot.proposed + slot.proposed->size;
        for (const qn_node *node = slot.proposed + 1; node < end && done < values.count;
             node += node->size, done++) {
            const qn_shape *proposed = &run->proposed_shapes[node->shape];
            if (proposed->kind == item->kind) {
                qn_column_set(values, done, fitted(item, proposed, node->value));
            } else {
                qn_fresh_values(&run->filler, run->record, item,
                                qn_column_part(values, 0, done + 1), done);
            }
        }
    }
    return done;
}

/* Adds `len` values to the record's buffer. */
static qn_column choose_items(qn_running *run, qn_slot slot, const qn_shape *item, uint32_t len) {
    qn_buffer *buffer = &run->record->packed;
    const size_t offset = buffer->bytes.len;
    const size_t size = qn_packed_size(item);
    make_room_for_bytes(run, len * size);
    const qn_shape *packed = packed_items(run, slot);
    const bool copies = packed != NULL && qn_pack_alike(packed, item);
    uint32_t done = 0;
    if (copies) {
        const qn_value row = slot.proposed[1].value;
        done = QN_MIN(len, row.packed.count);
        qn_buffer_add_from(buffer, &run->input->proposal->packed, row.packed.offset, done * size);
    }
    if (done < len) {
        qn_buffer_add(buffer, (len - done) * size);
    }
    const qn_column values = qn_packed_column(item, buffer->bytes.items + offset, len);
    done = copies ? done : convert_items(run, slot, item, values);
    if (done < len) {
        qn_fresh_values(&run->filler, run->record, item, values, done);
    }
    return values;
}

/* Records a list that has values at the end of the buffer. */
static inline void record_row(qn_running *run, qn_slot slot, const qn_shape *shape,
                              const qn_shape *item, qn_value row) {
    qn_tree *record = run->record;
    const uint32_t len = row.packed.count;
    const qn_slot inside = {.flags = (slot.flags & QN_SHAPE_INHERITED) | QN_SHAPE_LISTED |
                                     QN_SHAPE_PACKED};
    const uint32_t list_shape = placed(run, slot, shape);
    const uint32_t item_shape = placed(run, inside, item);
    QN_RESERVE(&record->nodes, record->nodes.len + 2);
    qn_node *nodes = record->nodes.items + record->nodes.len;
    nodes[0] = (qn_node){qn_integer(len), 2, list_shape};
    nodes[1] = (qn_node){row, 1, item_shape};
    record->nodes.len += 2;
    run->packed_items += len - 1;
    run->filler.packed_items += len - 1;
}

__attribute__((noinline)) static qn_column
choose_anew(qn_running *run, qn_slot slot, const qn_shape *shape, const qn_shape *item) {
    const uint32_t len = choose_length(run, slot, shape, UINT64_MAX);
    make_room_for_span(run, 1 + len);
    qn_tree *record = run->record;
    if (len == 0) {
        static uint8_t none;
        qn_tree_add(record, placed(run, slot, shape), qn_integer(0));
        return qn_packed_column(item, &none, 0);
    }
    const qn_value row = {.packed = {(uint32_t)record->packed.bytes.len, len}};
    const qn_column values = choose_items(run, slot, item, len);
    record_row(run, slot, shape, item, row);
    return values;
}

/* In a search, nearly every list is proposed in a form that can be copied as it is. */
qn_column qn_choose_list(qn_running *run, qn_slot slot, const qn_shape *shape,
                         const qn_shape *item) {
    const qn_shape *packed = packed_items(run, slot);
    const uint32_t len = packed != NULL ? slot.proposed[1].value.packed.count : 0;
    if (len == 0 || slot.proposed->value.integer != len || !qn_in_bounds(shape, len) ||
        !qn_pack_alike(packed, item)) {
        return choose_anew(run, slot, shape, item);
    }
    qn_buffer *buffer = &run->record->packed;
    const size_t offset = buffer->bytes.len;
    qn_column values = qn_packed_column(item, NULL, len);
    make_room_for_span(run, 1 + len);
    make_room_for_bytes(run, len * values.stride);
    record_row(run, slot, shape, item, (qn_value){.packed = {(uint32_t)offset, len}});
    qn_buffer_add_from(buffer, &run->input->proposal->packed, slot.proposed[1].value.packed.offset,
                       len * values.stride);
    values.first = buffer->bytes.items + offset;
    return values;
}

void qn_cut_chosen(qn_running *run, qn_column *chosen, uint32_t count) {
    const uint32_t dropped = chosen->count - count;
    if (dropped == 0) {
        return;
    }
    qn_tree *record = run->record;
    qn_node *list = QN_LAST(&record->nodes) - 1;
    list[0].value.integer = chosen->count = list[1].value.packed.count = count;
    list[0].size -= count == 0;
    record->nodes.len -= count == 0;
    record->packed.bytes.len -= dropped * chosen->stride;
    run->packed_items -= dropped - (count == 0);
}

void qn_record_text(qn_running *run, const char *text, size_t len) {
    if (len > 0) {
        make_room_for_bytes(run, len + 1);
        memcpy(qn_buffer_add(&run->record->packed, len + 1), text, len + 1);
    }
}

bool qn_proposes_bytes(const qn_running *run, qn_slot slot, qn_column *bytes) {
    if (slot.proposed == NULL || (qn_proposed_shape(run, slot)->flags & QN_SHAPE_BYTES) == 0 ||
        packed_items(run, slot) == NULL) {
        return false;
    }
    *bytes = packed_values(run, slot, packed_items(run, slot));
    return bytes->size == 1;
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
qn_slot qn_span_search(qn_running *run, qn_span *span, uint32_t key) {
    if (span->next == span->end) {
        return (qn_slot){.key = key};
    }
    const qn_node **next = &cursor_for(run, span, key)->next;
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
