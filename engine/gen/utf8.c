/* Text of any Unicode characters but the zero. The surrogates are cut out of the range, and the
 * characters above them move down. */
#include "gen/gen.h"

#include "choice/scalar.h"

enum {
    FIRST_SURROGATE = 0xD800,
    SURROGATES = 0x800,
    LAST_CHOICE = 0x10FFFF - SURROGATES,
    MOST_BYTES = 4,
    /* A continuation byte has this many bits of the code. */
    BITS = 6
};

/* For each length in bytes, less one: the last choice, and the marks of the first byte. */
static const int64_t last_choices[MOST_BYTES] = {0x7F, 0x7FF, 0xFFFF - SURROGATES, LAST_CHOICE};
static const uint8_t first_marks[MOST_BYTES] = {0x00, 0xC0, 0xE0, 0xF0};

static const qn_shape character = {.kind = QN_NODE_INTEGER,
                                   .tag = QN_TAG_UTF8,
                                   .min.integer = 1,
                                   .max.integer = LAST_CHOICE,
                                   .flags = QN_SHAPE_CHARACTER};

static size_t further_bytes(int64_t choice) {
    size_t further = 0;
    while (further < MOST_BYTES - 1 && choice > last_choices[further]) {
        further++;
    }
    return further;
}

static char *put_character(char *at, int64_t choice) {
    const size_t further = further_bytes(choice);
    const uint32_t code = (uint32_t)choice + (choice >= FIRST_SURROGATE ? SURROGATES : 0);
    *at++ = (char)(first_marks[further] | code >> (BITS * further));
    for (size_t left = further; left-- > 0;) {
        *at++ = (char)(0x80 | (code >> (BITS * left) & 0x3F));
    }
    return at;
}

/* Nearly all of the range takes four bytes, so uniform values are spread over the lengths. */
static void spread_lengths(qn_rng *rng, qn_column choices) {
    for (uint32_t i = 0; i < choices.count; i++) {
        const int64_t choice = qn_column_get(choices, i).integer;
        if (choice > last_choices[2] && choice < LAST_CHOICE - 1) {
            const uint32_t pick = qn_rng_below(rng, 2 * MOST_BYTES);
            const int64_t last = last_choices[pick < MOST_BYTES ? pick : 0];
            qn_column_set(choices, i, qn_integer(1 + (choice - 1) % last));
        }
    }
}

/* Returns 0 for what is not one character in its shortest form. */
static int64_t take_character(const char **text) {
    const char *start = *text;
    size_t further = MOST_BYTES - 1;
    while ((uint8_t)*start < first_marks[further]) {
        further--;
    }
    int64_t code = (uint8_t) * (*text)++ - first_marks[further];
    for (size_t i = 0; i < further && qn_continues_character(**text); i++) {
        code = code << BITS | (*(*text)++ & 0x3F);
    }
    const int64_t choice = code - (code >= FIRST_SURROGATE ? SURROGATES : 0);
    char again[2 * MOST_BYTES];
    const bool is_valid = qn_in_bounds(&character, choice) &&
                          put_character(again, choice) - again == *text - start &&
                          memcmp(again, start, (size_t)(*text - start)) == 0;
    return is_valid ? choice : 0;
}

static size_t read_character(const qn_gen *gen, const char *bytes, int64_t *choice) {
    (void)gen;
    const char *end = bytes;
    *choice = take_character(&end);
    return *choice != 0 ? (size_t)(end - bytes) : 0;
}

static void draw_utf8(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    qn_column choices;
    if (qn_proposes_bytes(run, slot, &choices)) {
        qn_draw_saved_text(gen, run, slot, choices, &character, read_character, out);
        return;
    }
    choices = qn_choose_list(run, slot, &gen->shape, &character);
    if (qn_is_gap(run, slot) && !run->filler.simplest) {
        spread_lengths(qn_filler_rng(&run->filler), qn_chosen_to_edit(run, choices));
    }
    size_t len = choices.count;
    for (uint32_t i = 0; i < choices.count; i++) {
        len += further_bytes(qn_column_get(choices, i).integer);
    }
    char *text = qn_case_take(run, len + 1);
    char *end = text;
    for (uint32_t i = 0; i < choices.count; i++) {
        end = put_character(end, qn_column_get(choices, i).integer);
    }
    *end = '\0';
    qn_record_text(run, text, len);
    memcpy(out, &text, sizeof text);
}

static bool encode_utf8(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const char *text = NULL;
    memcpy(&text, value, sizeof text);
    const uint32_t list = qn_encode_node(run, &gen->shape, key, qn_integer(0));
    int64_t count = 0;
    for (; text != NULL && *text != '\0' && count <= gen->shape.max.integer; count++) {
        const int64_t choice = take_character(&text);
        if (choice == 0) {
            return false;
        }
        qn_encode_node(run, &character, 0, qn_integer(choice));
    }
    qn_tree_close(run->record, list);
    run->record->nodes.items[list].value.integer = count;
    return text != NULL && qn_in_bounds(&gen->shape, count);
}

static const qn_gen_ops utf8_ops = {draw_utf8, qn_print_text, encode_utf8};

const qn_gen *qn_utf8(size_t min_len, size_t max_len) {
    const qn_gen *refusal = qn_gen_refuse_lengths(min_len, max_len, "qn_utf8");
    qn_shape shape = qn_span_shape(QN_NODE_LIST, qn_tag_mix(QN_TAG_UTF8, 0), min_len, max_len);
    shape.flags = QN_SHAPE_TEXT;
    return refusal != NULL ? refusal
                           : qn_gen_new(sizeof(qn_gen), &utf8_ops, QN_TYPE(char *), shape);
}
