#include "growth/stretch.h"

#include "choice/row.h"

#include <gsl/gsl_sort_long.h>

enum {
    LONGEST_PERIOD = 8,
    NO_NODE = 0
};

typedef struct stretcher {
    qn_tree *to;
    const qn_tree *from;
    const qn_tree *model;
    qn_stretch method;
} stretcher;

/* A list whose items all have one structure: a row of each, and a column of each of their nodes. */
typedef struct table {
    const qn_node *nodes;
    size_t rows;
    size_t columns;
    uint32_t model_row; /* an item in the model, or NO_NODE */
} table;

static const qn_node *cell(const table *items, size_t row, size_t column) {
    return &items->nodes[row * items->columns + column];
}

static const qn_shape *shape_of(const stretcher *self, const qn_node *node) {
    return &self->from->shapes.items[node->shape];
}

static bool is_number(const qn_shape *shape) {
    return qn_is_variable(shape) && (shape->flags & QN_SHAPE_NOMINAL) == 0;
}

static const qn_shape *new_bounds(const stretcher *self, const table *items, size_t column) {
    return items->model_row != NO_NODE
               ? qn_shape_at(self->model, items->model_row + (uint32_t)column)
               : shape_of(self, cell(items, 0, column));
}

/* Adds a copy of a row, and returns it. */
static qn_node *add_row(stretcher *self, const table *items, size_t row) {
    QN_EXTEND(&self->to->nodes, cell(items, row, 0), items->columns);
    return self->to->nodes.items + self->to->nodes.len - items->columns;
}

/* Whether a row differs from the one a period before as that does from the one before it; or with
 * `is_level`, not at all. */
static bool carries_on(const stretcher *self, const table *items, size_t row, size_t period,
                       bool is_level) {
    for (size_t column = 0; column < items->columns; column++) {
        const uint64_t last = (uint64_t)cell(items, row - period, column)->value.integer;
        const qn_shape *shape = shape_of(self, cell(items, row, column));
        const bool may_slope = !is_level && shape->kind == QN_NODE_INTEGER && is_number(shape);
        const uint64_t step =
            may_slope ? last - (uint64_t)cell(items, row - 2 * period, column)->value.integer : 0;
        if ((uint64_t)cell(items, row, column)->value.integer != last + step) {
            return false;
        }
    }
    return true;
}

typedef struct run {
    size_t first;
    size_t len;
    size_t period; /* 0 for one item that is part of no pattern */
    size_t new_len;
} run;

/* The longest from this row on: a chunk that comes twice, or that slopes evenly over three turns.
 */
static run run_at(const stretcher *self, const table *items, size_t first) {
    run longest = {first, 1, 0, 1};
    for (size_t period = 1; period <= LONGEST_PERIOD; period++) {
        for (size_t given = 1; given <= 2; given++) {
            size_t end = first + given * period;
            while (end < items->rows && carries_on(self, items, end, period, given == 1)) {
                end++;
            }
            const size_t len = end - first;
            if (len >= (given + 1) * period && len > longest.len) {
                longest = (run){first, len, period, len};
            }
        }
    }
    return longest;
}

static void add_run(stretcher *self, const table *items, const run *pattern) {
    const size_t period = pattern->period;
    for (size_t i = 0; i < pattern->new_len; i++) {
        const size_t like = i < pattern->len || period == 0 ? i : i % period;
        qn_node *row = add_row(self, items, pattern->first + like);
        for (size_t column = 0; like != i && column < items->columns; column++) {
            if (is_number(shape_of(self, &row[column]))) {
                row[column].value = qn_offset(
                    new_bounds(self, items, column), (row - period * items->columns)[column].value,
                    row[column].value, cell(items, pattern->first + like + period, column)->value);
            }
        }
    }
}

static void stretch_runs(stretcher *self, const table *items, size_t new_len) {
    QN_VEC(run) runs = {0};
    size_t longest = 0;
    size_t patterned = 0;
    for (size_t row = 0; row < items->rows; row += QN_LAST(&runs)->len) {
        *QN_PUSH(&runs) = run_at(self, items, row);
        longest = QN_LAST(&runs)->len > runs.items[longest].len ? runs.len - 1 : longest;
        patterned += QN_LAST(&runs)->period > 0 ? QN_LAST(&runs)->len : 0;
    }
    const double added = (double)new_len - (double)items->rows;
    double left = added;
    for (size_t i = 0; i < runs.len; i++) {
        run *each = &runs.items[i];
        if (each->period > 0 && i != longest && self->method == QN_STRETCH_RUNS) {
            const double period = (double)each->period;
            const double more =
                period * trunc(added * (double)each->len / (double)patterned / period);
            each->new_len = (size_t)fmax((double)each->len + more, period);
            left -= (double)each->new_len - (double)each->len;
        }
    }
    if (patterned > 0) {
        run *main = &runs.items[longest];
        const double period = (double)main->period;
        main->new_len = (size_t)fmax((double)main->len + period * floor(left / period), period);
    }
    for (size_t i = 0; i < runs.len; i++) {
        add_run(self, items, &runs.items[i]);
    }
    QN_RELEASE(&runs);
}

/* Equal values have one rank. */
static void rank_column(const stretcher *self, const table *items, size_t column, long *ranks) {
    size_t *order = qn_allocated(calloc(items->rows, sizeof *order));
    for (size_t row = 0; row < items->rows; row++) {
        const qn_node *node = cell(items, row, column);
        ranks[row] = (long)qn_sort_key(shape_of(self, node), node->value);
    }
    gsl_sort_long_index(order, ranks, 1, items->rows);
    long rank = 0;
    long previous = ranks[order[0]];
    for (size_t i = 0; i < items->rows; i++) {
        rank += ranks[order[i]] != previous;
        previous = ranks[order[i]];
        ranks[order[i]] = rank;
    }
    free(order);
}

/* The gentler of a row's two slopes, so that a jump stays one. */
static double slope_at(const long *ranks, size_t rows, size_t row, size_t period) {
    const double before = row >= period ? (double)(ranks[row] - ranks[row - period]) : INFINITY;
    const double after =
        row + period < rows ? (double)(ranks[row + period] - ranks[row]) : INFINITY;
    const double slope = fabs(after) <= fabs(before) ? after : before;
    return isfinite(slope) ? slope : 0;
}

static void stretch_outline(stretcher *self, const table *items, size_t new_len, size_t period) {
    const size_t top = self->to->nodes.len;
    const double ratio = (double)items->rows / (double)new_len;
    long *ranks = qn_allocated(calloc(items->rows, sizeof *ranks));
    double *places = qn_allocated(calloc(new_len, sizeof *places));
    for (size_t column = 0; column < items->columns; column++) {
        rank_column(self, items, column, ranks);
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < new_len; i++) {
            const size_t strand = i % period;
            const double turn = (double)(i - strand) / (double)period * ratio;
            const size_t row = QN_MIN((size_t)turn * period + strand, items->rows - 1);
            places[i] = (double)ranks[row] +
                        (turn - floor(turn)) * slope_at(ranks, items->rows, row, period);
            least = fmin(least, places[i]);
            most = fmax(most, places[i]);
            if (column == 0) {
                add_row(self, items, row);
            }
        }
        const qn_shape *bounds = new_bounds(self, items, column);
        /* As close together as keeps them distinct, where there is room for that. */
        const double width = fmin(qn_difference(bounds, bounds->max, bounds->min),
                                  (most - least) * 4 / fmin(ratio, 1));
        const qn_value highest = qn_stepped(bounds, qn_simplest(bounds), width);
        for (size_t i = 0; i < new_len && is_number(bounds) && most > least; i++) {
            self->to->nodes.items[top + i * items->columns + column].value =
                qn_stepped(bounds, highest, (places[i] - most) / (most - least) * width);
        }
    }
    free(ranks);
    free(places);
}

static bool have_one_structure(const qn_tree *a_tree, uint32_t a, const qn_tree *b_tree,
                               uint32_t b) {
    bool have = true;
    for (uint32_t i = 0; i < a_tree->nodes.items[a].size && have; i++) {
        have = a_tree->nodes.items[a + i].size == b_tree->nodes.items[b + i].size &&
               qn_shape_at(a_tree, a + i)->kind == qn_shape_at(b_tree, b + i)->kind;
    }
    return have;
}

/* Returns false if the list's items are no table. */
static bool stretch_table(stretcher *self, uint32_t list, uint32_t model_item, size_t new_len) {
    const qn_tree *from = self->from;
    for (uint32_t item = list + 1; item < qn_span_end(from, list); item = qn_span_end(from, item)) {
        if (!have_one_structure(from, list + 1, from, item)) {
            return false;
        }
    }
    const bool has_model =
        model_item != NO_NODE && have_one_structure(from, list + 1, self->model, model_item);
    const table items = {&from->nodes.items[list + 1],
                         (size_t)from->nodes.items[list].value.integer,
                         from->nodes.items[list + 1].size, has_model ? model_item : NO_NODE};
    if (self->method >= QN_STRETCH_OUTLINE) {
        stretch_outline(self, &items, new_len, self->method - QN_STRETCH_OUTLINE + 1);
    } else {
        stretch_runs(self, &items, new_len);
    }
    return true;
}

static void copy_span(stretcher *self, uint32_t node, uint32_t model);

static void copy_items(stretcher *self, uint32_t list, uint32_t model) {
    const qn_shape *shape = qn_shape_at(self->from, list);
    qn_row row = {0};
    qn_row_load(&row, self->from, list, 0);
    const double most =
        (double)(model != NO_NODE ? qn_shape_at(self->model, model) : shape)->max.integer;
    const size_t len = row.count;
    const size_t room = QN_MAX_CHOICES / 2 / (self->from->nodes.items[list].size / len);
    const size_t new_len =
        QN_MIN((size_t)ceil((double)len * most / (double)QN_MAX(shape->max.integer, 1)), room);
    const uint32_t model_item =
        model != NO_NODE && self->model->nodes.items[model].size > 1 ? model + 1 : NO_NODE;
    const bool is_plain = new_len == len || new_len == 0 || self->method == QN_STRETCH_EVENLY ||
                          self->method == QN_STRETCH_WHOLE;
    if (is_plain || !stretch_table(self, list, model_item, new_len)) {
        for (size_t i = 0; i < new_len && self->to->nodes.len < QN_MAX_CHOICES / 2; i++) {
            const size_t item = self->method == QN_STRETCH_WHOLE ? i % len : i * len / new_len;
            copy_span(self, qn_row_place(&row, (uint32_t)item).node, model_item);
        }
    }
    QN_RELEASE(&row.starts);
}

static void copy_span(stretcher *self, uint32_t node, uint32_t model) {
    const qn_shape *shape = qn_shape_at(self->from, node);
    const qn_shape *bounds = qn_shape_at(self->model, model);
    const bool has_model =
        node == 0 || (model != NO_NODE && bounds->kind == shape->kind && bounds->key == shape->key);
    const uint32_t top = qn_tree_add(self->to, self->from->nodes.items[node].shape,
                                     self->from->nodes.items[node].value);
    if (has_model && is_number(shape) &&
        (bounds->min.integer != shape->min.integer || bounds->max.integer != shape->max.integer)) {
        qn_value *value = &self->to->nodes.items[top].value;
        const double share =
            qn_difference(shape, *value, shape->min) / qn_difference(shape, shape->max, shape->min);
        *value = qn_stepped(bounds, bounds->min,
                            share * qn_difference(bounds, bounds->max, bounds->min));
    }
    if (shape->kind == QN_NODE_LIST && self->from->nodes.items[node].size > 1) {
        copy_items(self, node, has_model ? model : NO_NODE);
        qn_tree_close_list(self->to, top);
        return;
    }
    uint32_t model_child = model + 1;
    for (uint32_t child = node + 1; child < qn_span_end(self->from, node);
         child = qn_span_end(self->from, child)) {
        const bool goes_on = has_model && model_child < qn_span_end(self->model, model);
        copy_span(self, child, goes_on ? model_child : NO_NODE);
        model_child = goes_on ? qn_span_end(self->model, model_child) : model_child;
    }
    qn_tree_close(self->to, top);
}

static qn_tree unpacked(const qn_tree *tree) {
    qn_tree plain = {0};
    qn_unpack(&plain.nodes, &plain, tree, 0, qn_tree_len(tree));
    return plain;
}

void qn_stretch_case(qn_tree *proposal, const qn_tree *tree, const qn_tree *model,
                     qn_stretch method) {
    qn_tree plain = unpacked(tree);
    qn_tree plain_model = unpacked(model);
    stretcher self = {proposal, &plain, &plain_model, method};
    qn_tree_clear(proposal);
    QN_ASSIGN(&proposal->shapes, &plain.shapes);
    copy_span(&self, 0, 0);
    qn_tree_release(&plain);
    qn_tree_release(&plain_model);
}
