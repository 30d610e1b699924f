/* The choice tree: everything that a case drew, as a flat array of nodes in pre-order.
 *
 * A node and its descendants are a span. What nodes have in common (kind, bounds, key, tag) is
 * kept once, in a table of shapes, so that a node is 16 bytes. Neither points at a generator.
 *
 * A list of plain scalars is packed: its one child stands for all its items, whose values are in
 * the tree's buffer. column.h reads and writes values, packed or not. Each node is one choice, but
 * a packed one is a choice for each of its items. */
#ifndef QN_CHOICE_TREE_H
#define QN_CHOICE_TREE_H

#include "base/hash.h"
#include "base/wire.h"
#include "choice/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* A case that draws more than this is discarded. */
enum {
    QN_MAX_CHOICES = 1 << 23,
    QN_MAX_PACKED_BYTES = 1 << 28,
    QN_MAX_DEPTH = 4096
};

typedef enum qn_node_kind {
    QN_NODE_INTEGER,
    QN_NODE_REAL,
    QN_NODE_LIST,        /* its value is its length, and its children are the items */
    QN_NODE_GROUP,       /* its children are found by key */
    QN_NODE_ALTERNATIVE, /* its value is the branch taken, and its child, if any, that branch */
    QN_NODE_HOLE         /* in a proposal only: a span for the replay to fill */
} qn_node_kind;

enum {
    /* An integer whose range passes INT64_MAX. It is stored less 2^63, which keeps its order. */
    QN_SHAPE_BIASED = 1 << 0,
    /* An integer that names something: its neighbors in value are no more like it than others. */
    QN_SHAPE_NOMINAL = 1 << 1,
    /* Inside a list. */
    QN_SHAPE_LISTED = 1 << 2,
    /* Automatic moves must not change it. */
    QN_SHAPE_LOCKED = 1 << 3,
    /* The top of a span that has a user's neighbor. */
    QN_SHAPE_STEERED = 1 << 4,
    /* In a proposal only: call that neighbor. */
    QN_SHAPE_CALL_NEIGHBOR = 1 << 5,
    /* May contain spans with its own tag. */
    QN_SHAPE_RECURSIVE = 1 << 6,
    /* A character's code, in a range that has all printable ASCII. Letters are the simplest. */
    QN_SHAPE_CHARACTER = 1 << 7,
    /* A real that may be anything, whatever its bounds: NaN, infinite or -0.0. */
    QN_SHAPE_ANY_REAL = 1 << 8,
    /* Automatic shrinking must not change it. */
    QN_SHAPE_FROZEN = 1 << 9,
    /* The top of a span that has a user's shrinker; and in a proposal only, call that. */
    QN_SHAPE_HAS_SHRINKER = 1 << 10,
    QN_SHAPE_CALL_SHRINKER = 1 << 11,
    /* A list that is filled after it was closed, and an item on its way there: see strays.h. */
    QN_SHAPE_TABLE = 1 << 12,
    QN_SHAPE_STRAY = 1 << 13,
    /* The number of an item of a pool. */
    QN_SHAPE_REFERENCE = 1 << 14,
    /* All the items of a list, in one node. */
    QN_SHAPE_PACKED = 1 << 15,
    /* A list of bytes, or a saved string. */
    QN_SHAPE_BYTES = 1 << 16,
    /* A list of a text's characters or words. In a record, the text follows them in the buffer. */
    QN_SHAPE_TEXT = 1 << 17,
    /* A list in a pattern, whose items have marks: see marks.h. */
    QN_SHAPE_PATTERN = 1 << 18,
    /* A text of a language, and inside it what follows from its derivation: see spelled.h. */
    QN_SHAPE_SPELLED = 1 << 19,
    QN_SHAPE_DERIVED = 1 << 20,
    /* A real that a float can hold. */
    QN_SHAPE_SINGLE = 1 << 21,
    /* A number whose magnitudes are all as likely. */
    QN_SHAPE_LOGARITHMIC = 1 << 22,
    /* The number that an item gets as it is added to a pool, and a reference that takes one out. */
    QN_SHAPE_ADDITION = 1 << 23,
    QN_SHAPE_REMOVAL = 1 << 24,
    /* A machine's command, and a value of an enum or a variant of a union: see named.h. */
    QN_SHAPE_COMMAND = 1 << 25,
    QN_SHAPE_ENUMERATED = 1 << 26,
    /* Bytes from a saved case, so a generator has made them before. */
    QN_SHAPE_SAVED = 1 << 27,
    /* A list whose whole items all have as many nodes. */
    QN_SHAPE_REGULAR = 1 << 28,

    QN_SHAPE_NAMED = QN_SHAPE_COMMAND | QN_SHAPE_ENUMERATED,
    QN_SHAPE_INHERITED = QN_SHAPE_LISTED | QN_SHAPE_LOCKED | QN_SHAPE_FROZEN
};

typedef union qn_value {
    int64_t integer;
    double real;
    struct {
        uint32_t offset; /* in the buffer */
        uint32_t count;
    } packed;
} qn_value;

typedef struct qn_shape {
    qn_value min;
    qn_value max;
    uint32_t key; /* the hash of the draw's or the field's name; 0 for items and branches */
    uint32_t tag; /* spans with one tag can stand in for each other */
    qn_node_kind kind;
    uint32_t flags;
} qn_shape;

typedef struct qn_node {
    qn_value value;
    uint32_t size; /* of its span, in nodes; 0 while it is still being drawn */
    uint32_t shape;
} qn_node;

typedef QN_VEC(qn_node) qn_nodes;

enum {
    QN_SHAPE_CACHE_BITS = 5,
    QN_LATEST_SHAPES = 8
};

/* All zeros is an empty tree. Otherwise node 0 is the root, a group. */
typedef struct qn_tree {
    qn_nodes nodes;
    QN_VEC(qn_shape) shapes;
    qn_buffer packed;
    uint32_t recent_shapes[1 << QN_SHAPE_CACHE_BITS]; /* guesses, checked before use */
} qn_tree;

static inline uint32_t qn_key_of(const char *name) {
    const uint64_t hash = qn_hash_string(name);
    return (uint32_t)(hash ^ (hash >> 32));
}

static inline uint32_t qn_tag_mix(uint32_t tag, uint32_t part) {
    return (uint32_t)(((((uint64_t)tag << 32) | part) + 1) * QN_GOLDEN >> 32);
}

static inline const qn_shape *qn_shape_at(const qn_tree *tree, uint32_t node) {
    return &tree->shapes.items[tree->nodes.items[node].shape];
}

/* The node after a span: its next sibling, if it has one. */
static inline uint32_t qn_span_end(const qn_tree *tree, uint32_t node) {
    return node + tree->nodes.items[node].size;
}

static inline uint32_t qn_tree_len(const qn_tree *tree) {
    return (uint32_t)tree->nodes.len;
}

static inline bool qn_is_scalar(const qn_shape *shape) {
    return shape->kind == QN_NODE_INTEGER || shape->kind == QN_NODE_REAL;
}

static inline bool qn_is_packed(const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_PACKED) != 0;
}

/* How many choices one node is. */
static inline uint32_t qn_choices_at(const qn_tree *tree, uint32_t node) {
    return qn_is_packed(qn_shape_at(tree, node)) ? tree->nodes.items[node].value.packed.count : 1;
}

/* How many the nodes from `first` up to `end` are. */
static inline uint64_t qn_choices_between(const qn_tree *tree, uint32_t first, uint32_t end) {
    if (tree->packed.bytes.len == 0) {
        return end - first;
    }
    uint64_t choices = 0;
    for (uint32_t node = first; node < end; node++) {
        choices += qn_choices_at(tree, node);
    }
    return choices;
}

static inline void qn_tree_clear(qn_tree *tree) {
    tree->packed.bytes.len = 0;
    tree->nodes.len = 0;
    tree->shapes.len = 0;
}

static inline bool qn_is_shape_as(const qn_shape *seen, const qn_shape *shape, uint32_t key,
                                  uint32_t flags) {
    return seen->key == key && seen->min.integer == shape->min.integer && seen->tag == shape->tag &&
           seen->max.integer == shape->max.integer && seen->kind == shape->kind &&
           seen->flags == flags;
}

/* The index in the table of a shape with another key and other flags. It is added unless it was
 * seen lately, which may move the table; so `shape` must not be in there.
 *
 * It goes member by member. Copying a struct whose members were just written stalls the processor
 * for longer than all the rest takes. */
static inline uint32_t qn_tree_intern_as(qn_tree *tree, const qn_shape *shape, uint32_t key,
                                         uint32_t flags) {
    const uint32_t hash = qn_tag_mix(key ^ shape->tag, (uint32_t)shape->max.integer);
    uint32_t *recent = &tree->recent_shapes[hash >> (32 - QN_SHAPE_CACHE_BITS)];
    if (*recent < tree->shapes.len &&
        qn_is_shape_as(&tree->shapes.items[*recent], shape, key, flags)) {
        return *recent;
    }
    /* Two fields of a list's items may share a guess. */
    for (size_t back = 1; (flags & (QN_SHAPE_LISTED | QN_SHAPE_PACKED)) == QN_SHAPE_LISTED &&
                          back <= QN_MIN(tree->shapes.len, (size_t)QN_LATEST_SHAPES);
         back++) {
        if (qn_is_shape_as(QN_END(&tree->shapes) - back, shape, key, flags)) {
            return (uint32_t)(tree->shapes.len - back);
        }
    }
    const uint32_t index = (uint32_t)tree->shapes.len;
    qn_shape *added = QN_PUSH(&tree->shapes);
    added->min = shape->min;
    added->key = key;
    added->max = shape->max;
    added->tag = shape->tag;
    added->flags = flags;
    added->kind = shape->kind;
    *recent = index;
    return index;
}

static inline uint32_t qn_tree_intern(qn_tree *tree, qn_shape shape) {
    return qn_tree_intern_as(tree, &shape, shape.key, shape.flags);
}

/* Adds a node with no children, and returns its index. `shape` is an index in the table. */
static inline uint32_t qn_tree_add(qn_tree *tree, uint32_t shape, qn_value value) {
    *QN_PUSH(&tree->nodes) = (qn_node){.value = value, .size = 1, .shape = shape};
    return qn_tree_len(tree) - 1;
}

/* Ends a node's span at the end of the tree. */
static inline void qn_tree_close(qn_tree *tree, uint32_t node) {
    tree->nodes.items[node].size = qn_tree_len(tree) - node;
}

/* The same for a list, whose length it counts. */
void qn_tree_close_list(qn_tree *tree, uint32_t list);

/* Whether a tree from elsewhere is safe to seal and to replay. */
bool qn_tree_is_sound(const qn_tree *tree);

/* Closes the spans that were open when a case ended. */
void qn_tree_seal(qn_tree *tree);

void qn_tree_copy(qn_tree *to, const qn_tree *from);
void qn_tree_release(qn_tree *tree);
/* A tree that is read and is not sound breaks the wire. */
void qn_wire_tree(qn_wire *wire, qn_tree *tree);

/* How many choices a tree has. */
static inline uint64_t qn_tree_choices(const qn_tree *tree) {
    return qn_choices_between(tree, 0, qn_tree_len(tree));
}

/* What a copy takes, in memory or on a wire, but for a few bytes. */
static inline size_t qn_tree_bytes(const qn_tree *tree) {
    return tree->nodes.len * sizeof(qn_node) + tree->shapes.len * sizeof(qn_shape) +
           tree->packed.bytes.len;
}

/* These are in hash.c. */

/* A hash of the case: the values, the structure and the keys, however they are stored. Texts count
 * by their bytes, and named choices by their names. Saved files are named by it, so it must stay as
 * it is. */
uint64_t qn_tree_hash(const qn_tree *tree);
/* The same, but named choices count by their places, as format 2 saves them. */
uint64_t qn_tree_hash_by_places(const qn_tree *tree);
/* And here texts count by the indexes of their characters too, as format 1 saves them. */
uint64_t qn_tree_hash_by_indexes(const qn_tree *tree);
/* Whether two trees are one case. Either may be from a file of an older format. */
bool qn_is_same_case(const qn_tree *a, const qn_tree *b);
/* A hash of the nodes from `first` on, without the first one's key. It is many times quicker, but
 * differs for two trees that store one case differently. */
uint64_t qn_quick_hash(const qn_tree *tree, uint32_t first);
/* Of its structure, with its branches and the values that have few others, such as flags. */
uint64_t qn_outline_hash(const qn_tree *tree);

#endif
