/* Near misses: a text of a language, after a few small edits. */
#include "gen/derivation.h"

enum {
    MOST_EDITS = 2,
    /* A place is a share of the text, so that it keeps its meaning as that shrinks. */
    PLACES = 1 << 10
};

typedef enum edit_kind {
    INSERT,
    REPLACE,
    DELETE,
    DOUBLE,
    CUT_OFF,
    EDIT_KINDS
} edit_kind;

static size_t draw_number(qn_running *run, qn_span *span, const char *name, qn_shape shape) {
    shape.tag = qn_key_of(name);
    qn_learn_key(run->key_names, shape.tag, name);
    return (size_t)qn_choose_scalar(run, qn_span_find(run, span, shape.tag), &shape).integer;
}

static void draw_edit(qn_derivation *derivation, qn_span *span) {
    qn_running *run = derivation->run;
    qn_case_bytes *text = &derivation->text;
    const qn_encoding encoding = derivation->gen->language->encoding;
    const size_t kind = draw_number(
        run, span, "edit", (qn_shape){.max.integer = EDIT_KINDS - 1, .flags = QN_SHAPE_NOMINAL});
    const size_t from_end = draw_number(run, span, "from_end", (qn_shape){.max.integer = PLACES});
    uint8_t added[4] = {(uint8_t)draw_number(run, span, "character",
                                             encoding == QN_AS_OCTETS
                                                 ? (qn_shape){.max.integer = UINT8_MAX}
                                                 : (qn_shape){.min.integer = 1,
                                                              .max.integer = QN_ASCII - 1,
                                                              .flags = QN_SHAPE_CHARACTER})};
    size_t at = text->len - (from_end * text->len + PLACES / 2) / PLACES;
    at -= kind != INSERT && at == text->len && at > 0;
    while (encoding != QN_AS_OCTETS && at > 0 && at < text->len &&
           qn_continues_character((char)text->items[at])) {
        at--;
    }
    const size_t own = qn_read_code(encoding, text->items + at, text->len - at, &(uint32_t){0});
    const size_t removed = kind == CUT_OFF                     ? text->len - at
                           : kind == REPLACE || kind == DELETE ? own
                                                               : 0;
    const size_t count = kind == DOUBLE ? own : kind == INSERT || kind == REPLACE;
    const size_t len = text->len - removed + count;
    if (len < derivation->gen->min_len || len > derivation->gen->max_len) {
        return;
    }
    memcpy(added, text->items + at, kind == DOUBLE ? own : 0);
    qn_case_bytes_room(run, text, count);
    memmove(text->items + at + count, text->items + at + removed, text->len - at - removed);
    memcpy(text->items + at, added, count);
    text->len = len;
}

void qn_draw_near_miss(qn_derivation *derivation, qn_slot slot) {
    qn_running *run = derivation->run;
    const qn_shape list =
        qn_span_shape(QN_NODE_LIST, qn_tag_mix(QN_TAG_LANGUAGE, 1), 0, MOST_EDITS);
    const qn_shape edit = qn_span_shape(QN_NODE_GROUP, qn_tag_mix(QN_TAG_LANGUAGE, 2), 0, 0);
    qn_span edits;
    /* Pumps are places in the text as it was derived. */
    for (uint32_t left = qn_list_open(run, &edits, slot, &list,
                                      run->input->spelling == QN_WITH_PUMPS ? 0 : UINT64_MAX);
         left > 0; left--) {
        qn_span span;
        qn_span_open(run, &span, qn_span_next(&edits), &edit, 0);
        draw_edit(derivation, &span);
        qn_span_close(run, &span);
    }
    qn_span_close(run, &edits);
}
