#include "choice/strays.h"

static bool has_flag(const qn_tree *tree, uint32_t node, uint32_t flag) {
    return (qn_shape_at(tree, node)->flags & flag) != 0;
}

/* Makes each table's value its first stray, and each stray's the next, or 0. Returns whether the
 * tree has any strays. */
static bool link_strays(qn_tree *tree, qn_gathering *scratch) {
    scratch->strays.len = 0;
    for (uint32_t node = 0; node < qn_tree_len(tree); node++) {
        if (has_flag(tree, node, QN_SHAPE_STRAY)) {
            *QN_PUSH(&scratch->strays) = node;
        }
    }
    qn_node *nodes = tree->nodes.items;
    for (size_t i = scratch->strays.len; i-- > 0;) {
        const uint32_t stray = scratch->strays.items[i];
        const uint64_t table = (uint64_t)nodes[stray].value.integer;
        if (table < stray && has_flag(tree, (uint32_t)table, QN_SHAPE_TABLE) &&
            nodes[table].size == 1) {
            nodes[stray].value.integer = nodes[table].value.integer;
            nodes[table].value.integer = stray;
        }
    }
    return scratch->strays.len > 0;
}

/* A table's greatest length is what it has, so that no move adds calls that were never made. */
static void copy_table(qn_tree *tree, uint32_t table, qn_nodes *to) {
    const size_t top = to->len - 1;
    int64_t count = 0;
    for (uint64_t last = table, stray = (uint64_t)tree->nodes.items[table].value.integer;
         stray > last && stray < qn_tree_len(tree); count++) {
        const qn_node *from = &tree->nodes.items[stray];
        QN_EXTEND(to, from, from->size);
        qn_shape shape = tree->shapes.items[from->shape];
        shape.flags &= ~(uint32_t)QN_SHAPE_STRAY;
        to->items[to->len - from->size] =
            (qn_node){.size = from->size, .shape = qn_tree_intern(tree, shape)};
        last = stray;
        stray = (uint64_t)from->value.integer;
    }
    qn_shape shape = *qn_shape_at(tree, table);
    shape.max.integer = count;
    to->items[top] = (qn_node){.value.integer = count, .shape = qn_tree_intern(tree, shape)};
}

static void copy_span(qn_tree *tree, uint32_t span, qn_nodes *to) {
    const size_t top = to->len;
    *QN_PUSH(to) = tree->nodes.items[span];
    if (has_flag(tree, span, QN_SHAPE_TABLE) && tree->nodes.items[span].size == 1) {
        copy_table(tree, span, to);
    }
    for (uint32_t child = span + 1; child < qn_span_end(tree, span);
         child = qn_span_end(tree, child)) {
        if (!has_flag(tree, child, QN_SHAPE_STRAY)) {
            copy_span(tree, child, to);
        }
    }
    to->items[top].size = (uint32_t)(to->len - top);
}

void qn_gather_strays(qn_tree *tree, qn_gathering *scratch) {
    if (link_strays(tree, scratch)) {
        scratch->nodes.len = 0;
        copy_span(tree, 0, &scratch->nodes);
        QN_ASSIGN(&tree->nodes, &scratch->nodes);
    }
}

void qn_gathering_release(qn_gathering *scratch) {
    QN_RELEASE(&scratch->nodes);
    QN_RELEASE(&scratch->strays);
}
