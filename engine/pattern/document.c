/* A pattern as plain choices. Each sequence is a list of parts, and each part a group:
 *
 *     {times: 2, of: "ab"}
 *     {times: 1, of: ["k", {counter: 1}, {lengthening: " "}]}
 *     {of: [{number: 10, step: 102, bytes: 4}]}
 *     {of: [{item: 5}, {item: 0, step: 1}]}
 *     {times: 1, of: [{item: {from: 0, to: 0}, steps: {to: -1}, plus_n: {to: 1}}]} */
#include "pattern/pattern.h"

#include "choice/column.h"
#include "choice/key_names.h"

enum {
    /* Those that a value cannot be written without. */
    KEPT_FLAGS = QN_SHAPE_BIASED | QN_SHAPE_NAMED
};

static uint32_t key_named(const char *name) {
    qn_learn_key(qn_all_key_names(), qn_key_of(name), name);
    return qn_key_of(name);
}

static uint32_t open_span(qn_tree *to, qn_node_kind kind, uint32_t key) {
    return qn_tree_add(to, qn_tree_intern(to, (qn_shape){.kind = kind, .key = key}), qn_integer(0));
}

static void put_number(qn_tree *to, const char *name, int64_t number) {
    if (number != 0) {
        const uint32_t node = open_span(to, QN_NODE_INTEGER, key_named(name));
        to->nodes.items[node].value.integer = number;
    }
}

static void put_string(qn_tree *to, uint32_t key, const qn_drawn_sequence *sequence,
                       const qn_tree *pattern, uint32_t first, uint32_t end) {
    const qn_shape list = {.kind = QN_NODE_LIST, .key = key, .flags = QN_SHAPE_BYTES};
    const qn_shape byte = {.max.integer = UINT8_MAX, .flags = QN_SHAPE_PACKED};
    const uint32_t offset = (uint32_t)to->packed.bytes.len;
    for (uint32_t item = first; item < end; item++) {
        const qn_text *spelling =
            qn_spelling_of(&sequence->alphabet, pattern->nodes.items[item].value.integer);
        if (spelling != NULL && spelling->len > 0) {
            memcpy(qn_buffer_add(&to->packed, spelling->len), spelling->items, spelling->len);
        }
    }
    const uint32_t len = (uint32_t)to->packed.bytes.len - offset;
    const uint32_t top = qn_tree_add(to, qn_tree_intern(to, list), qn_integer(len));
    if (len > 0) {
        qn_tree_add(to, qn_tree_intern(to, byte), (qn_value){.packed = {offset, len}});
    }
    qn_tree_close(to, top);
}

static uint32_t end_of_plain(const qn_tree *pattern, uint32_t first, uint32_t end) {
    while (first < end && qn_mark_at(pattern, first).variation == QN_SAME) {
        first++;
    }
    return first;
}

static void put_text_number(qn_tree *to, qn_number number) {
    const uint32_t value = open_span(to, QN_NODE_INTEGER, key_named("number"));
    to->nodes.items[value].value.integer = (int64_t)number.value;
    put_number(to, "step", (int64_t)number.step);
    put_number(to, "bytes", number.format % QN_BIG_ENDIAN);
    put_number(to, "big_endian", number.format >= QN_BIG_ENDIAN);
}

static void put_text_pieces(qn_tree *to, const qn_drawn_sequence *sequence, const qn_tree *pattern,
                            uint32_t list, uint32_t first, uint32_t end) {
    for (uint32_t item = first, next = 0; item < end; item = next) {
        next = end_of_plain(pattern, item, end);
        if (next > item) {
            put_string(to, 0, sequence, pattern, item, next);
            continue;
        }
        const uint32_t piece = open_span(to, QN_NODE_GROUP, 0);
        const qn_variation variation = qn_mark_at(pattern, next++).variation;
        if (variation == QN_NUMBER) {
            const qn_number number = qn_number_at(&sequence->alphabet, pattern, list, item);
            put_text_number(to, number);
            next = item + number.len;
        } else if (variation == QN_COUNTING) {
            put_number(to, "counter", 1);
        } else {
            put_string(to, key_named("lengthening"), sequence, pattern, item, next);
        }
        qn_tree_close(to, piece);
    }
}

/* Its lists are no longer packed, so none may pass for a string. */
static void put_span(qn_tree *to, const qn_tree *pattern, uint32_t node, uint32_t key) {
    const uint32_t top = qn_tree_len(to);
    for (uint32_t at = node; at < qn_span_end(pattern, node); at++) {
        const qn_shape *shape = qn_shape_at(pattern, at);
        *QN_PUSH(&to->nodes) = pattern->nodes.items[at];
        QN_LAST(&to->nodes)->shape =
            qn_tree_intern_as(to, shape, shape->key, shape->flags & KEPT_FLAGS);
    }
    qn_set_key(to, &to->nodes.items[top], key);
}

/* Of each field that has one, by its name. */
static void put_courses(qn_tree *to, const qn_tree *pattern, uint32_t item, bool of_n) {
    const uint32_t group = open_span(to, QN_NODE_GROUP, key_named(of_n ? "plus_n" : "steps"));
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS; field++) {
        const qn_field_course course = qn_course_of(qn_mark_at(pattern, item), field);
        if ((of_n ? course.adds_n : course.slope) != 0) {
            const uint32_t node =
                open_span(to, QN_NODE_INTEGER, qn_shape_at(pattern, item + 1 + field)->key);
            to->nodes.items[node].value.integer = of_n ? course.adds_n : course.slope;
        }
    }
    qn_tree_close(to, group);
    to->nodes.len -= to->nodes.items[group].size == 1;
}

static void put_item_pieces(qn_tree *to, const qn_tree *pattern, uint32_t first, uint32_t end) {
    for (uint32_t item = first; item < end; item = qn_span_end(pattern, item)) {
        const qn_mark mark = qn_mark_at(pattern, item);
        const uint32_t piece = open_span(to, QN_NODE_GROUP, 0);
        put_span(to, pattern, item, key_named("item"));
        put_number(to, "step", mark.step * (INT64_C(1) << mark.scale));
        put_number(to, "counter", mark.variation == QN_COUNTING);
        put_number(to, "lengthening", mark.variation == QN_LENGTHENING);
        put_number(to, "field", mark.field);
        put_courses(to, pattern, item, false);
        put_courses(to, pattern, item, true);
        qn_tree_close(to, piece);
    }
}

static void put_part(qn_tree *to, const qn_drawn_sequence *sequence, const qn_tree *pattern,
                     uint32_t list, uint32_t first, uint32_t end) {
    const uint32_t part = open_span(to, QN_NODE_GROUP, 0);
    put_number(to, "times", qn_mark_at(pattern, first).times);
    if (sequence->is_text && end_of_plain(pattern, first, end) == end) {
        put_string(to, key_named("of"), sequence, pattern, first, end);
    } else {
        const uint32_t pieces = open_span(to, QN_NODE_LIST, key_named("of"));
        sequence->is_text ? put_text_pieces(to, sequence, pattern, list, first, end)
                          : put_item_pieces(to, pattern, first, end);
        qn_tree_close_list(to, pieces);
    }
    qn_tree_close(to, part);
}

static void put_node(qn_tree *to, const qn_space *space, const qn_tree *pattern, uint32_t node) {
    const qn_shape *shape = qn_shape_at(pattern, node);
    const uint32_t top =
        qn_tree_add(to, qn_tree_intern_as(to, shape, shape->key, shape->flags & KEPT_FLAGS),
                    pattern->nodes.items[node].value);
    const bool is_sequence = qn_is_patterned(pattern, node);
    for (uint32_t child = node + 1, end = 0; child < qn_span_end(pattern, node); child = end) {
        end = is_sequence ? qn_unit_end(pattern, node, child) : qn_span_end(pattern, child);
        is_sequence ? put_part(to, qn_sequence_at(space, pattern, node), pattern, node, child, end)
                    : put_node(to, space, pattern, child);
    }
    (is_sequence ? qn_tree_close_list : qn_tree_close)(to, top);
}

void qn_pattern_to_document(const qn_space *space, const qn_tree *pattern, qn_tree *document) {
    qn_tree_clear(document);
    put_node(document, space, pattern, 0);
}

typedef struct reader {
    const qn_space *space;
    const qn_tree *from;
    qn_tree *to;
    const qn_drawn_sequence *sequence;
    qn_mark mark; /* of the next item */
    bool repeats;
    size_t part; /* from 1, for messages */
    qn_text *error;
} reader;

static void refuse(reader *self, const char *why) {
    if (self->error->len == 0) {
        qn_text_format(self->error, "part %zu of its pattern %s", self->part, why);
    }
}

/* The child of a group that has a name, or 0. */
static uint32_t member(const qn_tree *tree, uint32_t group, const char *name) {
    for (uint32_t child = group + 1; child < qn_span_end(tree, group);
         child = qn_span_end(tree, child)) {
        if (qn_shape_at(tree, child)->key == qn_key_of(name)) {
            return child;
        }
    }
    return 0;
}

static int64_t number_in(reader *self, uint32_t group, const char *name) {
    const uint32_t node = member(self->from, group, name);
    if (node != 0 && qn_shape_at(self->from, node)->kind != QN_NODE_INTEGER) {
        refuse(self, "has something else where a whole number belongs; `times: 2` means 2n times");
        return 0;
    }
    return node != 0 ? self->from->nodes.items[node].value.integer : 0;
}

static void read_string(reader *self, uint32_t node, qn_variation variation) {
    qn_column bytes;
    qn_symbols symbols = {0};
    if (node == 0 || !qn_string_at(self->from, node, &bytes)) {
        refuse(self, "needs a text in quotes, {counter: 1}, {number: 0, step: 1} or {lengthening: "
                     "\"text\"}");
    } else if (qn_read_symbols(&self->sequence->alphabet, (const char *)bytes.first, bytes.count,
                               &symbols) > 0) {
        refuse(self, "has a text that the generator cannot make");
    }
    for (size_t i = 0; i < symbols.len; i++) {
        self->mark.variation = variation;
        qn_add_symbol(self->to, self->sequence, symbols.items[i], self->mark);
        self->mark.starts_unit = false;
    }
    QN_RELEASE(&symbols);
}

/* A file has no bounds, so each node takes the shape of one in the stock that has its name. A
 * command's draws take that of the same command. */
static qn_shape shape_for(const reader *self, uint32_t node, uint32_t parent_key, bool is_top) {
    const qn_tree *stock = &self->space->stock;
    const qn_shape *own = qn_shape_at(self->from, node);
    const uint32_t first = self->sequence->items.items[0];
    if (is_top && qn_shape_at(stock, first)->kind == own->kind) {
        return *qn_shape_at(stock, first);
    }
    const char *name = qn_name_of_choice(own, self->from->nodes.items[node].value.integer);
    const qn_shape *before = qn_shape_at(self->to, qn_tree_len(self->to) - 1);
    if (!is_top && (before->flags & QN_SHAPE_COMMAND) != 0 && own->kind == QN_NODE_GROUP) {
        const char *command = qn_name_of_choice(before, QN_LAST(&self->to->nodes)->value.integer);
        return (qn_shape){.kind = QN_NODE_GROUP,
                          .tag = command != NULL ? key_named(command) : 0,
                          .flags = before->flags & QN_SHAPE_INHERITED};
    }
    for (uint32_t at = 1; at < qn_tree_len(stock); at++) {
        const qn_shape *shape = qn_shape_at(stock, at);
        if (shape->key == own->key && shape->kind == own->kind &&
            (name == NULL || qn_choice_named(shape, name) != QN_NO_PLACE) &&
            (own->key != 0 || qn_shape_at(stock, at - 1)->key == parent_key)) {
            return *shape;
        }
    }
    return *own;
}

static void read_span(reader *self, uint32_t node, uint32_t parent_key, bool is_top) {
    const qn_shape *own = qn_shape_at(self->from, node);
    if (qn_is_packed(own)) {
        qn_unpack(&self->to->nodes, self->to, self->from, node, node + 1);
        return;
    }
    const qn_shape shape = shape_for(self, node, parent_key, is_top);
    qn_value value = self->from->nodes.items[node].value;
    if (((shape.flags ^ own->flags) & QN_SHAPE_BIASED) != 0) {
        value.integer = qn_toggle_bias(value.integer);
    }
    if ((own->flags & QN_SHAPE_NAMED) != 0) {
        value.integer = qn_choice_in(&shape, own, value.integer);
        if (value.integer == QN_NO_PLACE) {
            refuse(self, "names a command, a variant or a value of an enum that is gone");
        }
    }
    const uint32_t top = qn_tree_add(self->to, qn_tree_intern(self->to, shape),
                                     qn_is_variable(&shape) ? qn_clamp(&shape, value) : value);
    for (uint32_t child = node + 1; child < qn_span_end(self->from, node);
         child = qn_span_end(self->from, child)) {
        read_span(self, child, is_top ? 0 : own->key, false);
    }
    qn_tree_close(self->to, top);
}

static void read_courses(reader *self, uint32_t piece, uint32_t item, bool of_n, qn_mark *mark) {
    const qn_tree *from = self->from;
    const uint32_t group = member(from, piece, of_n ? "plus_n" : "steps");
    if (group != 0 && qn_shape_at(from, group)->kind != QN_NODE_GROUP) {
        refuse(self, "needs fields by their names in `steps` and `plus_n`, such as {to: 1}");
    }
    for (uint32_t node = group + 1; group != 0 && node < qn_span_end(from, group);
         node = qn_span_end(from, node)) {
        uint32_t field = 0;
        while (field < QN_FOLLOWING_FIELDS &&
               !(qn_can_follow(self->to, item, field) &&
                 qn_shape_at(self->to, item + 1 + field)->key == qn_shape_at(from, node)->key)) {
            field++;
        }
        const int64_t number = from->nodes.items[node].value.integer;
        if (field == QN_FOLLOWING_FIELDS || qn_shape_at(from, node)->kind != QN_NODE_INTEGER ||
            qn_distance(number, 0) > (of_n ? 1 : QN_STEEPEST_COURSE)) {
            refuse(self, "may have `steps` from -3 to 3, and a `plus_n` of 1, only for integers "
                         "among its item's first six fields");
            return;
        }
        qn_field_course course = qn_course_of(*mark, field);
        course.slope = of_n ? course.slope : (int32_t)number;
        course.adds_n = of_n && number != 0;
        qn_set_course(mark, field, course);
    }
}

static void read_item(reader *self, uint32_t piece) {
    const uint32_t item = member(self->from, piece, "item");
    if (item == 0 || (self->sequence->is_scalar &&
                      qn_shape_at(self->from, item)->kind != self->sequence->item.kind)) {
        refuse(self, "needs {item: ...} with an item of the list's own type");
        return;
    }
    qn_mark mark = self->mark;
    int64_t step = number_in(self, piece, "step");
    for (; step > QN_MOST_STEP || step < -QN_MOST_STEP; step /= 2, mark.scale++) {
        if (step % 2 != 0) {
            refuse(self, "has a step that is not a power of two times a number up to 511");
        }
    }
    mark.step = (int32_t)step;
    mark.field = (uint32_t)number_in(self, piece, "field") & QN_MOST_FIELD;
    mark.variation = step != 0                                    ? QN_RAMPING
                     : number_in(self, piece, "counter") != 0     ? QN_COUNTING
                     : number_in(self, piece, "lengthening") != 0 ? QN_LENGTHENING
                                                                  : QN_SAME;
    const uint32_t top = qn_tree_len(self->to);
    read_span(self, item, 0, true);
    read_courses(self, piece, top, false, &mark);
    read_courses(self, piece, top, true, &mark);
    qn_set_mark(self->to, top, mark);
    self->mark.starts_unit = false;
}

static void read_number(reader *self, uint32_t piece) {
    const int64_t bytes = number_in(self, piece, "bytes");
    const int64_t step = number_in(self, piece, "step");
    const qn_number number = {
        (uint32_t)bytes +
            (bytes > 0 && number_in(self, piece, "big_endian") != 0 ? QN_BIG_ENDIAN : 0),
        .value = (uint64_t)number_in(self, piece, "number"), .step = (uint64_t)step};
    if (bytes < 0 || bytes > QN_WIDEST_NUMBER || !qn_can_spell(self->sequence, number.format)) {
        refuse(self, "has a number that the generator cannot spell; `bytes` is up to 8, and only "
                     "for a draw of bytes");
        return;
    }
    if (step < 1 || step >> __builtin_ctzll(number.step) > QN_MOST_STEP) {
        refuse(self, "has a number whose `step` is not a power of two times one from 1 to 511");
        return;
    }
    qn_sketch sketch = {.text = self->sequence, .next = self->mark};
    qn_sketch_number(&sketch, number);
    for (const qn_sketch_item *each = sketch.items.items; each < QN_END(&sketch.items); each++) {
        qn_add_symbol(self->to, self->sequence, each->symbol, each->mark);
    }
    QN_RELEASE(&sketch.items);
    self->mark.starts_unit = false;
    self->repeats = true;
}

static void read_piece(reader *self, uint32_t piece) {
    if (!self->sequence->is_text) {
        read_item(self, piece);
    } else if (qn_shape_at(self->from, piece)->kind != QN_NODE_GROUP) {
        read_string(self, piece, QN_SAME);
    } else if (member(self->from, piece, "number") != 0) {
        read_number(self, piece);
    } else if (member(self->from, piece, "counter") == 0) {
        read_string(self, member(self->from, piece, "lengthening"), QN_LENGTHENING);
    } else {
        self->mark.variation = QN_COUNTING;
        qn_add_symbol(self->to, self->sequence, self->sequence->alphabet.digits[0], self->mark);
        self->mark.starts_unit = false;
    }
}

static void read_part(reader *self, uint32_t part) {
    const qn_tree *from = self->from;
    const int64_t times = number_in(self, part, "times");
    const uint32_t pieces = member(from, part, "of");
    const uint32_t before = qn_tree_len(self->to);
    qn_column bytes;
    self->mark = (qn_mark){.times = (uint32_t)times & QN_MOST_TIMES, .starts_unit = true};
    if (pieces == 0 || qn_shape_at(from, pieces)->kind != QN_NODE_LIST || times < 0 ||
        times > QN_MOST_TIMES) {
        refuse(self, "must be {of: ...}, or {times: 1, of: ...} with up to 7 times");
    } else if (qn_string_at(from, pieces, &bytes)) {
        read_piece(self, pieces);
    } else {
        for (uint32_t piece = pieces + 1; piece < qn_span_end(from, pieces);
             piece = qn_span_end(from, piece)) {
            read_piece(self, piece);
        }
    }
    self->repeats |= times > 0 && qn_tree_len(self->to) > before;
    if (qn_tree_len(self->to) - before > QN_MOST_PATTERN_ITEMS && self->sequence->is_scalar) {
        refuse(self, "is past the limit of 1,200 items");
    }
}

/* `model` is the node of the frame that has this one's name, or 0. */
static void read_node(reader *self, uint32_t node, uint32_t model) {
    const qn_tree *from = self->from;
    const qn_tree *frame = &self->space->frame;
    const bool is_sequence = model != 0 && qn_is_patterned(frame, model);
    if (!is_sequence && (model == 0 || qn_is_scalar(qn_shape_at(from, node))) && node != 0) {
        qn_unpack(&self->to->nodes, self->to, from, node, qn_span_end(from, node));
        return;
    }
    const uint32_t top =
        qn_tree_add(self->to,
                    qn_tree_intern(self->to, *qn_shape_at(is_sequence ? frame : from,
                                                          is_sequence ? model : node)),
                    from->nodes.items[node].value);
    uint32_t next_model = model + 1;
    for (uint32_t child = node + 1; child < qn_span_end(from, node);
         child = qn_span_end(from, child)) {
        if (is_sequence) {
            self->sequence = qn_sequence_at(self->space, frame, model);
            self->part++;
            read_part(self, child);
            continue;
        }
        uint32_t like = next_model;
        while (like < qn_span_end(frame, model) &&
               qn_shape_at(frame, like)->key != qn_shape_at(from, child)->key) {
            like = qn_span_end(frame, like);
        }
        const bool has_like = like < qn_span_end(frame, model);
        next_model =
            has_like && qn_shape_at(from, child)->key == 0 ? qn_span_end(frame, like) : next_model;
        read_node(self, child, has_like ? like : 0);
    }
    qn_tree_close(self->to, top);
}

bool qn_pattern_from_document(const qn_space *space, const qn_tree *document, qn_tree *pattern,
                              qn_text *error) {
    qn_tree rough = {0};
    reader self = {.space = space, .from = document, .to = &rough, .error = error};
    if (space->sequences.len > 0) {
        read_node(&self, 0, 0);
    }
    if (error->len == 0 && !self.repeats) {
        qn_text_add(error, "its pattern repeats nothing in any draw that grows with qn_size()");
    }
    if (error->len == 0) {
        qn_rng rng;
        qn_rng_seed(&rng, 0);
        qn_pattern_complete(space, NULL, &rough, &rng, pattern);
    }
    qn_tree_release(&rough);
    return error->len == 0;
}
