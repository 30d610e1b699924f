/* Trees. Each node is an alternative: 0 for a leaf, 1 for a branch.
 *
 * A fresh tree picks its number of branches first, and each branch splits what is left among its
 * children. Tossing a coin at each node would give mostly bare leaves, or else mostly giants. */
#include "gen/gen.h"

#include "choice/scalar.h"

enum {
    /* A fresh list of subtrees may have this many more than there are branches to share out. */
    SPARE_LEAVES = 3,
    /* For a builder, which does not say how many subtrees it draws. */
    GUESSED_SUBTREES = 2
};

typedef struct recursive_gen {
    qn_gen gen;
    const qn_gen *leaf;
    const qn_gen *branch;
    uint32_t max_branches;
} recursive_gen;

/* One node of a tree that is being drawn or encoded. */
typedef struct qn_recursion {
    const recursive_gen *gen;
    struct qn_recursion *outer;
    uint32_t *branches_left; /* in the whole tree */
    bool is_fresh;
    uint32_t budget;   /* branches to share among the children still to come, if fresh */
    uint32_t children; /* how many of those there are */
} qn_recursion;

static qn_recursion *parent_node(const qn_running *run, const recursive_gen *gen) {
    qn_recursion *parent = run->recursion;
    while (parent != NULL && parent->gen != gen) {
        parent = parent->outer;
    }
    return parent;
}

qn_checkpoint qn_checkpoint_of(const qn_running *run) {
    return (qn_checkpoint){run->record->nodes.len, run->record->packed.bytes.len, run->packed_items,
                           run->recursion != NULL ? *run->recursion->branches_left : 0};
}

void qn_rewind_record(qn_running *run, qn_checkpoint to) {
    run->record->nodes.len = to.nodes;
    run->record->packed.bytes.len = QN_MAX(to.packed_bytes, run->functions.kept_bytes);
    run->packed_items = to.packed_items;
    if (run->recursion != NULL) {
        *run->recursion->branches_left = to.branches_left;
    }
}

uint32_t qn_list_open_in_recursion(qn_running *run, qn_span *span, qn_slot slot,
                                   const qn_shape *shape, uint32_t subtrees) {
    qn_recursion *node = run->recursion;
    if (subtrees == 0 || node == NULL || !node->is_fresh) {
        return qn_list_open(run, span, slot, shape, UINT64_MAX);
    }
    const uint32_t len = qn_list_open(run, span, slot, shape, node->budget + SPARE_LEAVES);
    node->children = node->children - QN_MIN(node->children, subtrees) + len * subtrees;
    return len;
}

/* How many branches a subtree that the proposal leaves open gets. */
static uint32_t fresh_budget(qn_running *run, const qn_recursion *parent, uint32_t branches_left) {
    if (run->filler.simplest) {
        return 0;
    }
    qn_rng *rng = qn_filler_rng(&run->filler);
    if (parent == NULL) {
        const qn_shape sizes = qn_span_shape(QN_NODE_LIST, 0, 0, branches_left);
        return qn_fresh_length(&run->filler, run->record, &sizes, UINT64_MAX);
    }
    if (!parent->is_fresh) {
        return (uint32_t)qn_rng_magnitude(rng, qn_rng_magnitude(rng, branches_left + 1)) - 1;
    }
    const double share = qn_rng_share(rng, parent->children) * (parent->budget + 1);
    return QN_MIN((uint32_t)share, parent->budget);
}

static void draw_tree(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const recursive_gen *self = (const recursive_gen *)gen;
    qn_recursion *parent = parent_node(run, self);
    uint32_t whole_tree = self->max_branches;
    qn_recursion node = {
        .gen = self,
        .outer = run->recursion,
        .branches_left = parent != NULL ? parent->branches_left : &whole_tree,
        .is_fresh = !qn_proposes(run, slot, QN_NODE_ALTERNATIVE),
        .children = self->branch->subtrees > 0 ? self->branch->subtrees : GUESSED_SUBTREES,
    };
    const uint32_t left_before = *node.branches_left;
    const uint32_t budget = node.is_fresh ? fresh_budget(run, parent, left_before) : 0;
    const bool is_branch =
        left_before > 0 && (node.is_fresh ? budget > 0 : slot.proposed->value.integer > 0);
    node.budget = budget > 0 ? budget - 1 : 0;
    *node.branches_left -= is_branch;

    const qn_gen *content = is_branch ? self->branch : self->leaf;
    void *pointer = NULL;
    qn_span span;
    qn_span_open(run, &span, slot, &gen->shape, is_branch);
    if (content != NULL) {
        pointer = qn_case_take(run, content->type.size);
        run->recursion = &node;
        qn_gen_draw(content, run, qn_span_next(&span), pointer);
        run->recursion = node.outer;
    } else {
        qn_print_token(run->printed, QN_TOKEN_NULL, "NULL");
    }
    qn_span_close(run, &span);
    memcpy(out, &pointer, sizeof pointer);

    if (parent != NULL) {
        parent->budget -= QN_MIN(parent->budget, left_before - *node.branches_left);
        parent->children -= parent->children > 0;
    }
}

static bool encode_tree(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const recursive_gen *self = (const recursive_gen *)gen;
    const void *pointer = NULL;
    memcpy(&pointer, value, sizeof pointer);
    const uint32_t top = qn_encode_node(run, &gen->shape, key, qn_integer(0));
    if (pointer == NULL) {
        return self->leaf == NULL;
    }
    if (self->leaf != NULL && qn_gen_encode(self->leaf, run, 0, pointer)) {
        qn_tree_close(run->record, top);
        return true;
    }
    const qn_recursion *parent = parent_node(run, self);
    uint32_t whole_tree = self->max_branches;
    qn_recursion node = {.gen = self,
                         .outer = run->recursion,
                         .branches_left = parent != NULL ? parent->branches_left : &whole_tree};
    const uint32_t left_before = *node.branches_left;
    /* These limits also end the walk of a tree that a neighbor has made into a cycle. */
    if (left_before == 0 || run->depth >= QN_MAX_DEPTH) {
        return false;
    }
    *node.branches_left -= 1;
    run->record->nodes.len = top + 1;
    run->record->nodes.items[top].value.integer = 1;
    run->recursion = &node;
    run->depth++;
    const bool encoded = qn_gen_encode(self->branch, run, 0, pointer);
    run->depth--;
    run->recursion = node.outer;
    qn_tree_close(run->record, top);
    if (!encoded) {
        *node.branches_left = left_before;
    }
    return encoded;
}

static const qn_gen_ops recursive_ops = {draw_tree, NULL, encode_tree};

static const qn_gen *refuse_parts(const recursive_gen *self) {
    const qn_gen *refusal = qn_gen_refuse(self->branch, "qn_recursive");
    if (refusal == NULL && self->branch == &self->gen) {
        return qn_gen_invalid("qn_recursive: a branch must contain its subtrees, not be one");
    }
    if (refusal != NULL || self->leaf == NULL) {
        return refusal;
    }
    refusal = qn_gen_refuse(self->leaf, "qn_recursive");
    if (refusal == NULL && !qn_type_fits(&self->leaf->type, &self->branch->type)) {
        return qn_gen_invalid(
            "qn_recursive: a leaf is %s, but a branch is %s; they must be one type",
            qn_type_text(&self->leaf->type), qn_type_text(&self->branch->type));
    }
    return refusal;
}

const qn_gen *qn_recursive(const qn_gen *leaf,
                           const qn_gen *(*branch)(const qn_gen *subtree, void *user), void *user,
                           size_t max_branches) {
    if (branch == NULL) {
        return qn_gen_invalid("qn_recursive: the function is NULL");
    }
    if (max_branches > QN_MAX_LENGTH) {
        return qn_gen_invalid("qn_recursive: %zu branches are past the limit of %d", max_branches,
                              QN_MAX_LENGTH);
    }
    qn_shape shape = qn_span_shape(QN_NODE_ALTERNATIVE, QN_TAG_RECURSIVE, 0, 1);
    shape.flags = QN_SHAPE_RECURSIVE;
    recursive_gen *self =
        qn_gen_new(sizeof *self, &recursive_ops, QN_POINTER_TYPE("a tree"), shape);
    self->leaf = leaf;
    self->max_branches = (uint32_t)max_branches;

    /* To its own branches, the generator is a subtree. To all else, it is a whole value. */
    self->gen.subtrees = 1;
    self->branch = branch(&self->gen, user);
    const qn_gen *refusal = refuse_parts(self);
    if (refusal != NULL) {
        return refusal;
    }
    self->gen.subtrees = 0;
    qn_gen_add_part(&self->gen, self->branch);
    if (leaf != NULL) {
        qn_gen_add_part(&self->gen, leaf);
    }
    return &self->gen;
}
