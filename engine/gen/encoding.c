/* What can be done with a value by turning it back into choices. */
#include "gen/gen.h"

#include <inttypes.h>
#include <stdio.h>

void qn_gen_draw_encoded(const qn_gen *gen, qn_running *run, qn_slot slot, qn_checkpoint before,
                         void *out) {
    qn_tree *record = run->record;
    const size_t top = before.nodes;
    const size_t node_bytes = (record->nodes.len - top) * sizeof(qn_node);
    qn_rewind_record(run, before);
    /* The encoding moves out of the record, with the shapes that it uses, to be a proposal. */
    qn_node *nodes = memcpy(qn_case_take(run, node_bytes), record->nodes.items + top, node_bytes);
    size_t most_shapes = 1;
    for (uint32_t i = 1; i < nodes->size; i++) {
        most_shapes += nodes[i].shape != nodes[i - 1].shape;
    }
    qn_shape *shapes = qn_case_take(run, most_shapes * sizeof *shapes);
    uint32_t shape_count = 0;
    uint32_t last = UINT32_MAX;
    for (qn_node *node = nodes; node < nodes + nodes->size; node++) {
        if (node->shape != last) {
            last = node->shape;
            shapes[shape_count++] = record->shapes.items[last];
        }
        node->shape = shape_count - 1;
    }
    const qn_shape *outer_shapes = run->proposed_shapes;
    run->proposed_shapes = shapes;
    slot.proposed = nodes;
    qn_gen_draw(gen, run, slot, out);
    run->proposed_shapes = outer_shapes;
}

bool qn_refuse_value(qn_running *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(run->refusal, sizeof run->refusal, format, arguments);
    va_end(arguments);
    return false;
}

bool qn_refuse_length(qn_running *run, const qn_shape *list, size_t len) {
    return qn_refuse_value(run, "a length of %zu is not from %" PRId64 " to %" PRId64, len,
                           list->min.integer, list->max.integer);
}

bool qn_gen_draw_value(const qn_gen *gen, qn_running *run, qn_slot slot, const void *value,
                       void *out) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    if (!qn_gen_encode(gen, run, slot.key, value)) {
        qn_rewind_record(run, before);
        return false;
    }
    qn_gen_draw_encoded(gen, run, slot, before, out);
    return true;
}

void qn_gen_draw_unseen(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    qn_printed *printed = run->printed;
    run->printed = NULL;
    qn_gen_draw(gen, run, slot, out);
    run->printed = printed;
}

bool qn_gen_show_value(const qn_gen *gen, qn_running *run, const void *value) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    const bool is_shown =
        qn_gen_draw_value(gen, run, (qn_slot){0}, value, qn_case_take(run, gen->type.size));
    qn_rewind_record(run, before);
    return is_shown;
}

bool qn_gen_hash_value(const qn_gen *gen, qn_running *run, const void *value, uint64_t *hash) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    const bool is_encoded = qn_gen_encode(gen, run, 0, value);
    *hash = is_encoded ? qn_quick_hash(run->record, (uint32_t)before.nodes) : 0;
    qn_rewind_record(run, before);
    return is_encoded;
}

#define CANNOT_ENCODE                                                                            \
    "the generator has %s, so a value cannot be turned back into choices; use the draws inside " \
    "it, or qn_with_domain"

bool qn_refuse_to_encode(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    (void)key;
    (void)value;
    qn_end_case(run, QN_VERDICT_MISUSE, CANNOT_ENCODE, gen->opaque);
}

const qn_gen *qn_gen_refuse_opaque(const qn_gen *gen, const char *function) {
    const qn_gen *refusal = qn_gen_refuse(gen, function);
    if (refusal == NULL && gen->opaque != NULL) {
        return qn_gen_invalid("%s: " CANNOT_ENCODE, function, gen->opaque);
    }
    return refusal;
}
