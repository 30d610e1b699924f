/* A choice between generators: QN_ONE_OF, QN_WEIGHTED and QN_UNION. */
#include "gen/parts.h"

#include "choice/named.h"
#include "choice/scalar.h"

typedef struct one_of_gen {
    qn_gen gen;
    double total_weight;
    size_t count;
    qn_weight branches[];
} one_of_gen;

static int64_t choose_branch(const one_of_gen *self, qn_running *run, qn_slot slot) {
    if (qn_proposes(run, slot, QN_NODE_ALTERNATIVE)) {
        const qn_shape *shape = &self->gen.shape;
        return qn_clamp_integer(
            shape, qn_choice_in(shape, qn_proposed_shape(run, slot), slot.proposed->value.integer));
    }
    if (run->filler.simplest) {
        return 0;
    }
    double pick = qn_rng_unit(qn_filler_rng(&run->filler)) * self->total_weight;
    int64_t branch = 0;
    while (branch < self->gen.shape.max.integer && pick >= self->branches[branch].weight) {
        pick -= self->branches[branch++].weight;
    }
    return branch;
}

static void draw_one_of(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const one_of_gen *self = (const one_of_gen *)gen;
    const int64_t branch = choose_branch(self, run, slot);
    qn_span span;
    qn_span_open(run, &span, slot, &gen->shape, branch);
    qn_gen_draw(self->branches[branch].gen, run, qn_span_next(&span), out);
    qn_span_close(run, &span);
}

static bool encode_one_of(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const one_of_gen *self = (const one_of_gen *)gen;
    for (size_t branch = 0; branch < self->count; branch++) {
        const uint32_t node = qn_encode_node(run, &gen->shape, key, qn_integer((int64_t)branch));
        if (qn_gen_encode(self->branches[branch].gen, run, 0, value)) {
            qn_tree_close(run->record, node);
            return true;
        }
        run->record->nodes.len = node;
    }
    return false;
}

static const qn_gen_ops one_of_ops = {draw_one_of, NULL, encode_one_of};

const qn_weight *qn_branches_of(const qn_gen *gen) {
    return gen->ops == &one_of_ops ? ((const one_of_gen *)gen)->branches : NULL;
}

static bool gives_the_same(const qn_gen *a, const qn_gen *b) {
    return qn_type_fits(&a->type, &b->type) &&
           (a->item == NULL || b->item == NULL || qn_type_fits(a->item, b->item));
}

/* Returns an invalid generator if the branch cannot be added, and otherwise NULL. */
static const qn_gen *add_branch(const char *function, one_of_gen *self, qn_weight branch) {
    const qn_gen *refusal = qn_gen_refuse(branch.gen, function);
    if (refusal != NULL) {
        return refusal;
    }
    if (!(branch.weight >= 0) || !isfinite(self->total_weight + branch.weight)) {
        return qn_gen_invalid("%s: a weight must be 0 or more, and finite, not %g", function,
                              branch.weight);
    }
    if (branch.weight == 0) {
        return NULL;
    }
    if (self->count == 0) {
        self->gen.type = branch.gen->type;
        self->gen.item = branch.gen->item;
    } else if (!gives_the_same(&self->gen, branch.gen)) {
        const bool lists = self->gen.item != NULL && branch.gen->item != NULL;
        return qn_gen_invalid("%s: its generators must give one type, but one gives %s%s and "
                              "another %s",
                              function, lists ? "items of " : "",
                              qn_type_text(lists ? self->gen.item : &self->gen.type),
                              qn_type_text(lists ? branch.gen->item : &branch.gen->type));
    }
    self->gen.shape.max.integer = (int64_t)self->count;
    self->branches[self->count++] = branch;
    self->total_weight += branch.weight;
    self->gen.subtrees = QN_MAX(self->gen.subtrees, branch.gen->subtrees);
    qn_gen_add_part(&self->gen, branch.gen);
    return NULL;
}

/* `branch_at` makes a branch of item `i` of the caller's array. */
static const qn_gen *new_one_of(const char *function, const void *array, size_t count,
                                qn_weight (*branch_at)(const void *array, size_t i)) {
    if (array == NULL || count == 0 || count > QN_MAX_LENGTH) {
        return qn_gen_invalid("%s: it takes 1 to %d choices", function, QN_MAX_LENGTH);
    }
    one_of_gen *self =
        qn_gen_new(sizeof *self + count * sizeof(qn_weight), &one_of_ops, (qn_type){0},
                   qn_span_shape(QN_NODE_ALTERNATIVE, QN_TAG_ONE_OF, 0, 0));
    self->total_weight = 0;
    self->count = 0;
    for (size_t i = 0; i < count; i++) {
        const qn_gen *refusal = add_branch(function, self, branch_at(array, i));
        if (refusal != NULL) {
            return refusal;
        }
    }
    return self->count > 0 ? &self->gen : qn_gen_invalid("%s: every weight is 0", function);
}

static qn_weight plain_branch(const void *gens, size_t i) {
    return (qn_weight){1, ((const qn_gen *const *)gens)[i]};
}

const qn_gen *qn_one_of(const qn_gen *const *gens, size_t count) {
    return new_one_of("QN_ONE_OF", gens, count, plain_branch);
}

static qn_weight weighted_branch(const void *choices, size_t i) {
    return ((const qn_weight *)choices)[i];
}

const qn_gen *qn_weighted(const qn_weight *choices, size_t count) {
    return new_one_of("QN_WEIGHTED", choices, count, weighted_branch);
}

const qn_gen *qn_union(qn_type type, qn_field tag, const qn_variant *variants, size_t count) {
    if (variants == NULL || count == 0 || count > QN_MAX_LENGTH) {
        return qn_gen_invalid("QN_UNION: it takes 1 to %d variants", QN_MAX_LENGTH);
    }
    qn_weight *branches = qn_gen_memory(count * sizeof *branches);
    for (size_t i = 0; i < count; i++) {
        branches[i] = (qn_weight){1, qn_struct_of("QN_UNION", type, &tag, &variants[i])};
    }
    const qn_gen *gen = qn_weighted(branches, count);
    if (gen->mistake == NULL) {
        qn_name_choices(&((qn_gen *)gen)->shape, QN_SHAPE_ENUMERATED, &variants->name,
                        sizeof *variants, count);
    }
    return gen;
}
