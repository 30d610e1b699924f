/* Replay by span: how a generator reads the proposal and records what it chose.
 *
 * A span reads only its own children and ignores leftovers. Values are clamped to today's bounds,
 * and whatever is missing, or of another kind, is filled. */
#ifndef QN_CASE_SPAN_H
#define QN_CASE_SPAN_H

#include "case/running.h"

/* The place of one draw. */
typedef struct qn_slot {
    const qn_node *proposed; /* NULL if there is nothing to replay */
    uint32_t key;
    uint32_t flags; /* to add to the shape that is recorded */
} qn_slot;

static inline const qn_shape *qn_proposed_shape(const qn_running *run, qn_slot slot) {
    return &run->proposed_shapes[slot.proposed->shape];
}

/* Whether the slot proposes a node of this kind. */
static inline bool qn_proposes(const qn_running *run, qn_slot slot, qn_node_kind kind) {
    return slot.proposed != NULL && qn_proposed_shape(run, slot)->kind == kind;
}

/* Whether the slot leaves everything to be filled. */
static inline bool qn_is_gap(const qn_running *run, qn_slot slot) {
    return slot.proposed == NULL || qn_proposes(run, slot, QN_NODE_HOLE);
}

/* Chooses and records an integer or a real. */
qn_value qn_choose_scalar(qn_running *run, qn_slot slot, const qn_shape *shape);

/* Records the top of a span, whose children come next. */
void qn_span_open(qn_running *run, qn_span *span, qn_slot slot, const qn_shape *shape,
                  int64_t value);

static inline void qn_span_close(qn_running *run, const qn_span *span) {
    qn_tree_close(run->record, span->node);
    run->cursors.len = span->first_cursor;
    run->flags = span->outer_flags;
    run->level = span->outer_level;
    run->depth--;
}

/* Opens a list and returns its length. A fresh one passes `fresh_limit` only if it must. */
uint32_t qn_list_open(qn_running *run, qn_span *span, qn_slot slot, const qn_shape *shape,
                      uint64_t fresh_limit);

/* Chooses and records a whole list of scalars, packed. Its values are good until the next draw. */
qn_column qn_choose_list(qn_running *run, qn_slot slot, const qn_shape *shape,
                         const qn_shape *item);
/* Those values, to be changed. */
static inline qn_column qn_chosen_to_edit(qn_running *run, qn_column chosen) {
    return chosen.count > 0
               ? qn_values_to_edit(run->record, qn_tree_len(run->record) - 1, 0, chosen.count)
               : chosen;
}
/* Keeps only the first `count` of them. */
void qn_cut_chosen(qn_running *run, qn_column *chosen, uint32_t count);
/* Records the text that such a list, of QN_SHAPE_TEXT, has just come to. */
void qn_record_text(qn_running *run, const char *text, size_t len);

/* If the slot proposes bytes, as a saved string does, gives them. */
bool qn_proposes_bytes(const qn_running *run, qn_slot slot, qn_column *bytes);

/* The slot of a list's next item, or of an alternative's branch. */
static inline qn_slot qn_span_next(qn_span *span) {
    if (span->next == span->end) {
        return (qn_slot){0};
    }
    const qn_slot slot = {.proposed = span->next};
    span->next += span->next->size;
    return slot;
}

qn_slot qn_span_search(qn_running *run, qn_span *span, uint32_t key);

/* The slot of a group's next unread child with this key. */
static inline qn_slot qn_span_find(qn_running *run, qn_span *span, uint32_t key) {
    const qn_node *child = span->next;
    if (child == span->end || run->cursors.len != span->first_cursor ||
        run->proposed_shapes[child->shape].key != key) {
        return qn_span_search(run, span, key);
    }
    span->next += child->size;
    return (qn_slot){.proposed = child, .key = key};
}

/* Opens a group for user code to draw in, and returns how many frames there were before. */
size_t qn_frame_open(qn_running *run, qn_slot slot, const qn_shape *shape);
/* Closes frames, and what they show, until `count` are left. */
void qn_frames_close(qn_running *run, size_t count);

#endif
