/* Moves that put what the user has given into a text or bytes. */
#include "mutate/move.h"

#include "choice/strings.h"

static const qn_text *pick_from(qn_edit *edit, const qn_texts *texts) {
    return &texts->items[qn_rng_below(&edit->rng, (uint32_t)texts->len)];
}

/* Puts some bytes in at the site, or over those that follow it. */
static bool put_bytes(qn_edit *edit, const char *bytes, size_t len) {
    const qn_row *row = &edit->row;
    if (!qn_is_string(qn_shape_at(edit->tree, row->parent))) {
        return false;
    }
    const qn_column old = qn_bytes_of(edit->tree, row->parent);
    const size_t at =
        (size_t)(edit->item + qn_rng_below(&edit->rng, 2)) * old.count / QN_MAX(row->count, 1);
    const bool overwrites = qn_rng_below(&edit->rng, 4) < (row->count >= row->max_count ? 3 : 1);
    const size_t head = QN_MIN(at, old.count);
    const size_t tail = QN_MIN(head + (overwrites ? len : 0), old.count);
    edit->bytes.len = 0;
    QN_EXTEND(&edit->bytes, old.first, head);
    QN_EXTEND(&edit->bytes, bytes, len);
    QN_EXTEND(&edit->bytes, old.first + tail, old.count - tail);
    edit->work += (uint32_t)(edit->bytes.len / QN_BULK_ITEMS);
    edit->place = (qn_place){row->first, edit->item + (uint32_t)len};
    return qn_put_string(edit->tree, row->parent, edit->bytes.items, edit->bytes.len);
}

static bool word(qn_edit *edit) {
    const qn_corpus *corpus = edit->corpus;
    const qn_text *picked =
        pick_from(edit, corpus->words.len > 0 ? &corpus->words : &corpus->constants);
    return put_bytes(edit, picked->items, picked->len);
}

/* Takes a run of a sample. */
static bool splice(qn_edit *edit) {
    const qn_text *sample = pick_from(edit, &edit->corpus->samples);
    const uint64_t len =
        qn_edit_amount(edit, QN_MIN(sample->len, QN_MAX(edit->row.max_count, 1)), edit->scale);
    return put_bytes(edit, sample->items + qn_rng_up_to(&edit->rng, sample->len - len), len);
}

const qn_move qn_move_word = {word, QN_SITE_ROW, QN_HAS_STRING | QN_HAS_WORDS, NULL};
const qn_move qn_move_splice = {splice, QN_SITE_ROW, QN_HAS_STRING | QN_HAS_SAMPLES, NULL};
