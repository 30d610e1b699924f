/* From a pattern to its members. */
#include "pattern/pattern.h"

#include "choice/column.h"

enum {
    /* A level takes a few of the QN_MAX_DEPTH spans that a case may nest. */
    MOST_LEVELS = QN_MAX_DEPTH / 4,
    MOST_DIGITS = 64
};

static double bytes_of(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item) {
    const qn_text *spelling =
        qn_spelling_of(&sequence->alphabet, pattern->nodes.items[item].value.integer);
    return spelling != NULL ? (double)spelling->len : 1;
}

/* How many digits all the numbers below `count` have together. */
static double digits_below(double count, uint32_t base) {
    double digits = count;
    for (uint64_t power = base; (double)power < count; power *= base) {
        digits += count - (double)power;
    }
    return digits;
}

/* How often an item comes. A counter in a text comes once for each digit. */
static double copies_of(const qn_drawn_sequence *sequence, qn_mark mark, uint64_t n) {
    const double turns = mark.times > 0 ? (double)mark.times * (double)n : 1;
    return mark.variation == QN_LENGTHENING ? turns * (turns - 1) / 2
           : mark.variation == QN_COUNTING && sequence->is_text
               ? digits_below(turns, sequence->alphabet.digit_count)
               : turns;
}

qn_extent qn_pattern_extent(const qn_space *space, const qn_tree *pattern, uint64_t n) {
    double size = 1;
    double bytes = 0;
    double nodes = 0;
    bool repeats = false;
    for (uint32_t list = 1; list < qn_tree_len(pattern); list++) {
        if (!qn_is_patterned(pattern, list)) {
            continue;
        }
        const qn_drawn_sequence *sequence = qn_sequence_at(space, pattern, list);
        double items = 0;
        for (uint32_t item = list + 1; item < qn_span_end(pattern, list);
             item = qn_span_end(pattern, item)) {
            const qn_mark mark = qn_mark_at(pattern, item);
            double copies = copies_of(sequence, mark, n);
            if (mark.variation == QN_NUMBER) {
                const qn_number number = qn_number_at(&sequence->alphabet, pattern, list, item);
                copies = qn_symbols_of_number(number, mark.times > 0 ? 0 : (double)n, copies);
                item += number.len - 1;
            }
            size = fmax(size,
                        sequence->is_scalar ? 1 : qn_size_for_fields(sequence, pattern, item, n));
            repeats |= mark.times > 0;
            items += copies;
            nodes += copies * pattern->nodes.items[item].size;
            bytes += copies * (mark.variation == QN_COUNTING || mark.variation == QN_NUMBER
                                   ? 1
                                   : bytes_of(sequence, pattern, item));
        }
        const bool is_too_deep = sequence->is_recursion && items > MOST_LEVELS;
        size = fmax(size, is_too_deep ? INFINITY
                                      : ceil((items - sequence->room) / sequence->room_per_size));
        list = qn_span_end(pattern, list) - 1;
    }
    size = nodes > QN_MAX_CHOICES / 2.0 ? INFINITY : size;
    return (qn_extent){(uint64_t)fmin(size, 0x1p62), !repeats                  ? (double)n
                                                     : qn_space_is_text(space) ? bytes
                                                                               : size};
}

uint64_t qn_pattern_greatest(const qn_space *space, const qn_tree *pattern, uint64_t size) {
    const qn_number amount = qn_amount_of(space, pattern);
    if (amount.len > 0) {
        return QN_MIN(size, (qn_greatest_number(amount.format) -
                             QN_MIN(amount.value, qn_greatest_number(amount.format))) /
                                amount.step);
    }
    uint64_t low = 0;
    for (uint64_t high = QN_MAX_CHOICES; low < high;) {
        const uint64_t middle = high - (high - low) / 2;
        const qn_extent extent = qn_pattern_extent(space, pattern, middle);
        if (extent.size <= size && extent.quantity <= (double)size) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

typedef struct expander {
    const qn_space *space;
    const qn_tree *pattern;
    uint64_t n;
    qn_tree *to;
    qn_nodes *scratch;
    const qn_drawn_sequence *sequence;
    uint32_t list;  /* its node in the pattern */
    uint32_t count; /* of its items so far */
} expander;

/* The most significant first. Returns how many there are. */
static size_t write_digits(uint64_t number, uint32_t base, uint8_t digits[MOST_DIGITS]) {
    size_t count = 1;
    for (uint64_t rest = number / base; rest > 0; rest /= base) {
        count++;
    }
    for (size_t at = count; at-- > 0; number /= base) {
        digits[at] = (uint8_t)(number % base);
    }
    return count;
}

/* A step of 1 suits a range of reals that has room for it, and a narrower one gets a finer step. */
double qn_ramp_step(const qn_shape *shape, qn_mark mark) {
    const double room =
        shape->kind == QN_NODE_REAL ? shape->max.real / 2 - shape->min.real / 2 : INFINITY;
    return ldexp(mark.step * fmin(1, room * 0x1p-17), (int)mark.scale);
}

static qn_value ramped(const qn_shape *shape, qn_value start, qn_mark mark, uint64_t turn) {
    if (shape->kind == QN_NODE_REAL) {
        const double span = shape->max.real - shape->min.real;
        const double value = start.real + qn_ramp_step(shape, mark) * (double)turn;
        return qn_real(qn_clamp_real(shape, value > shape->max.real   ? value - span
                                            : value < shape->min.real ? value + span
                                                                      : value));
    }
    const uint64_t amount = ((uint64_t)abs(mark.step) << mark.scale) * turn;
    return qn_integer(qn_wrapped(shape, start.integer, amount, mark.step > 0));
}

static void add_value(expander *self, qn_value value) {
    const qn_shape *item = &self->sequence->item;
    const qn_column added =
        qn_packed_column(item, qn_buffer_add(&self->to->packed, qn_packed_size(item)), 1);
    qn_column_set(added, 0, value);
    self->count++;
}

static void add_scalar(expander *self, uint32_t item, qn_mark mark, uint64_t turn) {
    const qn_drawn_sequence *sequence = self->sequence;
    const qn_value value = qn_clamp(&sequence->item, self->pattern->nodes.items[item].value);
    if (mark.variation == QN_COUNTING) {
        uint8_t digits[MOST_DIGITS];
        const size_t count = write_digits(turn, sequence->alphabet.digit_count, digits);
        for (size_t i = 0; i < count; i++) {
            add_value(self, qn_integer(sequence->alphabet.digits[digits[i]]));
        }
    } else {
        add_value(self, mark.variation == QN_RAMPING ? ramped(&sequence->item, value, mark, turn)
                                                     : value);
    }
}

/* Ends a list of scalars, whose last item was just added, with the digits of a number. */
static void append_digits(expander *self, uint32_t list, uint64_t number) {
    qn_tree *to = self->to;
    qn_node digit = *QN_LAST(&to->nodes);
    const qn_shape shape = to->shapes.items[digit.shape];
    const bool has_digits =
        shape.min.integer <= '0' && shape.max.integer >= '9' && qn_width(&shape) <= UINT8_MAX;
    uint8_t digits[MOST_DIGITS];
    const size_t count = write_digits(number, (uint32_t)QN_MIN(qn_width(&shape), 9) + 1, digits);
    for (size_t i = 0; i < count; i++) {
        digit.value.integer = (has_digits ? '0' : shape.min.integer) + digits[i];
        *QN_PUSH(&to->nodes) = digit;
    }
    to->nodes.items[list].value.integer += (int64_t)count;
}

static void add_span(expander *self, uint32_t item, uint32_t node, qn_mark mark, uint64_t turn) {
    const qn_tree *pattern = self->pattern;
    const qn_shape *shape = qn_shape_at(pattern, node);
    const bool varies = mark.field == 0 || node - item == mark.field;
    const qn_node *own = &pattern->nodes.items[node];
    const bool ramps = varies && mark.variation == QN_RAMPING && qn_is_variable(shape);
    const uint32_t top = qn_tree_add(self->to, own->shape,
                                     ramps ? ramped(shape, own->value, mark, turn) : own->value);
    if (node > item && mark.variation == QN_FOLLOWING &&
        qn_can_follow(pattern, item, node - item - 1)) {
        self->to->nodes.items[top].value.integer =
            qn_field_at(self->sequence, pattern, item, node - item - 1, self->n, turn);
    }
    for (uint32_t child = node + 1; child < node + own->size; child = qn_span_end(pattern, child)) {
        add_span(self, item, child, mark, turn);
    }
    if (varies && mark.variation == QN_COUNTING && own->size > 1 &&
        qn_is_flat_list(pattern, node) &&
        qn_shape_at(pattern, node + own->size - 1)->kind == QN_NODE_INTEGER &&
        qn_is_variable(qn_shape_at(pattern, node + own->size - 1))) {
        append_digits(self, top, turn);
    }
    qn_tree_close(self->to, top);
}

/* Returns how many items of the pattern it has. */
static uint32_t add_number(expander *self, uint32_t item, uint64_t steps) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    const qn_number number = qn_number_at(alphabet, self->pattern, self->list, item);
    int64_t symbols[QN_MOST_NUMBER_SYMBOLS];
    const uint32_t len =
        qn_spell_number(alphabet, number.value + number.step * steps, number.format, symbols);
    for (uint32_t i = 0; i < len; i++) {
        add_value(self, qn_integer(symbols[i]));
    }
    return number.len;
}

static void add_turn(expander *self, uint32_t first, uint32_t end, uint64_t turn) {
    for (uint32_t item = first; item < end; item = qn_span_end(self->pattern, item)) {
        const qn_mark mark = qn_mark_at(self->pattern, item);
        if (mark.variation == QN_NUMBER) {
            item += add_number(self, item, mark.times > 0 ? turn : self->n) - 1;
            continue;
        }
        for (uint64_t copies = mark.variation == QN_LENGTHENING ? turn : 1; copies > 0; copies--) {
            if (self->sequence->is_scalar) {
                add_scalar(self, item, mark, turn);
            } else {
                add_span(self, item, item, mark, turn);
                self->count++;
            }
        }
    }
}

static bool is_plain(const qn_tree *pattern, uint32_t first, uint32_t end) {
    while (first < end && qn_mark_at(pattern, first).variation == QN_SAME) {
        first++;
    }
    return first == end;
}

static void add_unit(expander *self, uint32_t first, uint32_t end) {
    const uint32_t times = qn_mark_at(self->pattern, first).times;
    const uint64_t turns = times > 0 ? times * self->n : 1;
    if (!self->sequence->is_scalar || turns == 0 || !is_plain(self->pattern, first, end)) {
        for (uint64_t turn = 0; turn < turns; turn++) {
            add_turn(self, first, end, turn);
        }
        return;
    }
    qn_buffer *buffer = &self->to->packed;
    const size_t start = buffer->bytes.len;
    add_turn(self, first, end, 0);
    const size_t once = buffer->bytes.len - start;
    qn_buffer_add(buffer, once * (turns - 1));
    for (size_t done = once; done < once * turns; done *= 2) {
        memcpy(buffer->bytes.items + start + done, buffer->bytes.items + start,
               QN_MIN(done, once * turns - done));
    }
    self->count += (uint32_t)((end - first) * (turns - 1));
}

/* The offset of a level's slot, or 0 if it has lost it. */
static uint32_t slot_of(const qn_tree *tree, const qn_node *level) {
    for (uint32_t at = 1; at < level->size; at++) {
        if (level[at].value.integer == QN_SLOT &&
            (tree->shapes.items[level[at].shape].flags & QN_SHAPE_RECURSIVE) != 0) {
            return at;
        }
    }
    return 0;
}

/* Puts each of some levels into the slot of the one before, and a leaf into the last. */
static void nest(qn_tree *to, const qn_node *level, const qn_node *end, uint32_t key) {
    const uint32_t top = qn_tree_len(to);
    const uint32_t slot = level < end ? slot_of(to, level) : 0;
    if (slot == 0) {
        qn_tree_add(to, qn_tree_intern(to, (qn_shape){.kind = QN_NODE_ALTERNATIVE, .key = key}),
                    qn_integer(0));
        return;
    }
    QN_EXTEND(&to->nodes, level, slot);
    qn_set_key(to, &to->nodes.items[top], key);
    nest(to, level + level->size, end, to->shapes.items[level[slot].shape].key);
    const uint32_t added = qn_tree_len(to) - top - slot - level[slot].size;
    for (uint32_t at = 0; at < slot; at++) {
        to->nodes.items[top + at].size += at + level[at].size > slot ? added : 0;
    }
    QN_EXTEND(&to->nodes, level + slot + level[slot].size, level->size - slot - level[slot].size);
}

static void add_sequence(expander *self, uint32_t list) {
    qn_tree *to = self->to;
    const qn_drawn_sequence *sequence = self->sequence =
        qn_sequence_at(self->space, self->pattern, list);
    const uint32_t offset = (uint32_t)to->packed.bytes.len;
    const uint32_t top = qn_tree_add(to, self->pattern->nodes.items[list].shape, qn_integer(0));
    self->list = list;
    self->count = 0;
    for (uint32_t first = list + 1, end = 0; first < qn_span_end(self->pattern, list);
         first = end) {
        end = qn_unit_end(self->pattern, list, first);
        add_unit(self, first, end);
    }
    if (sequence->is_recursion) {
        self->scratch->len = 0;
        QN_EXTEND(self->scratch, to->nodes.items + top + 1, qn_tree_len(to) - top - 1);
        to->nodes.len = top;
        nest(to, self->scratch->items, self->scratch->items + self->scratch->len,
             sequence->shape.key);
        return;
    }
    if (sequence->is_scalar && self->count > 0) {
        qn_tree_add(
            to, qn_tree_intern_as(to, &sequence->item, 0, sequence->item.flags | QN_SHAPE_PACKED),
            (qn_value){.packed = {offset, self->count}});
    }
    to->nodes.items[top].value.integer = self->count;
    qn_tree_close(to, top);
    for (uint32_t node = top; sequence->counter_key != 0 && node-- > 1;) {
        if (qn_shape_at(to, node)->key == sequence->counter_key) {
            to->nodes.items[node].value.integer = self->count;
            break;
        }
    }
}

static void add_node(expander *self, uint32_t node) {
    const qn_tree *pattern = self->pattern;
    if (qn_is_patterned(pattern, node)) {
        add_sequence(self, node);
        return;
    }
    const uint32_t top =
        qn_tree_add(self->to, pattern->nodes.items[node].shape, pattern->nodes.items[node].value);
    for (uint32_t child = node + 1; child < qn_span_end(pattern, node);
         child = qn_span_end(pattern, child)) {
        add_node(self, child);
    }
    qn_tree_close(self->to, top);
}

qn_extent qn_pattern_expand(const qn_space *space, const qn_tree *pattern, uint64_t n,
                            qn_tree *proposal, qn_nodes *scratch) {
    qn_tree_clear(proposal);
    QN_ASSIGN(&proposal->shapes, &pattern->shapes);
    add_node(&(expander){space, pattern, n, proposal, .scratch = scratch}, 0);
    return qn_pattern_extent(space, pattern, n);
}
