/* Values that are laid out in place: arrays, texts in arrays, and pairs. */
#include "gen/gen.h"

/* Each array is drawn as a list or a string, and copied. */
typedef struct array_gen {
    qn_gen gen;
    const qn_gen *source;
    size_t count;
} array_gen;

static void draw_array(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    qn_native_list list;
    qn_gen_draw(((const array_gen *)gen)->source, run, slot, &list);
    memcpy(out, list.items, gen->type.size);
}

static bool encode_array(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const array_gen *self = (const array_gen *)gen;
    return qn_gen_encode(self->source, run, key, &(qn_native_list){(void *)value, self->count});
}

static void draw_chars(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const char *text = NULL;
    qn_gen_draw(((const array_gen *)gen)->source, run, slot, &text);
    if (text == NULL || strlen(text) >= gen->type.size) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_char_array: its generator gave a text that does not fit in %zu bytes with "
                    "its terminator",
                    gen->type.size);
    }
    strncpy(out, text, gen->type.size);
}

static bool encode_chars(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    return memchr(value, '\0', gen->type.size) != NULL &&
           qn_gen_encode(((const array_gen *)gen)->source, run, key, &value);
}

static const qn_gen_ops array_ops = {draw_array, NULL, encode_array};
static const qn_gen_ops chars_ops = {draw_chars, NULL, encode_chars};

static const qn_gen *new_array(const qn_gen_ops *ops, const qn_gen *source, qn_type item,
                               size_t count) {
    array_gen *self = qn_gen_wrap(sizeof *self, ops, source);
    self->gen.type = (qn_type){"an array", count * item.size, item.alignment, QN_TYPE_AGGREGATE};
    self->gen.item = NULL;
    self->source = source;
    self->count = count;
    return &self->gen;
}

const qn_gen *qn_array(const qn_gen *item, size_t count) {
    const qn_gen *refusal = qn_gen_refuse(item, "qn_array");
    refusal = refusal != NULL ? refusal : qn_gen_refuse_lengths(1, count, "qn_array");
    return refusal != NULL ? refusal
                           : new_array(&array_ops, qn_list(item, count, count), item->type, count);
}

const qn_gen *qn_char_array(const qn_gen *text, size_t size) {
    const qn_gen *refusal = qn_gen_refuse(text, "qn_char_array");
    if (refusal == NULL && (text->type.kind != QN_TYPE_POINTER || size == 0)) {
        return qn_gen_invalid(
            "qn_char_array: it takes a generator of `char *`, and a size above 0");
    }
    return refusal != NULL ? refusal : new_array(&chars_ops, text, QN_TYPE(char), size);
}

static size_t aligned(size_t offset, size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

const qn_gen *qn_pair(const qn_gen *first, const qn_gen *second) {
    const qn_gen *refusal = qn_gen_refuse(first, "qn_pair");
    refusal = refusal != NULL ? refusal : qn_gen_refuse(second, "qn_pair");
    if (refusal != NULL) {
        return refusal;
    }
    const size_t offset = aligned(first->type.size, second->type.alignment);
    const size_t alignment = QN_MAX(first->type.alignment, second->type.alignment);
    const qn_type type = {"a pair", aligned(offset + second->type.size, alignment), alignment,
                          QN_TYPE_AGGREGATE};
    const qn_field fields[] = {{"first", 0, first->type, first},
                               {"second", offset, second->type, second}};
    return qn_struct(type, fields, QN_COUNT(fields));
}
