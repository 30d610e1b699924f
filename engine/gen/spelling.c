/* Drawing a text of a language: by a derivation, or from a text that is proposed. choice/spelled.h
 * says what is recorded. */
#include "gen/spelling.h"

#include "choice/scalar.h"
#include "choice/spelled.h"
#include "language/parser.h"

enum {
    FRESH_TRIES = 500
};

static uint32_t key_named(qn_running *run, const char *name) {
    qn_learn_key(run->key_names, qn_key_of(name), name);
    return qn_key_of(name);
}

static bool gives_bytes(const qn_language_gen *self) {
    return self->source.encoding != QN_AS_TEXT;
}

typedef struct own_parse {
    qn_parse parse;
    const qn_language_gen *gen;
    qn_running *run;
    char *candidate; /* has room for the whole text */
} own_parse;

static bool replacement_gives(const qn_parse *parse, uint32_t which, const uint8_t *bytes,
                              size_t len) {
    const own_parse *self = (const own_parse *)parse;
    const qn_gen *gen = self->gen->replacements[which];
    char *text = memcpy(self->candidate, bytes, len);
    text[len] = '\0';
    return gen->opaque == NULL && strlen(text) == len &&
           qn_gen_hash_value(gen, self->run, &(char *){text}, &(uint64_t){0});
}

/* Returns its decisions in the case's memory, or NULL if it is not in the language. */
static const uint32_t *parse_text(const qn_language_gen *self, qn_running *run, qn_native_list text,
                                  qn_parse *failure) {
    own_parse own = {{self->language, text.items, text.len, .gives = replacement_gives},
                     self,
                     run,
                     self->source.replaced_count > 0 ? qn_case_take(run, text.len + 1) : NULL};
    uint32_t *decisions = NULL;
    if (qn_parse_text(&own.parse)) {
        const size_t bytes = own.parse.decisions.len * sizeof *decisions;
        decisions = qn_case_take(run, bytes + 1);
        memcpy(decisions, bytes > 0 ? own.parse.decisions.items : decisions + 1, bytes);
    }
    QN_RELEASE(&own.parse.decisions);
    *failure = own.parse;
    return decisions;
}

/* Whether it could be a near miss. How near is not asked. */
static bool is_well_formed(const qn_language_gen *self, qn_native_list text) {
    size_t at = 0;
    for (uint32_t len = 1; at < text.len && len > 0 && !gives_bytes(self); at += len) {
        len = qn_read_code(QN_AS_TEXT, (const uint8_t *)text.items + at, text.len - at,
                           &(uint32_t){0});
    }
    return at == text.len || gives_bytes(self);
}

static bool is_in_bounds(const qn_language_gen *self, size_t len) {
    return len >= self->min_len && len <= self->max_len;
}

/* The items of a proposed list, whether they are packed or not. */
static qn_case_bytes proposed_text(qn_running *run, const qn_node *list) {
    qn_case_bytes text = {0};
    qn_case_bytes_room(run, &text, 4);
    for (const qn_node *node = list + 1; node < list + list->size; node += node->size) {
        const qn_shape *shape = &run->proposed_shapes[node->shape];
        const qn_column values = qn_is_packed(shape)
                                     ? qn_packed_column(shape,
                                                        run->input->proposal->packed.bytes.items +
                                                            node->value.packed.offset,
                                                        node->value.packed.count)
                                     : qn_node_column((qn_node *)node, 1);
        uint8_t *to = qn_case_bytes_room(run, &text, values.count + 4);
        for (uint32_t i = 0; i < values.count; i++) {
            to[i] = (uint8_t)qn_column_get(values, i).integer;
        }
        text.len += values.count;
    }
    return text;
}

/* A saved text was made by the generator, so it is refused only if it is known to have left the
 * language. Returns the flag that the record needs to replay likewise. */
static uint32_t draw_from_text(qn_derivation *derivation, const qn_node *list) {
    const qn_language_gen *self = derivation->gen;
    qn_running *run = derivation->run;
    const qn_case_bytes given = proposed_text(run, list);
    const qn_native_list text = {given.items, given.len};
    const bool is_alone = run->input->spelling == QN_TEXT_ALONE;
    const bool is_near = self->has_near_misses && is_well_formed(self, text);
    qn_parse failure = {0};
    if (!is_in_bounds(self, text.len)) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "%s: a text of %zu bytes is out of its bounds",
                    self->function, text.len);
    }
    derivation->decisions = is_alone && is_near ? NULL : parse_text(self, run, text, &failure);
    const uint32_t trust =
        failure.is_too_ambiguous ? run->proposed_shapes[list->shape].flags & QN_SHAPE_SAVED : 0;
    if (derivation->decisions == NULL && !is_near && trust == 0) {
        qn_end_case(run, QN_VERDICT_DISCARDED,
                    failure.is_too_ambiguous ? "%s: a text was too ambiguous to parse, by byte %zu"
                                             : "%s: a text left the language, at byte %zu",
                    self->function, failure.furthest + 1);
    }
    const qn_checkpoint before = qn_checkpoint_of(run);
    derivation->parsed = given.items;
    if (is_alone || derivation->decisions == NULL ||
        qn_derive(derivation, NULL, key_named(run, QN_DERIVATION)) != NULL) {
        qn_rewind_record(run, before);
        derivation->text = given;
        derivation->pumps.len = 0;
    } else if (self->has_near_misses) {
        const bool was_simplest = run->filler.simplest;
        run->filler.simplest = true;
        qn_draw_near_miss(derivation, (qn_slot){.key = key_named(run, QN_NEAR_MISS)});
        run->filler.simplest = was_simplest;
    }
    return trust;
}

/* As with a filter, an edit has one attempt. */
static void draw_derived(qn_derivation *derivation, qn_slot slot) {
    qn_running *run = derivation->run;
    const qn_checkpoint before = qn_checkpoint_of(run);
    const bool was_simplest = run->filler.simplest;
    const double reach = run->filler.reach;
    const char *why = qn_derive(derivation, slot.proposed, slot.key);
    for (int tries = 1; why != NULL && tries < FRESH_TRIES && qn_is_gap(run, slot); tries++) {
        qn_rewind_record(run, before);
        qn_filler_retry(&run->filler, reach, (double)tries / FRESH_TRIES);
        why = qn_derive(derivation, NULL, slot.key);
    }
    run->filler.simplest = was_simplest;
    run->filler.reach = reach;
    if (why != NULL) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "%s found no text: %s", derivation->gen->function,
                    why);
    }
}

static void record_derived(qn_running *run, const char *name, uint32_t list_flags, qn_shape item,
                           const qn_case_bytes *bytes) {
    const uint32_t flags = QN_SHAPE_LOCKED | QN_SHAPE_DERIVED;
    qn_tree *record = run->record;
    const uint32_t size = qn_packed_size(&item);
    const uint32_t count = (uint32_t)(bytes->len / size);
    if (record->nodes.len + run->packed_items + count + 2 > QN_MAX_CHOICES ||
        record->packed.bytes.len + bytes->len > QN_MAX_PACKED_BYTES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case drew more than %d values", QN_MAX_CHOICES);
    }
    const qn_shape list = qn_span_shape(QN_NODE_LIST, QN_TAG_LANGUAGE, 0, QN_MAX_LENGTH);
    const uint32_t top = qn_tree_add(
        record, qn_tree_intern_as(record, &list, key_named(run, name), flags | list_flags),
        qn_integer(count));
    if (count > 0) {
        qn_tree_add(record,
                    qn_tree_intern_as(record, &item, 0, item.flags | flags | QN_SHAPE_PACKED),
                    (qn_value){.packed = {(uint32_t)record->packed.bytes.len, count}});
        memcpy(qn_buffer_add(&record->packed, bytes->len), bytes->items, bytes->len);
        run->packed_items += count - 1;
    }
    qn_tree_close(record, top);
}

void qn_draw_spelled(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_language_gen *self = (const qn_language_gen *)gen;
    qn_derivation derivation = {.gen = self, .run = run};
    qn_printed *printed = run->printed;
    run->printed = NULL;
    qn_span span;
    qn_span_open(run, &span, slot, &gen->shape, 0);
    if (self->too_short != NULL) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "%s", self->too_short);
    }
    const qn_slot derived = qn_span_find(run, &span, key_named(run, QN_DERIVATION));
    const qn_slot text = derived.proposed != NULL ? (qn_slot){0}
                         : qn_proposes(run, slot, QN_NODE_LIST)
                             ? slot
                             : qn_span_find(run, &span, qn_key_of(QN_SPELLING));
    uint32_t text_flags = QN_SHAPE_BYTES;
    if (qn_proposes(run, text, QN_NODE_LIST)) {
        text_flags |= draw_from_text(&derivation, text.proposed);
    } else {
        draw_derived(&derivation, derived);
        if (self->has_near_misses) {
            qn_draw_near_miss(&derivation, qn_span_find(run, &span, key_named(run, QN_NEAR_MISS)));
        }
    }
    if (derivation.pumps.len > 0) {
        record_derived(run, QN_PUMPS, 0, (qn_shape){.max.integer = UINT32_MAX}, &derivation.pumps);
    }
    record_derived(
        run, QN_SPELLING, text_flags,
        (qn_shape){.max.integer = UINT8_MAX,
                   .flags = self->source.encoding != QN_AS_OCTETS ? QN_SHAPE_CHARACTER : 0},
        &derivation.text);
    qn_span_close(run, &span);
    run->printed = printed;
    /* A copy of the exact size lets a sanitizer see a read past its end. */
    const size_t len = derivation.text.len;
    derivation.text.items[len] = '\0';
    const qn_native_list copy = {memcpy(qn_case_take(run, len + !gives_bytes(self)),
                                        derivation.text.items, len + !gives_bytes(self)),
                                 len};
    memcpy(out, &copy, gen->type.size);
}

/* An encoding is the text itself, which is then parsed again as it is drawn. */
bool qn_encode_spelled(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const qn_language_gen *self = (const qn_language_gen *)gen;
    qn_native_list text = {0};
    memcpy(&text, value, gen->type.size);
    if (text.items == NULL && !(gives_bytes(self) && text.len == 0)) {
        return false;
    }
    text.items = text.items != NULL ? text.items : "";
    text.len = gives_bytes(self) ? text.len : strlen(text.items);
    if (self->too_short != NULL || !is_in_bounds(self, text.len) ||
        !(self->has_near_misses ? is_well_formed(self, text)
                                : parse_text(self, run, text, &(qn_parse){0}) != NULL)) {
        return false;
    }
    const uint32_t list =
        qn_encode_node(run, &(qn_shape){.kind = QN_NODE_LIST}, key, qn_integer((int64_t)text.len));
    for (size_t i = 0; i < text.len; i++) {
        qn_encode_node(run, &(qn_shape){.max.integer = UINT8_MAX}, 0,
                       qn_integer(((const uint8_t *)text.items)[i]));
    }
    qn_tree_close(run->record, list);
    return true;
}
