#include "pattern/numbers.h"

#include "choice/scalar.h"

#include <math.h>

enum {
    BASE = 10,
    /* More would overflow. */
    MOST_DIGITS = 18
};

static uint32_t width_of(uint32_t format) {
    return format % QN_BIG_ENDIAN;
}

bool qn_can_spell(const qn_drawn_sequence *text, uint32_t format) {
    return text->is_text && format < 2 * QN_BIG_ENDIAN &&
           (format == QN_DECIMAL
                ? text->alphabet.digit_count == BASE &&
                      text->alphabet.digits[BASE - 1] == text->alphabet.of_byte['9']
                : text->is_bytes && text->alphabet.first == 0 &&
                      text->alphabet.spellings.len > UINT8_MAX && width_of(format) >= 1 &&
                      width_of(format) <= QN_WIDEST_NUMBER);
}

uint64_t qn_greatest_number(uint32_t format) {
    return format == QN_DECIMAL || width_of(format) == QN_WIDEST_NUMBER
               ? INT64_MAX
               : (UINT64_C(1) << 8 * width_of(format)) - 1;
}

/* The place of a number's nth byte, from the lowest. */
static uint32_t place_of_byte(uint32_t format, uint32_t nth) {
    return format >= QN_BIG_ENDIAN ? width_of(format) - 1 - nth : nth;
}

qn_number qn_read_number(const qn_alphabet *alphabet, const int64_t *symbols, size_t count,
                         uint32_t format) {
    qn_number number = {.format = format};
    for (; format != QN_DECIMAL && count >= width_of(format) && number.len < width_of(format);
         number.len++) {
        number.value |= (uint64_t)(uint8_t)symbols[place_of_byte(format, number.len)]
                        << 8 * number.len;
    }
    for (; format == QN_DECIMAL && number.len < QN_MIN(count, (size_t)MOST_DIGITS); number.len++) {
        const qn_text *digit = qn_spelling_of(alphabet, symbols[number.len]);
        if (digit == NULL || digit->len != 1 || digit->items[0] < '0' || digit->items[0] > '9') {
            break;
        }
        number.value = BASE * number.value + (uint64_t)(digit->items[0] - '0');
    }
    return number;
}

uint32_t qn_spell_number(const qn_alphabet *alphabet, uint64_t value, uint32_t format,
                         int64_t symbols[QN_MOST_NUMBER_SYMBOLS]) {
    if (format != QN_DECIMAL) {
        for (uint32_t i = 0; i < width_of(format); i++) {
            symbols[place_of_byte(format, i)] = (uint8_t)(value >> 8 * i);
        }
        return width_of(format);
    }
    uint32_t len = 1;
    for (uint64_t rest = value / BASE; rest > 0; rest /= BASE) {
        len++;
    }
    for (uint32_t at = len; at-- > 0; value /= BASE) {
        symbols[at] = alphabet->digits[value % BASE];
    }
    return len;
}

/* An edit may have taken some of its items. Zeros stand in for them. */
qn_number qn_number_at(const qn_alphabet *alphabet, const qn_tree *pattern, uint32_t list,
                       uint32_t item) {
    const qn_mark mark = qn_mark_at(pattern, item);
    const uint32_t end = qn_unit_end(pattern, list, item);
    int64_t symbols[MOST_DIGITS] = {0};
    uint32_t count = 0;
    for (; count < MOST_DIGITS && item + count < end &&
           (count == 0 || qn_mark_at(pattern, item + count).variation == QN_SAME);
         count++) {
        symbols[count] = pattern->nodes.items[item + count].value.integer;
    }
    qn_number number = qn_read_number(alphabet, symbols,
                                      mark.field == QN_DECIMAL ? count : MOST_DIGITS, mark.field);
    number.len = QN_MAX(QN_MIN(number.len, count), 1);
    number.step = (uint64_t)mark.step << mark.scale;
    return number;
}

double qn_symbols_of_number(qn_number number, double from, double count) {
    if (number.format != QN_DECIMAL) {
        return width_of(number.format) * count;
    }
    double digits = count;
    for (int power = 1; power < QN_MOST_NUMBER_SYMBOLS; power++) {
        const double first_as_long =
            ceil((pow(BASE, power) - (double)number.value) / (double)number.step);
        if (first_as_long >= from + count) {
            break;
        }
        digits += from + count - fmax(first_as_long, from);
    }
    return digits;
}

qn_number qn_amount_of(const qn_space *space, const qn_tree *pattern) {
    qn_number amount = {0};
    QN_FOR_ITEMS (item, list, pattern) {
        const qn_mark mark = qn_mark_at(pattern, item);
        if (mark.times > 0) {
            return (qn_number){0};
        }
        if (mark.variation == QN_NUMBER) {
            amount =
                qn_number_at(&qn_sequence_at(space, pattern, list)->alphabet, pattern, list, item);
        }
    }
    return amount;
}

bool qn_can_follow(const qn_tree *tree, uint32_t item, uint32_t field) {
    bool can = qn_shape_at(tree, item)->kind == QN_NODE_GROUP && field < QN_FOLLOWING_FIELDS &&
               field + 1 < tree->nodes.items[item].size;
    for (uint32_t node = item + 1; can && node <= item + 1 + field; node++) {
        can = tree->nodes.items[node].size == 1;
    }
    const qn_shape *shape = can ? qn_shape_at(tree, item + 1 + field) : NULL;
    return can && shape->kind == QN_NODE_INTEGER && shape->key != 0 && qn_is_variable(shape) &&
           (shape->flags & (QN_SHAPE_NOMINAL | QN_SHAPE_BIASED)) == 0;
}

const qn_field_room *qn_growing_room(const qn_drawn_sequence *sequence, const qn_tree *pattern,
                                     uint32_t item, uint32_t field) {
    const qn_field_room *room = &sequence->fields[field];
    return room->room_per_size > 0 && qn_can_follow(pattern, item, field) &&
                   room->key == qn_shape_at(pattern, item + 1 + field)->key
               ? room
               : NULL;
}

int64_t qn_field_at(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item,
                    uint32_t field, uint64_t n, uint64_t turn) {
    const qn_mark mark = qn_mark_at(pattern, item);
    const qn_field_course course = qn_course_of(mark, field);
    const int64_t start = pattern->nodes.items[item + 1 + field].value.integer;
    const int64_t gain = (int64_t)(qn_times_n(mark, course) * n) + course.slope * (int64_t)turn;
    return qn_growing_room(sequence, pattern, item, field) != NULL
               ? qn_wrapping_add(start, (uint64_t)gain)
               : qn_wrapped(qn_shape_at(pattern, item + 1 + field), start, qn_distance(gain, 0),
                            gain > 0);
}

double qn_size_for_fields(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item,
                          uint64_t n) {
    const uint64_t turns = QN_MAX(qn_mark_at(pattern, item).times * n, 1);
    double size = 1;
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS; field++) {
        const qn_field_room *room = qn_growing_room(sequence, pattern, item, field);
        for (int end = 0; room != NULL && end < 2; end++) {
            const int64_t value =
                qn_field_at(sequence, pattern, item, field, n, end ? turns - 1 : 0);
            size = fmax(size, ceil(((double)value - room->room) / room->room_per_size));
        }
    }
    return size;
}
