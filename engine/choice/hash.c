/* The hashes of a tree. */
#include "choice/column.h"
#include "choice/named.h"

static uint64_t mix_choice(uint64_t hash, const qn_shape *shape, uint32_t size, qn_value value) {
    const uint64_t structure = (uint64_t)shape->key << 32 | size << 3 | shape->kind;
    const uint64_t bias = (shape->flags & QN_SHAPE_BIASED) != 0 ? UINT64_C(1) << 63 : 0;
    return qn_hash_mix(hash ^ structure, (uint64_t)value.integer ^ bias);
}

/* `named` has the kinds of choices that count by their names. */
static qn_value counted(const qn_shape *shape, qn_value value, uint32_t named) {
    const char *name = (shape->flags & named) != 0 ? qn_name_of_choice(shape, value.integer) : NULL;
    return name != NULL ? qn_integer((int64_t)qn_hash_string(name)) : value;
}

static uint64_t mix_values(uint64_t hash, const qn_shape *shape, qn_column values, uint32_t named) {
    for (uint32_t i = 0; i < values.count; i++) {
        hash = mix_choice(hash, shape, 1, counted(shape, qn_column_get(values, i), named));
    }
    return hash;
}

/* It is the hash of the tree that has a node for each choice. */
static uint64_t hash_choices(const qn_tree *tree, bool spells, uint32_t named) {
    static const qn_shape byte = {.kind = QN_NODE_INTEGER};
    /* For each node, how many choices come before it. */
    uint32_t *before = qn_allocated(calloc(tree->nodes.len + 1, sizeof *before));
    qn_column text;
    for (uint32_t node = 0; node < qn_tree_len(tree); node++) {
        before[node + 1] = before[node] + qn_choices_at(tree, node);
        if (spells && qn_string_at(tree, node, &text)) {
            for (const uint32_t first = node; node + 1 < qn_span_end(tree, first); node++) {
                before[node + 2] = before[first] + 1 + text.count;
            }
        }
    }
    uint64_t hash = 0;
    for (uint32_t node = 0; node < qn_tree_len(tree); node++) {
        const qn_shape *shape = qn_shape_at(tree, node);
        const uint32_t size = before[qn_span_end(tree, node)] - before[node];
        if (spells && qn_string_at(tree, node, &text)) {
            const qn_shape list = {.kind = QN_NODE_LIST, .key = shape->key};
            hash =
                mix_values(mix_choice(hash, &list, size, qn_integer(text.count)), &byte, text, 0);
            node = qn_span_end(tree, node) - 1;
        } else if (qn_is_packed(shape)) {
            hash = mix_values(hash, shape, qn_values_at(tree, node), named);
        } else {
            hash =
                mix_choice(hash, shape, size, counted(shape, tree->nodes.items[node].value, named));
        }
    }
    free(before);
    return hash;
}

uint64_t qn_tree_hash(const qn_tree *tree) {
    return hash_choices(tree, true, QN_SHAPE_NAMED);
}

uint64_t qn_tree_hash_by_places(const qn_tree *tree) {
    return hash_choices(tree, true, 0);
}

uint64_t qn_tree_hash_by_indexes(const qn_tree *tree) {
    return hash_choices(tree, false, 0);
}

bool qn_is_same_case(const qn_tree *a, const qn_tree *b) {
    const uint32_t named = qn_kinds_of_names(a) & qn_kinds_of_names(b);
    const uint64_t a_hash = hash_choices(a, true, named);
    const uint64_t b_hash = hash_choices(b, true, named);
    return a_hash == b_hash || a_hash == hash_choices(b, false, named) ||
           b_hash == hash_choices(a, false, named);
}

/* In lanes, so that one multiplication need not wait for the last. */
static uint64_t mix_bytes(uint64_t hash, const uint8_t *bytes, size_t len) {
    enum {
        LANES = 8
    };
    uint64_t lanes[LANES] = {0};
    uint64_t words[LANES];
    for (size_t at = 0; at < len; at += sizeof words) {
        if (len - at >= sizeof words) {
            memcpy(words, bytes + at, sizeof words);
        } else {
            memcpy(memset(words, 0, sizeof words), bytes + at, len - at);
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint64_t mixed = (lanes[lane] + words[lane] + 1) * QN_GOLDEN;
            lanes[lane] = mixed ^ mixed >> 29;
        }
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        hash = qn_hash_mix(hash, lanes[lane]);
    }
    return hash;
}

uint64_t qn_quick_hash(const qn_tree *tree, uint32_t first) {
    uint64_t hash = 0;
    for (uint32_t node = first; node < qn_tree_len(tree); node++) {
        qn_shape shape = *qn_shape_at(tree, node);
        shape.key = node != first ? shape.key : 0;
        if (!qn_is_packed(&shape)) {
            const qn_node *plain = &tree->nodes.items[node];
            hash = mix_choice(hash, &shape, plain->size, plain->value);
            continue;
        }
        const qn_column values = qn_values_at(tree, node);
        hash = mix_choice(hash, &shape, values.size, qn_integer((int64_t)values.base));
        hash = mix_bytes(hash, values.first, (size_t)values.count * values.size);
    }
    return hash;
}

uint64_t qn_outline_hash(const qn_tree *tree) {
    enum {
        FEW_VALUES = 4
    };
    uint64_t hash = 0;
    for (const qn_node *node = tree->nodes.items; node < QN_END(&tree->nodes); node++) {
        const qn_shape *shape = &tree->shapes.items[node->shape];
        const bool has_few =
            shape->kind == QN_NODE_INTEGER && !qn_is_packed(shape) &&
            (uint64_t)shape->max.integer - (uint64_t)shape->min.integer < FEW_VALUES;
        const bool counts = has_few || shape->kind == QN_NODE_ALTERNATIVE;
        hash = mix_choice(hash, shape, node->size, counts ? node->value : qn_integer(0));
    }
    return hash;
}
