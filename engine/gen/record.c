/* Structs, and the variants of tagged unions. */
#include "gen/parts.h"

#include "choice/scalar.h"

static void draw_record(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_record_gen *self = (const qn_record_gen *)gen;
    memset(out, 0, gen->type.size);
    if (self->tag_size > 0) {
        memcpy((char *)out + self->tag_offset, self->tag, self->tag_size);
    }
    qn_span span;
    qn_span_open(run, &span, slot, &gen->shape, 0);
    qn_print_token(run->printed, QN_TOKEN_RECORD, self->variant);
    for (size_t i = 0; i < self->count; i++) {
        const qn_member *field = &self->members[i];
        qn_print_token(run->printed, QN_TOKEN_NAME, field->name);
        qn_gen_draw(field->gen, run, qn_span_find(run, &span, field->key),
                    (char *)out + field->offset);
    }
    qn_print_end(run->printed);
    qn_span_close(run, &span);
}

static bool encode_record(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const qn_record_gen *self = (const qn_record_gen *)gen;
    if (memcmp((const char *)value + self->tag_offset, self->tag, self->tag_size) != 0) {
        return false;
    }
    const uint32_t node = qn_encode_node(run, &gen->shape, key, qn_integer(0));
    for (size_t i = 0; i < self->count; i++) {
        const qn_member *field = &self->members[i];
        if (!qn_gen_encode(field->gen, run, field->key, (const char *)value + field->offset)) {
            return false;
        }
    }
    qn_tree_close(run->record, node);
    return true;
}

static const qn_gen_ops record_ops = {draw_record, NULL, encode_record};

const qn_record_gen *qn_as_record(const qn_gen *gen) {
    return gen->ops == &record_ops ? (const qn_record_gen *)gen : NULL;
}

static bool lies_in(const qn_field *field, const qn_type *type) {
    return field->offset <= type->size && field->type.size <= type->size - field->offset;
}

static const qn_gen *refuse_field(const char *function, const qn_type *type,
                                  const qn_field *field) {
    const qn_gen *refusal = qn_gen_refuse(field->gen, function);
    if (refusal != NULL) {
        return refusal;
    }
    if (!lies_in(field, type)) {
        return qn_gen_invalid("%s: %s lies outside %s; its QN_FIELD must name the same type",
                              function, field->name, type->name);
    }
    if (!qn_type_fits(&field->type, &field->gen->type)) {
        return qn_gen_invalid("%s: %s has the member %s, but its generator gives %s", function,
                              type->name, qn_type_text(&field->type),
                              qn_type_text(&field->gen->type));
    }
    return NULL;
}

static bool can_be_tag(const qn_field *tag, const qn_type *type) {
    const qn_type any = {.size = tag->type.size, .kind = QN_TYPE_INTEGER};
    return lies_in(tag, type) && (qn_type_fits(&tag->type, &any) || tag->type.kind == QN_TYPE_BOOL);
}

const qn_gen *qn_struct_of(const char *function, qn_type type, const qn_field *tag,
                           const qn_variant *variant) {
    if (variant->count > QN_MAX_LENGTH || (variant->fields == NULL && variant->count > 0)) {
        return qn_gen_invalid("%s: it takes an array of at most %d fields", function,
                              QN_MAX_LENGTH);
    }
    if (tag != NULL && !can_be_tag(tag, &type)) {
        return qn_gen_invalid("%s: the tag must be an integer or an enum, not %s", function,
                              qn_type_text(&tag->type));
    }
    const qn_shape shape = {.kind = QN_NODE_GROUP,
                            .tag = qn_tag_mix(QN_TAG_STRUCT, qn_key_of(type.name))};
    qn_record_gen *self =
        qn_gen_new(sizeof *self + variant->count * sizeof(qn_member), &record_ops, type, shape);
    self->variant = qn_gen_copy_string(variant->name);
    self->tag_name = tag != NULL ? qn_gen_copy_string(tag->name) : "";
    self->tag_offset = tag != NULL ? tag->offset : 0;
    self->tag_size = tag != NULL ? tag->type.size : 0;
    qn_store_integer(self->tag, self->tag_size, variant->tag);
    self->count = variant->count;
    for (size_t i = 0; i < variant->count; i++) {
        const qn_field *field = &variant->fields[i];
        const qn_gen *refusal = refuse_field(function, &type, field);
        if (refusal != NULL) {
            return refusal;
        }
        self->members[i] = (qn_member){.name = qn_gen_copy_string(field->name),
                                       .key = qn_key_of(field->name),
                                       .offset = field->offset,
                                       .gen = field->gen};
        qn_learn_key(qn_all_key_names(), self->members[i].key, field->name);
        qn_gen_add_part(&self->gen, field->gen);
        self->gen.subtrees += field->gen->subtrees;
    }
    return &self->gen;
}

const qn_gen *qn_struct(qn_type type, const qn_field *fields, size_t count) {
    const qn_variant plain = {.name = "", .fields = fields, .count = count};
    return qn_struct_of("QN_STRUCT", type, NULL, &plain);
}

qn_variant qn_variant_(const char *name, int64_t tag, const qn_field *fields, size_t count) {
    return (qn_variant){.name = name, .tag = tag, .fields = fields, .count = count};
}
