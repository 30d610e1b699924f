/* What may be left out, and what is always the same. */
#include "gen/gen.h"

#include "choice/scalar.h"

enum {
    /* One fresh optional value in this many is absent. */
    ABSENT_ODDS = 4
};

typedef struct optional_gen {
    qn_gen gen;
    const qn_gen *content;
} optional_gen;

static void draw_optional(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_gen *content = ((const optional_gen *)gen)->content;
    const bool is_present =
        qn_proposes(run, slot, QN_NODE_ALTERNATIVE)
            ? slot.proposed->value.integer > 0
            : !run->filler.simplest && !qn_rng_one_in(qn_filler_rng(&run->filler), ABSENT_ODDS);
    void *pointer = is_present ? qn_case_take(run, content->type.size) : NULL;
    qn_span span;
    qn_span_open(run, &span, slot, &gen->shape, is_present);
    if (is_present) {
        qn_gen_draw(content, run, qn_span_next(&span), pointer);
    } else {
        qn_print_token(run->printed, QN_TOKEN_NULL, "NULL");
    }
    qn_span_close(run, &span);
    memcpy(out, &pointer, sizeof pointer);
}

static bool encode_optional(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const void *pointer = NULL;
    memcpy(&pointer, value, sizeof pointer);
    const uint32_t node = qn_encode_node(run, &gen->shape, key, qn_integer(pointer != NULL));
    const bool is_encoded =
        pointer == NULL || qn_gen_encode(((const optional_gen *)gen)->content, run, 0, pointer);
    qn_tree_close(run->record, node);
    return is_encoded;
}

static const qn_gen_ops optional_ops = {draw_optional, NULL, encode_optional};

const qn_gen *qn_optional(const qn_gen *gen) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_optional");
    if (refusal != NULL) {
        return refusal;
    }
    optional_gen *self =
        qn_gen_new(sizeof *self, &optional_ops, QN_POINTER_TYPE("an optional value"),
                   qn_span_shape(QN_NODE_ALTERNATIVE, QN_TAG_OPTIONAL, 0, 1));
    self->content = gen;
    self->gen.subtrees = gen->subtrees;
    qn_gen_add_part(&self->gen, gen);
    return &self->gen;
}

typedef struct constant_gen {
    qn_gen gen;
    const char *source;
    const char *string; /* a copy, if the value is one */
    alignas(max_align_t) char value[];
} constant_gen;

static void draw_constant(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const constant_gen *self = (const constant_gen *)gen;
    qn_choose_scalar(run, slot, &gen->shape);
    memcpy(out, self->value, gen->type.size);
    if (self->string != NULL) {
        const size_t bytes = strlen(self->string) + 1;
        const char *own = memcpy(qn_case_take(run, bytes), self->string, bytes);
        memcpy(out, &own, sizeof own);
    }
}

static void print_constant(const qn_gen *gen, const void *value, qn_printed *printed) {
    const constant_gen *self = (const constant_gen *)gen;
    if (self->string != NULL) {
        qn_print_token(printed, QN_TOKEN_STRING, self->string);
    } else if (!qn_print_number(&gen->type, value, printed)) {
        qn_print_token(printed, QN_TOKEN_WORD, self->source);
    }
}

static bool encode_constant(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const constant_gen *self = (const constant_gen *)gen;
    qn_encode_node(run, &gen->shape, key, qn_integer(0));
    if (self->string == NULL) {
        return memcmp(value, self->value, gen->type.size) == 0;
    }
    const char *string = NULL;
    memcpy(&string, value, sizeof string);
    return string != NULL && strcmp(string, self->string) == 0;
}

static const qn_gen_ops constant_ops = {draw_constant, print_constant, encode_constant};

static bool is_string_type(const qn_type *type) {
    static const char *const spellings[] = {"char *", "char*", "const char *", "const char*", NULL};
    const char *const *spelling = spellings;
    while (*spelling != NULL && strcmp(*spelling, type->name) != 0) {
        spelling++;
    }
    return *spelling != NULL;
}

const qn_gen *qn_constant(qn_type type, const void *value, const char *source) {
    if (value == NULL || source == NULL) {
        return qn_gen_invalid("qn_constant: the value's address or its text is NULL");
    }
    constant_gen *self = qn_gen_new(sizeof *self + type.size, &constant_ops, type,
                                    qn_span_shape(QN_NODE_INTEGER, QN_TAG_CONSTANT, 0, 0));
    memcpy(self->value, value, type.size);
    self->source = qn_gen_copy_string(source);
    self->string = NULL;
    if (is_string_type(&type)) {
        memcpy(&self->string, value, sizeof self->string);
        self->string = self->string != NULL ? qn_gen_copy_string(self->string) : NULL;
    }
    return &self->gen;
}
