#include "pattern/simplify.h"

#include "choice/row.h"

enum {
    MOST_ROUNDS = 4,
    /* Every run of up to this many items is tried for deletion. */
    SHORT_RUN = 4,
    /* In a language, only whole phrases can go, and what does not parse costs little to try. */
    SHORT_PHRASE = 32
};

typedef struct simplifier {
    const qn_space *space;
    qn_tree *pattern;
    qn_pattern_test *test;
    qn_tree draft;
    qn_row row;
    qn_index tried;
    bool is_amount;
    bool has_changed;
} simplifier;

static qn_tree *draft(simplifier *self) {
    qn_tree_copy(&self->draft, self->pattern);
    return &self->draft;
}

static bool try_draft(simplifier *self) {
    bool repeats = false;
    QN_FOR_ITEMS (item, list, &self->draft) {
        const qn_mark mark = qn_mark_at(&self->draft, item);
        repeats |= self->is_amount ? mark.variation == QN_NUMBER : mark.times > 0;
    }
    size_t *tried = qn_index_at(&self->tried, qn_quick_hash(&self->draft, 0));
    if (!repeats || *tried != QN_ABSENT) {
        return false;
    }
    *tried = 0;
    if (!self->test->holds(self->test, &self->draft)) {
        return false;
    }
    QN_SWAP(self->pattern, &self->draft);
    return self->has_changed = true;
}

/* What follows the deleted items does not join the unit before them, unless it was in that. */
static bool try_deleting(simplifier *self, uint32_t from, uint32_t count) {
    const qn_row *row = &self->row;
    qn_tree *tree = draft(self);
    const uint32_t first = qn_row_place(row, from).node;
    const uint32_t end = qn_row_place(row, from + count).node;
    if (from + count < row->count) {
        qn_mark next = qn_mark_at(tree, end);
        for (uint32_t item = first; item < end; item = qn_span_end(tree, item)) {
            next.starts_unit |=
                qn_mark_at(tree, item).starts_unit || qn_mark_at(tree, item).times != next.times;
        }
        qn_set_mark(tree, end, next);
    }
    return qn_row_splice(tree, row, from, count, NULL) && try_draft(self);
}

static void delete_items(simplifier *self, uint32_t list) {
    qn_row *row = &self->row;
    const qn_drawn_sequence *sequence = qn_sequence_at(self->space, self->pattern, list);
    const uint32_t short_run = sequence != NULL && sequence->is_spelled ? SHORT_PHRASE : SHORT_RUN;
    qn_row_load(row, self->pattern, list, 0);
    for (uint32_t count = row->count; count > 0;
         count = count > short_run ? QN_MAX((count + 1) / 2, short_run) : count - 1) {
        for (uint32_t end = row->count; end >= count;) {
            if (try_deleting(self, end - count, count)) {
                qn_row_load(row, self->pattern, list, 0);
                end -= count;
            } else {
                end -= count > short_run ? count : 1;
            }
        }
    }
}

static bool try_times(simplifier *self, uint32_t first, uint32_t end, uint32_t times,
                      bool starts_unit) {
    qn_tree *tree = draft(self);
    for (uint32_t item = first; item < end; item = qn_span_end(tree, item)) {
        qn_mark mark = qn_mark_at(tree, item);
        mark.times = times;
        mark.starts_unit = starts_unit && item == first;
        qn_set_mark(tree, item, mark);
    }
    return try_draft(self);
}

/* A unit that lengthens is often slow for what one of its turns has. This puts a first turn in
 * front of it, and then keeps either its last turn alone, or all of them at one length. */
static bool try_unrolling(simplifier *self, uint32_t list, uint32_t first, bool keeps_last) {
    qn_tree *tree = draft(self);
    qn_row *row = &self->row;
    qn_row_load(row, tree, list, 0);
    const uint32_t end = qn_unit_end(tree, list, first);
    const uint32_t from = qn_row_item(row, qn_place_of(first));
    qn_items turn = {0};
    qn_items_begin(&turn, tree, row);
    bool lengthens = false;
    for (uint32_t item = first, at = from; item < end; item = qn_span_end(tree, item), at++) {
        const qn_mark mark = qn_mark_at(tree, item);
        const bool is_long = mark.variation == QN_LENGTHENING;
        lengthens |= is_long;
        qn_set_mark(tree, item, (qn_mark){0});
        if (!is_long) {
            qn_items_take(&turn, tree, row, at, 1);
        }
        qn_set_mark(tree, item,
                    (qn_mark){keeps_last ? is_long : mark.times, .starts_unit = item == first});
    }
    const bool is_made = lengthens && qn_row_splice(tree, row, from, 0, &turn);
    qn_items_release(&turn);
    return is_made && try_draft(self);
}

/* A whole unit may be deleted, come once or n times, or be part of the one before. */
static void simplify_units(simplifier *self, uint32_t list) {
    const qn_tree *pattern = self->pattern;
    uint32_t times_before = 0;
    for (uint32_t first = list + 1; first < qn_span_end(pattern, list);) {
        const uint32_t end = qn_unit_end(pattern, list, first);
        const uint32_t times = qn_mark_at(pattern, first).times;
        qn_row_load(&self->row, pattern, list, 0);
        const uint32_t from = qn_row_item(&self->row, qn_place_of(first));
        if (try_deleting(self, from, qn_row_item(&self->row, qn_place_of(end - 1)) + 1 - from)) {
            continue;
        }
        if (try_unrolling(self, list, first, true) || try_unrolling(self, list, first, false)) {
            continue;
        }
        if (times > 0 && !try_times(self, first, end, 0, true) && times > 1) {
            try_times(self, first, end, 1, true);
        }
        if (times_before > 0 && times > 0) {
            try_times(self, first, end, times_before, false);
        }
        times_before = qn_mark_at(pattern, first).times;
        first = end;
    }
}

static void simplify_mark(simplifier *self, uint32_t item) {
    qn_mark mark = qn_mark_at(self->pattern, item);
    if (mark.variation == QN_SAME) {
        return;
    }
    qn_set_mark(draft(self), item, (qn_mark){mark.times, .starts_unit = mark.starts_unit});
    if (try_draft(self)) {
        return;
    }
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS && mark.variation == QN_FOLLOWING;
         field++) {
        const qn_field_course own = qn_course_of(mark, field);
        const qn_field_course plainer[] = {{0, false},
                                           {(own.slope > 0) - (own.slope < 0), own.slope < 0}};
        for (size_t i = 0; i < QN_COUNT(plainer) && (own.slope != 0 || own.adds_n); i++) {
            qn_mark tried = mark;
            qn_set_course(&tried, field, plainer[i]);
            qn_set_mark(draft(self), item, tried);
            if (try_draft(self)) {
                mark = tried;
                break;
            }
        }
    }
    if (mark.variation == QN_NUMBER && mark.field == QN_DECIMAL && mark.times > 0) {
        qn_set_mark(draft(self), item,
                    (qn_mark){mark.times, mark.starts_unit, .variation = QN_COUNTING});
        try_draft(self);
    } else if (mark.variation == QN_RAMPING && (abs(mark.step) > 1 || mark.scale > 0)) {
        mark.step = mark.step > 0 ? 1 : -1;
        mark.scale = 0;
        qn_set_mark(draft(self), item, mark);
        try_draft(self);
    }
}

/* In a text, a letter is the plainest symbol, and then a digit, a space and a line break. */
static void simplify_symbol(simplifier *self, const qn_alphabet *alphabet, uint32_t item) {
    const int64_t own = self->pattern->nodes.items[item].value.integer;
    for (const char *plain = "a1 \n"; *plain != '\0' && alphabet->of_byte[(uint8_t)*plain] != own;
         plain++) {
        if (alphabet->of_byte[(uint8_t)*plain] >= 0) {
            draft(self)->nodes.items[item].value.integer = alphabet->of_byte[(uint8_t)*plain];
            if (try_draft(self)) {
                return;
            }
        }
    }
}

/* Round a binary number, letters would be no plainer than the bytes that are there. */
static void simplify_symbols(simplifier *self, const qn_alphabet *alphabet, uint32_t list) {
    const uint32_t end = qn_span_end(self->pattern, list);
    for (uint32_t item = list + 1; item < end; item++) {
        if (qn_mark_at(self->pattern, item).variation == QN_NUMBER &&
            qn_mark_at(self->pattern, item).field != QN_DECIMAL) {
            return;
        }
    }
    for (uint32_t item = list + 1; item < end; item++) {
        const qn_variation variation = qn_mark_at(self->pattern, item).variation;
        if (variation != QN_COUNTING && variation != QN_NUMBER) {
            simplify_symbol(self, alphabet, item);
        }
    }
}

/* By itself, or else with the later ones that are equal to it. */
static void simplify_scalar(simplifier *self, uint32_t node) {
    const qn_shape shape = *qn_shape_at(self->pattern, node);
    const int64_t own = self->pattern->nodes.items[node].value.integer;
    if (!qn_is_variable(&shape) || own == qn_simplest(&shape).integer) {
        return;
    }
    draft(self)->nodes.items[node].value = qn_simplest(&shape);
    if (try_draft(self)) {
        return;
    }
    for (uint32_t at = node + 1; at < qn_tree_len(&self->draft); at++) {
        qn_node *other = &self->draft.nodes.items[at];
        if (qn_shape_at(&self->draft, at)->kind == shape.kind && other->value.integer == own) {
            other->value = qn_simplest(qn_shape_at(&self->draft, at));
        }
    }
    try_draft(self);
}

static void simplify_values(simplifier *self) {
    const qn_tree *pattern = self->pattern;
    QN_FOR_ITEMS (item, list, pattern) {
        simplify_mark(self, item);
    }
    for (uint32_t node = 1; node < qn_tree_len(pattern); node++) {
        const qn_drawn_sequence *sequence =
            qn_is_patterned(pattern, node) ? qn_sequence_at(self->space, pattern, node) : NULL;
        if (sequence == NULL || !sequence->is_text) {
            simplify_scalar(self, node);
            continue;
        }
        simplify_symbols(self, &sequence->alphabet, node);
        node = qn_span_end(pattern, node) - 1;
    }
}

void qn_pattern_simplify(const qn_space *space, qn_tree *pattern, qn_pattern_test *test) {
    simplifier self = {.space = space,
                       .pattern = pattern,
                       .test = test,
                       .is_amount = qn_amount_of(space, pattern).len > 0,
                       .has_changed = true};
    for (int round = 0; round < MOST_ROUNDS && self.has_changed; round++) {
        self.has_changed = false;
        for (uint32_t list = 1; list < qn_tree_len(pattern); list++) {
            if (qn_is_patterned(pattern, list)) {
                simplify_units(&self, list);
                delete_items(&self, list);
            }
        }
        simplify_values(&self);
    }
    qn_tree_release(&self.draft);
    QN_RELEASE(&self.row.starts);
    qn_index_release(&self.tried);
}
