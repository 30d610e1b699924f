/* Making a sound pattern of a proposal, or of nothing. */
#include "pattern/composer.h"

#include "choice/fresh.h"

/* A field whose bound grows has no range to wrap round in. So a ramp of it becomes a course, and
 * one that falls starts from n. */
static qn_mark with_fitted_courses(const qn_drawn_sequence *sequence, const qn_tree *pattern,
                                   uint32_t item, qn_mark mark) {
    qn_mark fit = {mark.times, .starts_unit = mark.starts_unit};
    bool grows = false;
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS; field++) {
        const bool ramps =
            mark.variation == QN_RAMPING && (mark.field == 0 || mark.field == field + 1);
        qn_field_course course = qn_course_of(mark, field);
        course.slope = ramps ? (mark.step > 0) - (mark.step < 0) : course.slope;
        const bool has_room = qn_growing_room(sequence, pattern, item, field) != NULL;
        course.adds_n |= has_room && course.slope < 0;
        grows |= has_room && ramps;
        qn_set_course(&fit, field,
                      qn_can_follow(pattern, item, field) ? course : (qn_field_course){0});
    }
    return grows || mark.variation == QN_FOLLOWING ? fit : mark;
}

/* The mark, with any variation that the item cannot have dropped. */
static qn_mark fitted(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item) {
    qn_mark mark = qn_mark_at(pattern, item);
    if (mark.variation == QN_FOLLOWING || (mark.variation == QN_RAMPING && !sequence->is_scalar)) {
        return with_fitted_courses(sequence, pattern, item, mark);
    }
    const bool can_count =
        sequence->is_text ? sequence->alphabet.digit_count > 1 : !sequence->is_scalar;
    if ((mark.variation == QN_COUNTING && !can_count) ||
        (mark.variation == QN_RAMPING && sequence->is_text) ||
        (mark.variation == QN_NUMBER && (mark.step < 1 || !qn_can_spell(sequence, mark.field)))) {
        mark.variation = QN_SAME;
    }
    mark.field = sequence->is_scalar && mark.variation != QN_NUMBER ? 0 : mark.field;
    return mark;
}

static void close_sequence(qn_composer *self, uint32_t list) {
    qn_tree *to = self->to;
    int64_t count = 0;
    uint32_t item = list + 1;
    for (; item < qn_tree_len(to) && count < QN_MOST_PATTERN_ITEMS;
         item = qn_span_end(to, item), count++) {
        qn_set_mark(to, item, fitted(self->sequence, to, item));
    }
    to->nodes.len = item;
    qn_shape shape = self->sequence->shape;
    shape.max.integer = count + QN_HEADROOM;
    to->nodes.items[list] = (qn_node){qn_integer(count), item - list, qn_tree_intern(to, shape)};
}

/* For a draw beside the sequences, such as an option or the size of the chunks that a text is fed
 * in. The frame's own value is known to be valid. */
static qn_value fresh_setting(qn_composer *self, const qn_shape *shape, qn_value own) {
    const uint32_t pick =
        qn_is_scalar(shape) && qn_is_variable(shape) ? qn_rng_below(self->rng, 3) : 0;
    return pick == 0 ? own : pick == 1 ? qn_simplest(shape) : qn_uniform_scalar(self->rng, shape);
}

static void complete_span(qn_composer *self, const qn_tree *from, uint32_t node, bool is_fresh) {
    qn_tree *to = self->to;
    const qn_value value = from->nodes.items[node].value;
    const uint32_t top =
        qn_tree_add(to, qn_tree_intern(to, *qn_shape_at(from, node)),
                    is_fresh ? fresh_setting(self, qn_shape_at(from, node), value) : value);
    const qn_drawn_sequence *sequence =
        qn_is_patterned(from, node) ? qn_sequence_at(self->space, from, node) : NULL;
    if (sequence == NULL) {
        to->nodes.items[top].shape =
            qn_tree_intern_as(to, qn_shape_at(from, node), qn_shape_at(from, node)->key,
                              qn_shape_at(from, node)->flags & ~(uint32_t)QN_SHAPE_PATTERN);
    }
    self->sequence = sequence != NULL ? sequence : self->sequence;
    if (sequence != NULL && is_fresh) {
        qn_compose_sequence(self);
    }
    for (uint32_t child = node + 1; child < qn_span_end(from, node);
         child = qn_span_end(from, child)) {
        if (sequence == NULL) {
            complete_span(self, from, child, is_fresh);
        } else if (qn_shape_at(from, child)->kind == QN_NODE_HOLE) {
            self->mark = qn_mark_at(from, child);
            qn_fill_hole(self, top, child + 1 == qn_span_end(from, node));
        } else {
            qn_unpack(&to->nodes, to, from, child, qn_span_end(from, child));
        }
    }
    sequence != NULL ? close_sequence(self, top) : qn_tree_close(to, top);
}

static bool depends_on_n(const qn_tree *pattern) {
    QN_FOR_ITEMS (item, list, pattern) {
        if (qn_mark_at(pattern, item).times > 0 ||
            qn_mark_at(pattern, item).variation == QN_NUMBER) {
            return true;
        }
    }
    return false;
}

void qn_pattern_complete(const qn_space *space, const qn_comparisons *comparisons,
                         const qn_tree *proposal, qn_rng *rng, qn_tree *pattern) {
    qn_composer self = {.space = space, .comparisons = comparisons, .rng = rng, .to = pattern};
    qn_tree_clear(pattern);
    if (proposal != NULL && proposal->nodes.len > 0) {
        complete_span(&self, proposal, 0, false);
    }
    while (!depends_on_n(pattern)) {
        qn_tree_clear(pattern);
        complete_span(&self, &space->frame, 0, true);
    }
}

void qn_pattern_of_sketch(const qn_space *space, const qn_sketch *sketch, qn_rng *rng,
                          qn_tree *pattern) {
    qn_composer self = {.space = space, .rng = rng, .to = pattern, .sketch = sketch};
    qn_tree_clear(pattern);
    complete_span(&self, &space->frame, 0, true);
}
