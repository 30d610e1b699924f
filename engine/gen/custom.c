/* quench/custom.h: generators from users' own functions, and those that describe them. */
#include "gen/gen.h"

#include "choice/scalar.h"

#include <quench/case.h>
#include <quench/custom.h>

typedef struct custom_gen {
    qn_gen gen;
    const char *name;
    qn_make_fn *make;
    void *user;
} custom_gen;

/* The rolls are one run of draws, so that moves and passes can add and drop them. */
struct qn_dice {
    qn_running *run;
    qn_span span;
};

static void roll(qn_dice *dice, const qn_gen *gen, void *out) {
    static const char name[] = "roll";
    qn_learn_key(dice->run->key_names, qn_key_of(name), name);
    qn_gen_draw(gen, dice->run, qn_span_find(dice->run, &dice->span, qn_key_of(name)), out);
}

uint64_t qn_roll(qn_dice *dice, uint64_t most) {
    uint64_t value = 0;
    roll(dice, qn_u64(0, most), &value);
    return value;
}

double qn_roll_unit(qn_dice *dice) {
    double value = 0;
    roll(dice, qn_double(0, 1), &value);
    return value;
}

static void draw_custom(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const custom_gen *self = (const custom_gen *)gen;
    qn_dice dice = {.run = run};
    qn_span_open(run, &dice.span, slot, &gen->shape, 0);
    qn_print_token(run->printed, QN_TOKEN_CALL, self->name);
    const bool was_pure = run->in_pure_function;
    run->in_pure_function = true;
    self->make(memset(out, 0, gen->type.size), qn_size(), &dice, self->user);
    run->in_pure_function = was_pure;
    qn_print_end(run->printed);
    qn_span_close(run, &dice.span);
}

static const qn_gen_ops custom_ops = {draw_custom, NULL, qn_refuse_to_encode};

const qn_gen *qn_custom(qn_type type, const char *name, qn_make_fn *make, void *user) {
    if (make == NULL || name == NULL) {
        return qn_gen_invalid("QN_CUSTOM: the function is NULL");
    }
    const qn_shape shape = {.kind = QN_NODE_GROUP,
                            .tag = qn_tag_mix(QN_TAG_BUILDER, qn_key_of(name))};
    custom_gen *self = qn_gen_new(sizeof *self, &custom_ops, type, shape);
    self->gen.opaque = "a QN_CUSTOM";
    self->name = qn_gen_copy_string(name);
    self->make = make;
    self->user = user;
    return &self->gen;
}

/* It records one of two forms: a group round the choices that made the value, or for a value that
 * was given, an alternative round the domain's. No move or pass turns the first into the second,
 * so what was made stays what its maker can make. */
typedef struct domain_gen {
    qn_gen gen;
    qn_shape given;
    const qn_gen *maker;
    const qn_gen *domain;
} domain_gen;

#define MADE "made"

static void draw_with_domain(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const domain_gen *self = (const domain_gen *)gen;
    qn_span span;
    if (qn_proposes(run, slot, QN_NODE_ALTERNATIVE)) {
        qn_span_open(run, &span, slot, &self->given, 0);
        qn_gen_draw(self->domain, run, qn_span_next(&span), out);
        qn_span_close(run, &span);
        return;
    }
    qn_span_open(run, &span, slot, &gen->shape, 0);
    qn_gen_draw_unseen(self->maker, run, qn_span_find(run, &span, qn_key_of(MADE)), out);
    qn_span_close(run, &span);
    if (run->printed != NULL && !qn_gen_show_value(self->domain, run, out)) {
        qn_print_token(run->printed, QN_TOKEN_WORD, "(a value that its domain cannot give)");
    }
}

static bool encode_in_domain(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const domain_gen *self = (const domain_gen *)gen;
    const uint32_t node = qn_encode_node(run, &self->given, key, qn_integer(0));
    const bool is_encoded = qn_gen_encode(self->domain, run, 0, value);
    qn_tree_close(run->record, node);
    return is_encoded;
}

static const qn_gen_ops domain_ops = {draw_with_domain, NULL, encode_in_domain};

const qn_gen *qn_with_domain(const qn_gen *gen, const qn_gen *domain) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_with_domain");
    refusal = refusal != NULL ? refusal : qn_gen_refuse_opaque(domain, "qn_with_domain");
    if (refusal != NULL) {
        return refusal;
    }
    if (!qn_type_fits(&gen->type, &domain->type)) {
        return qn_gen_invalid("qn_with_domain: the generator gives %s, but its domain gives %s",
                              qn_type_text(&gen->type), qn_type_text(&domain->type));
    }
    const uint32_t tag = qn_tag_mix(QN_TAG_DESCRIBED, gen->shape.tag);
    domain_gen *self =
        qn_gen_new(sizeof *self, &domain_ops, gen->type, qn_span_shape(QN_NODE_GROUP, tag, 0, 0));
    self->gen.item = domain->item;
    self->given = qn_span_shape(QN_NODE_ALTERNATIVE, tag, 0, 0);
    self->maker = gen;
    self->domain = domain;
    qn_learn_key(qn_all_key_names(), qn_key_of(MADE), MADE);
    return &self->gen;
}
