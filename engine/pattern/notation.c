/* Patterns as people read them. */
#include "pattern/pattern.h"

#include "choice/key_names.h"
#include "choice/scalar.h"

#include <inttypes.h>

static void add_name(qn_text *text, uint32_t key, const char *after) {
    qn_key_name name;
    if (key != 0 && qn_find_key_name(key, &name)) {
        qn_text_add_printable(text, name.text);
        qn_text_add(text, after);
    }
}

/* Adds the bytes so far without their quotes, and empties them. */
static void flush(qn_text *text, qn_text *bytes) {
    qn_text quoted = {0};
    qn_text_add_quoted(&quoted, qn_text_string(bytes), bytes->len);
    qn_text_add_bytes(text, quoted.items + 1, quoted.len - 2);
    qn_text_truncate(bytes, 0);
    QN_RELEASE(&quoted);
}

/* Such as {i + 1}, or {102 n + 10 as u32le}. */
static void add_number(qn_text *text, qn_number number, bool follows_turn) {
    qn_text_format(text, number.step > 1 ? "{%" PRIu64 " " : "{", number.step);
    qn_text_format(text, number.value > 0 ? "%s + %" PRIu64 : "%s", follows_turn ? "i" : "n",
                   number.value);
    if (number.format != QN_DECIMAL) {
        const uint32_t width = number.format % QN_BIG_ENDIAN;
        qn_text_format(text, " as u%" PRIu32 "%s", 8 * width,
                       width == 1               ? ""
                       : width == number.format ? "le"
                                                : "be");
    }
    qn_text_add(text, "}");
}

static void add_string(qn_text *text, const qn_drawn_sequence *sequence, const qn_tree *pattern,
                       uint32_t list, uint32_t first, uint32_t end) {
    qn_text bytes = {0};
    qn_text_add(text, "\"");
    for (uint32_t item = first; item < end; item++) {
        const qn_variation variation = qn_mark_at(pattern, item).variation;
        if (variation == QN_NUMBER) {
            const qn_number number = qn_number_at(&sequence->alphabet, pattern, list, item);
            flush(text, &bytes);
            add_number(text, number, qn_mark_at(pattern, item).times > 0);
            item += number.len - 1;
            continue;
        }
        const qn_text *spelling =
            qn_spelling_of(&sequence->alphabet, pattern->nodes.items[item].value.integer);
        if (variation != QN_SAME) {
            flush(text, &bytes);
            qn_text_add(text, "{");
        }
        if (variation != QN_COUNTING && spelling != NULL) {
            qn_text_add_bytes(&bytes, spelling->items, spelling->len);
        }
        if (variation != QN_SAME) {
            flush(text, &bytes);
            qn_text_add(text, variation == QN_COUNTING ? "i}" : "*i}");
        }
    }
    flush(text, &bytes);
    qn_text_add(text, "\"");
    QN_RELEASE(&bytes);
}

static void add_value(qn_text *text, const qn_shape *shape, qn_value value) {
    const bool is_biased = (shape->flags & QN_SHAPE_BIASED) != 0;
    if (shape->kind == QN_NODE_REAL) {
        qn_text_add(text, qn_real_numeral(value.real).text);
    } else {
        qn_text_format(text, is_biased ? "%" PRIu64 : "%" PRId64,
                       is_biased ? qn_toggle_bias(value.integer) : value.integer);
    }
}

static void add_ramp(qn_text *text, const qn_shape *shape, qn_value value, qn_mark mark) {
    const size_t start = text->len;
    add_value(text, shape, value);
    const bool is_zero = strcmp(text->items + start, "0") == 0;
    const double step = fabs(qn_ramp_step(shape, mark));
    qn_text_truncate(text, is_zero ? start : text->len);
    qn_text_add(text, mark.step < 0 ? (is_zero ? "-" : " - ") : (is_zero ? "" : " + "));
    qn_text_format(text, step == 1 ? "i" : "%.17g i", step);
}

static void add_wrapping(qn_text *text, const qn_shape *shape) {
    qn_text_add(text, " wrapping in ");
    add_value(text, shape, shape->min);
    qn_text_add(text, "..");
    add_value(text, shape, shape->max);
}

/* A ramp that passes a bound within so many turns goes on from the other one. */
static void add_scalar_ramp(qn_text *text, const qn_shape *shape, qn_value value, qn_mark mark,
                            double turns) {
    const double room = fabs(qn_difference(shape, mark.step > 0 ? shape->max : shape->min, value));
    add_ramp(text, shape, value, mark);
    if (fabs(qn_ramp_step(shape, mark)) * (turns * mark.times - 1) > room) {
        add_wrapping(text, shape);
    }
}

static void add_term(qn_text *text, size_t start, int64_t factor, const char *name) {
    if (factor != 0) {
        qn_text_add(text, text->len > start ? (factor > 0 ? " + " : " - ") : factor > 0 ? "" : "-");
        qn_distance(factor, 0) == 1 && name[0] != '\0'
            ? qn_text_add(text, name + 1)
            : qn_text_format(text, "%" PRIu64 "%s", qn_distance(factor, 0), name);
    }
}

/* Such as n - i + 1. */
static void add_course(qn_text *text, const qn_drawn_sequence *sequence, const qn_tree *pattern,
                       uint32_t item, uint32_t field, double turns) {
    const qn_mark mark = qn_mark_at(pattern, item);
    const qn_field_course course = qn_course_of(mark, field);
    const qn_shape *shape = qn_shape_at(pattern, item + 1 + field);
    const int64_t first = pattern->nodes.items[item + 1 + field].value.integer;
    const size_t start = text->len;
    add_term(text, start, qn_times_n(mark, course), " n");
    add_term(text, start, course.slope, " i");
    add_term(text, start, first, "");
    const double from = (double)first + qn_times_n(mark, course) * turns;
    const double to = from + course.slope * (turns * mark.times - 1);
    if (qn_growing_room(sequence, pattern, item, field) == NULL &&
        (fmax(from, to) > (double)shape->max.integer || to < (double)shape->min.integer)) {
        add_wrapping(text, shape);
    }
}

static bool is_characters(const qn_tree *pattern, uint32_t node) {
    return qn_is_flat_list(pattern, node) && pattern->nodes.items[node].size > 1 &&
           (qn_shape_at(pattern, node + 1)->flags & QN_SHAPE_CHARACTER) != 0;
}

/* The arguments of a machine's command are tagged with its name. */
static bool is_call(const qn_tree *pattern, uint32_t node) {
    const qn_shape *shape = qn_shape_at(pattern, node);
    return shape->kind == QN_NODE_GROUP && qn_find_key_name(shape->tag, &(qn_key_name){0});
}

/* Other branches have no names, so they are numbers. */
static void add_span(qn_text *text, const qn_drawn_sequence *sequence, const qn_tree *pattern,
                     uint32_t item, uint32_t node, double turns) {
    const qn_shape *shape = qn_shape_at(pattern, node);
    const qn_node *own = &pattern->nodes.items[node];
    const qn_mark mark = qn_mark_at(pattern, item);
    const bool varies = mark.field == 0 || node - item == mark.field;
    add_name(text, node != item ? shape->key : 0, " = ");
    const qn_field_course course = qn_course_of(mark, node - item - 1);
    if (course.slope != 0 || course.adds_n) {
        add_course(text, sequence, pattern, item, node - item - 1, turns);
        return;
    }
    if (qn_is_scalar(shape)) {
        varies &&mark.variation == QN_RAMPING &&qn_is_variable(shape)
            ? add_scalar_ramp(text, shape, own->value, mark, turns)
            : add_value(text, shape, own->value);
        return;
    }
    const bool counts =
        varies && mark.variation == QN_COUNTING && own->size > 1 && qn_is_flat_list(pattern, node);
    if (is_characters(pattern, node) && mark.variation != QN_RAMPING) {
        qn_text bytes = {0};
        for (uint32_t at = node + 1; at < node + own->size; at++) {
            qn_text_add_bytes(&bytes, &(uint8_t){(uint8_t)pattern->nodes.items[at].value.integer},
                              1);
        }
        qn_text_add(&bytes, counts ? "{i}" : "");
        qn_text_add_quoted(text, bytes.items, bytes.len);
        QN_RELEASE(&bytes);
        return;
    }
    if (shape->kind == QN_NODE_ALTERNATIVE && (shape->flags & QN_SHAPE_RECURSIVE) != 0) {
        qn_text_add(text, own->size > 1 ? "" : own->value.integer == QN_SLOT ? "..." : "leaf");
    } else if (shape->kind == QN_NODE_ALTERNATIVE &&
               !(own->size > 1 && is_call(pattern, node + 1))) {
        qn_text_format(text, "#%" PRId64, own->value.integer);
    }
    add_name(text, is_call(pattern, node) ? shape->tag : 0, "");
    const char *brackets = shape->kind == QN_NODE_LIST    ? "[]"
                           : is_call(pattern, node)       ? "()"
                           : shape->kind == QN_NODE_GROUP ? "{}"
                                                          : NULL;
    qn_text_add_bytes(text, brackets, brackets != NULL);
    for (uint32_t child = node + 1; child < node + own->size; child = qn_span_end(pattern, child)) {
        qn_text_add(text, child > node + 1                                                ? ", "
                          : brackets == NULL && qn_is_scalar(qn_shape_at(pattern, child)) ? " "
                                                                                          : "");
        add_span(text, sequence, pattern, item, child, turns);
    }
    qn_text_format(text, "%s%.1s", counts ? ", {i}" : "", brackets != NULL ? brackets + 1 : "");
}

static void add_items(qn_text *text, const qn_drawn_sequence *sequence, const qn_tree *pattern,
                      uint32_t first, uint32_t end, double turns) {
    for (uint32_t item = first; item < end; item = qn_span_end(pattern, item)) {
        qn_text_add(text, item == first ? "[" : ", ");
        add_span(text, sequence, pattern, item, item, turns);
        qn_text_add(text, qn_mark_at(pattern, item).variation == QN_LENGTHENING ? " * i" : "");
    }
    qn_text_add(text, "]");
}

/* The plain draws beside the sequences, such as "chunk = 1". A length that is drawn first is not
 * one.
 */
static void add_settings(qn_text *text, const qn_space *space, const qn_tree *pattern) {
    for (uint32_t node = 1; node < qn_tree_len(pattern); node = qn_span_end(pattern, node)) {
        const qn_shape *shape = qn_shape_at(pattern, node);
        bool is_setting = qn_is_scalar(shape);
        for (size_t i = 0; i < space->sequences.len; i++) {
            is_setting &= shape->key != space->sequences.items[i].counter_key;
        }
        if (is_setting) {
            qn_text_add(text, "; ");
            add_name(text, shape->key, " = ");
            add_value(text, shape, pattern->nodes.items[node].value);
        }
    }
}

void qn_text_add_pattern(qn_text *text, const qn_space *space, const qn_tree *pattern) {
    const size_t start = text->len;
    const double turns = (double)qn_pattern_greatest(space, pattern, space->max_size);
    for (uint32_t list = 1; list < qn_tree_len(pattern); list++) {
        if (!qn_is_patterned(pattern, list)) {
            continue;
        }
        const qn_drawn_sequence *sequence = qn_sequence_at(space, pattern, list);
        qn_text_add(text, text->len > start ? "; " : "");
        add_name(text, space->sequences.len > 1 ? sequence->shape.key : 0, " = ");
        qn_text_add(text, pattern->nodes.items[list].size > 1 ? ""
                          : sequence->is_text                 ? "\"\""
                                                              : "[]");
        for (uint32_t first = list + 1, end = 0; first < qn_span_end(pattern, list); first = end) {
            end = qn_unit_end(pattern, list, first);
            qn_text_add(text, first > list + 1 ? " + " : "");
            sequence->is_text ? add_string(text, sequence, pattern, list, first, end)
                              : add_items(text, sequence, pattern, first, end, turns);
            const uint32_t times = qn_mark_at(pattern, first).times;
            qn_text_format(text,
                           times > 1    ? " * %" PRIu32 "n"
                           : times == 1 ? " * n"
                                        : "%.0u",
                           times);
        }
    }
    add_settings(text, space, pattern);
}
