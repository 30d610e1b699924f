/* Fresh patterns, and what goes into the holes of others. */
#include "pattern/pattern.h"

#include "choice/edges.h"
#include "choice/fresh.h"
#include "feedback/guidance.h"

#include <ctype.h>

enum {
    /* How far one move may lengthen a sequence. */
    HEADROOM = 16,
    /* Of a longer sample, a pattern has only a part. */
    LONGEST_SAMPLE = 1000,
    SAMPLE_WINDOW = 200,
    LONGEST_CUT = 63,
    MOST_SAMPLE_UNITS = 3,
    MOST_STRANDED_UNITS = 4
};

/* What most formats are made of. A # is a counter, where something repeats. */
static const char *const idioms[] = {"a",      "a",  "a",  "a#", "a#",   "1",  "1",    " ",
                                     " ",      " ",  "\n", "\n", "\n\n", "\t", "\r\n", "\"a\"",
                                     "\"a#\"", "''", ",",  ", ", ": ",   "=",  ";"};
static const char punctuation[] = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
static const char brackets[][3] = {"[]", "[]", "()", "{}", "<>", "\"\"", "''"};

typedef struct composer {
    const qn_space *space;
    const qn_comparisons *comparisons; /* may be NULL */
    qn_rng *rng;
    qn_tree *to;
    const qn_drawn_sequence *sequence;
    qn_mark mark;            /* of the next item */
    const qn_sketch *sketch; /* of one text; or NULL */
} composer;

void qn_add_symbol(qn_tree *pattern, const qn_drawn_sequence *sequence, int64_t symbol,
                   qn_mark mark) {
    qn_tree_add(
        pattern,
        qn_tree_intern_as(pattern, &sequence->item, qn_key_of_mark(mark), sequence->item.flags),
        qn_integer(symbol));
}

static uint32_t below(const composer *self, size_t bound) {
    return qn_rng_below(self->rng, (uint32_t)bound);
}

#define PICK(self, array) ((array)[below(self, QN_COUNT(array))])

static void begin_unit(composer *self, uint32_t times) {
    self->mark = (qn_mark){.times = times, .starts_unit = true};
}

static void add_symbol(composer *self, int64_t symbol, qn_variation variation) {
    self->mark.variation = variation;
    qn_add_symbol(self->to, self->sequence, symbol, self->mark);
    self->mark = (qn_mark){.times = self->mark.times};
}

static void add_symbols(composer *self, const int64_t *symbols, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_symbol(self, symbols[i], QN_SAME);
    }
}

static void add_counter(composer *self) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    if (self->mark.times > 0 && alphabet->digit_count > 1) {
        add_symbol(self, alphabet->digits[0], QN_COUNTING);
    }
}

/* Adds any symbol in place of a byte that the alphabet lacks. */
static void add_byte(composer *self, char byte) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    const int64_t symbol = alphabet->of_byte[(uint8_t)byte];
    add_symbol(self, symbol >= 0 ? symbol : alphabet->first + below(self, alphabet->spellings.len),
               QN_SAME);
}

static const qn_symbols *pick_phrase(const composer *self, const qn_phrases *phrases) {
    return &phrases->items[below(self, phrases->len)];
}

static void add_phrase(composer *self, const qn_phrases *phrases) {
    const qn_symbols *phrase = pick_phrase(self, phrases);
    add_symbols(self, phrase->items, phrase->len);
}

static bool add_compared_word(composer *self) {
    char word[QN_OPERAND_BYTES];
    const size_t len = qn_pick_compared_word(self->comparisons, self->rng, word);
    qn_symbols symbols = {0};
    qn_read_symbols(&self->sequence->alphabet, word, len, &symbols);
    add_symbols(self, symbols.items, symbols.len);
    const bool has_added = symbols.len > 0;
    QN_RELEASE(&symbols);
    return has_added;
}

static void add_idiom(composer *self, const char *idiom) {
    for (; *idiom != '\0'; idiom++) {
        *idiom == '#' ? add_counter(self) : add_byte(self, *idiom);
    }
}

static void add_text_atom(composer *self) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    const uint32_t pick = below(self, 20);
    if (self->comparisons != NULL && qn_rng_one_in(self->rng, 6) && add_compared_word(self)) {
        return;
    }
    if (alphabet->words.len > 0 && qn_rng_one_in(self->rng, 3)) {
        add_phrase(self, &alphabet->words);
    } else if (alphabet->constants.len > 0 && qn_rng_one_in(self->rng, 12)) {
        add_phrase(self, &alphabet->constants);
    } else if (alphabet->samples.len > 0 && qn_rng_one_in(self->rng, 3)) {
        const qn_symbols *sample = pick_phrase(self, &self->sequence->alphabet.samples);
        const size_t len = qn_rng_magnitude(self->rng, QN_MIN(sample->len, HEADROOM - 1));
        add_symbols(self, sample->items + below(self, sample->len - len + 1), len);
    } else if (pick == 0 || (alphabet->has_words && pick < 16)) {
        add_symbol(self, alphabet->first + below(self, alphabet->spellings.len), QN_SAME);
    } else if (pick < 11) {
        add_byte(self, punctuation[below(self, sizeof punctuation - 1)]);
    } else {
        add_idiom(self, PICK(self, idioms));
    }
}

static uint32_t pick_stocked_item(const composer *self) {
    return self->sequence->items.items[below(self, self->sequence->items.len)];
}

static void add_copy_of(composer *self, uint32_t item, qn_mark mark) {
    const qn_tree *stock = &self->space->stock;
    const uint32_t top = qn_tree_len(self->to);
    qn_unpack(&self->to->nodes, self->to, stock, item, qn_span_end(stock, item));
    qn_set_mark(self->to, top, mark);
    self->mark = (qn_mark){.times = mark.times};
}

static void add_stocked_item(composer *self) {
    qn_mark mark = self->mark;
    const uint32_t pick = below(self, 8);
    mark.variation = pick < 4 ? QN_RAMPING : pick == 4 ? QN_COUNTING : QN_SAME;
    mark.step = (pick % 2 == 0 ? 1 : -1) * (qn_rng_one_in(self->rng, 4) ? 2 : 1);
    mark.scale = qn_rng_one_in(self->rng, 8) ? below(self, 24) : 0;
    add_copy_of(self, pick_stocked_item(self), mark);
}

/* Code that compares items cares only how they are ordered, and most of all where their ranges
 * overlap. So these units have strands that rise, fall or stay, all from one or two values. */
static void compose_from_strands(composer *self) {
    const uint32_t origins[] = {pick_stocked_item(self), pick_stocked_item(self)};
    const uint32_t origin_count = qn_rng_one_in(self->rng, 4) ? 2 : 1;
    for (uint32_t units = 1 + below(self, MOST_STRANDED_UNITS); units > 0; units--) {
        begin_unit(self, 1);
        for (uint32_t strands = 1 + below(self, 2); strands > 0; strands--) {
            qn_mark mark = self->mark;
            mark.step = (const int32_t[]){1, 1, -1, 0}[below(self, 4)];
            mark.variation = mark.step != 0 ? QN_RAMPING : QN_SAME;
            add_copy_of(self, origins[below(self, origin_count)], mark);
        }
    }
}

/* Each end is a fixed vertex, or goes along a row of them; any other field stays, rises or falls.
 * So an edge is one of a path, a star, a ladder or a bundle. */
static void add_edge(composer *self) {
    static const qn_field_course courses[] = {{0, false}, {0, false}, {1, false}, {1, false},
                                              {-1, true}, {-1, true}, {0, true},  {1, true},
                                              {2, false}, {-2, true}};
    const uint32_t item = qn_tree_len(self->to);
    qn_mark mark = self->mark;
    add_copy_of(self, pick_stocked_item(self), mark);
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS; field++) {
        if (qn_can_follow(self->to, item, field)) {
            const qn_shape *shape = qn_shape_at(self->to, item + 1 + field);
            self->to->nodes.items[item + 1 + field].value.integer =
                qn_moved(shape, qn_simplest(shape).integer, below(self, 2), true);
            qn_set_course(&mark, field, PICK(self, courses));
        }
    }
    qn_set_mark(self->to, item, mark);
}

static bool has_edges(const composer *self) {
    return !self->sequence->is_scalar &&
           qn_find_ends(&self->space->stock, self->sequence->items.items[0], (uint32_t[2]){0});
}

static void compose_from_edges(composer *self) {
    for (uint32_t units = 1 + below(self, 3); units > 0; units--) {
        begin_unit(self, qn_rng_one_in(self->rng, 8) ? 0 : 1);
        for (uint32_t edges = 1 + below(self, 1 + below(self, 3)); edges > 0; edges--) {
            add_edge(self);
        }
    }
}

/* An atom is an item, a word or a short phrase. */
static void add_atoms(composer *self, uint32_t least, uint32_t most) {
    for (uint32_t count = least + below(self, 1 + below(self, most - least + 1)); count > 0;
         count--) {
        (self->sequence->is_text                          ? add_text_atom
         : has_edges(self) && qn_rng_one_in(self->rng, 2) ? add_edge
                                                          : add_stocked_item)(self);
    }
}

/* Adds the first few items of a unit once, as a list's last entry is its others less the comma. */
static void add_start_of(composer *self, uint32_t first, uint32_t end) {
    const uint32_t count = 1 + below(self, end - first);
    for (uint32_t item = first; item < first + count; item++) {
        add_symbol(self, self->to->nodes.items[item].value.integer, QN_SAME);
    }
}

/* The bracket that closes an item, or 0. */
static char closer_of(const composer *self, uint32_t item) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    for (size_t i = 0; i < QN_COUNT(brackets); i++) {
        if (self->to->nodes.items[item].value.integer ==
            alphabet->of_byte[(uint8_t)brackets[i][0]]) {
            return brackets[i][1];
        }
    }
    return 0;
}

/* Ends a text that may be the start of a valid one: with part of its last unit, and then what
 * closes its open brackets, as often as they were opened. */
static void add_ending(composer *self, uint32_t list) {
    qn_tree *to = self->to;
    uint32_t first = 0;
    uint32_t end = 0;
    for (uint32_t item = list + 1; item < qn_tree_len(to); item++) {
        const qn_mark mark = qn_mark_at(to, item);
        first = mark.times > 0 && (mark.starts_unit || item != end) ? item : first;
        end = mark.times > 0 ? item + 1 : end;
    }
    if (end > first && !qn_rng_one_in(self->rng, 3)) {
        add_start_of(self, first, end);
    }
    QN_VEC(uint32_t) open = {0};
    for (uint32_t item = list + 1; item < qn_tree_len(to); item++) {
        if (open.len > 0 &&
            to->nodes.items[item].value.integer ==
                self->sequence->alphabet.of_byte[(uint8_t)closer_of(self, *QN_LAST(&open))]) {
            open.len--;
        } else if (closer_of(self, item) != 0) {
            *QN_PUSH(&open) = item;
        }
    }
    while (open.len-- > 0) {
        self->mark = (qn_mark){.times = qn_mark_at(to, open.items[open.len]).times};
        add_byte(self, closer_of(self, open.items[open.len]));
    }
    QN_RELEASE(&open);
}

static void compose_from_atoms(composer *self) {
    const bool is_text = self->sequence->is_text;
    const char *pair =
        is_text && qn_rng_one_in(self->rng, 3) ? brackets[below(self, QN_COUNT(brackets))] : NULL;
    const bool nests = pair != NULL && qn_rng_one_in(self->rng, 3);
    begin_unit(self, 0);
    if (pair != NULL && !nests) {
        add_byte(self, pair[0]);
    }
    add_atoms(self, 0, qn_rng_one_in(self->rng, 2) ? 0 : 3);
    begin_unit(self, 1);
    const uint32_t first = qn_tree_len(self->to);
    if (nests) {
        add_byte(self, pair[0]);
    }
    add_atoms(self, !nests, 5);
    const uint32_t end = qn_tree_len(self->to);
    for (uint32_t units = below(self, 8); units < 3 || nests; units += 2) {
        begin_unit(self, 0);
        add_atoms(self, 0, 2);
        begin_unit(self, qn_rng_one_in(self->rng, 8) ? 2 : 1);
        add_atoms(self, !nests, nests ? 1 : 3);
        if (nests) {
            add_byte(self, pair[1]);
            break;
        }
    }
    begin_unit(self, 0);
    if (is_text && end > first && qn_rng_one_in(self->rng, 3)) {
        add_start_of(self, first, end);
    } else {
        add_atoms(self, 0, qn_rng_one_in(self->rng, 2) ? 0 : 2);
    }
    if (pair != NULL && !nests) {
        add_byte(self, pair[1]);
    }
}

/* Most formats have lists, of values or of named ones, and a parser does most for one that is valid
 * to its end. */
static void compose_list(composer *self) {
    static const char *const heads[] = {"", "", "", "a ", "a"};
    static const char *const keys[] = {"a#", "a#", "\"a#\"", "a"};
    static const char *const links[] = {"=", "=", ":", ": ", " "};
    static const char *const values[] = {"1", "1", "a", "a#", "\"a\"", "''", "[]", "{}"};
    static const char *const separators[] = {",", ",", ", ", ";", " ", " ", "\n", "&"};
    const char *pair = qn_rng_one_in(self->rng, 4) ? NULL : PICK(self, brackets);
    const bool is_named = qn_rng_one_in(self->rng, 2);
    const char *const entry[] = {is_named ? PICK(self, keys) : "",
                                 is_named ? PICK(self, links) : "", PICK(self, values),
                                 PICK(self, separators)};
    begin_unit(self, 0);
    add_atoms(self, 0, qn_rng_one_in(self->rng, 4) ? 2 : 0);
    if (pair != NULL) {
        add_byte(self, pair[0]);
    }
    add_idiom(self, PICK(self, heads));
    begin_unit(self, 1);
    for (size_t i = 0; i < QN_COUNT(entry); i++) {
        add_idiom(self, entry[i]);
    }
    begin_unit(self, 0);
    for (size_t i = 0; i + 1 < QN_COUNT(entry); i++) {
        add_idiom(self, entry[i]);
    }
    if (pair != NULL) {
        add_byte(self, pair[1]);
    }
}

/* 0 for a letter or a digit, and otherwise the symbol's first byte. */
static int kind_of(const composer *self, int64_t symbol) {
    const qn_text *spelling = qn_spelling_of(&self->sequence->alphabet, symbol);
    const uint8_t byte = (uint8_t)qn_text_string(spelling)[0];
    return byte < 128 && isalnum(byte) ? 0 : byte;
}

/* The next place from `at` on that is between two words, or with `by_lines` two lines. */
static size_t boundary(const composer *self, const int64_t *symbols, size_t len, size_t at,
                       bool by_lines) {
    while (at > 0 && at < len &&
           (by_lines ? kind_of(self, symbols[at - 1]) != '\n'
                     : kind_of(self, symbols[at - 1]) == 0 && kind_of(self, symbols[at]) == 0)) {
        at++;
    }
    return QN_MIN(at, len);
}

/* Names that are repeated must often differ, so some or all of the words may get a counter. */
static void add_sample_unit(composer *self, const int64_t *symbols, size_t len) {
    uint32_t odds = (const uint32_t[]){0, 0, 1, 2}[below(self, 4)];
    const bool is_once = self->sequence->is_spelled && qn_rng_one_in(self->rng, 2);
    begin_unit(self, 1);
    for (size_t i = 0; i < len; i++) {
        add_symbol(self, symbols[i], QN_SAME);
        if (odds > 0 && kind_of(self, symbols[i]) == 0 &&
            (i + 1 == len || kind_of(self, symbols[i + 1]) != 0) &&
            qn_rng_one_in(self->rng, odds)) {
            add_counter(self);
            odds = is_once ? 0 : odds;
        }
    }
    begin_unit(self, 0);
}

/* A later place that has the same symbol, or 0. What lies between two such can often be repeated
 * and still parse. */
static size_t echo_of(composer *self, const int64_t *symbols, size_t len, size_t first) {
    size_t echo = 0;
    for (size_t at = first + 1, seen = 0; at < QN_MIN(len, first + LONGEST_CUT); at++) {
        echo = symbols[at] == symbols[first] && below(self, ++seen) == 0 ? at : echo;
    }
    return echo;
}

static void compose_from_sample(composer *self) {
    const qn_symbols *sample = pick_phrase(self, &self->sequence->alphabet.samples);
    const int64_t *symbols = sample->items;
    size_t len = sample->len;
    if (len > LONGEST_SAMPLE || qn_rng_one_in(self->rng, 3)) {
        const size_t window = qn_rng_magnitude(self->rng, QN_MIN(len, SAMPLE_WINDOW));
        const size_t from = qn_rng_one_in(self->rng, 4)
                                ? 0
                                : boundary(self, symbols, len - 1, below(self, len - window + 1),
                                           qn_rng_one_in(self->rng, 2));
        symbols += from;
        len = QN_MIN(window + HEADROOM, len - from);
    }
    size_t at = 0;
    begin_unit(self, 0);
    for (uint32_t units = 1 + below(self, 1 + below(self, MOST_SAMPLE_UNITS));
         units > 0 && at < len; units--) {
        const bool by_lines = qn_rng_one_in(self->rng, 5);
        const size_t gap = at > 0 && qn_rng_one_in(self->rng, 2)
                               ? qn_rng_magnitude(self->rng, len - at) - 1
                               : below(self, len - at);
        const size_t first = boundary(self, symbols, len - 1, at + gap, by_lines);
        const size_t echo = qn_rng_one_in(self->rng, 2) ? echo_of(self, symbols, len, first) : 0;
        const size_t end =
            echo > 0 ? echo
                     : boundary(self, symbols, len,
                                first + qn_rng_magnitude(self->rng, LONGEST_CUT), by_lines);
        add_symbols(self, symbols + at, first - at);
        add_sample_unit(self, symbols + first, end - first);
        at = end;
    }
    add_symbols(self, symbols + at, qn_rng_one_in(self->rng, 4) ? 0 : len - at);
}

/* It repeats what one pump allows, or two of one sample. Where near misses count, another ending
 * makes a matcher try every way. */
static void compose_from_pumps(composer *self) {
    const qn_drawn_sequence *sequence = self->sequence;
    const qn_pump *pump = &sequence->pumps.items[below(self, sequence->pumps.len)];
    const qn_pump *last = pump + below(self, 4);
    const bool has_two = last < QN_END(&sequence->pumps) && last->sample == pump->sample &&
                         last->cuts[0] >= pump->cuts[QN_PUMP_CUTS - 1];
    const qn_symbols *sample = &sequence->alphabet.samples.items[pump->sample];
    size_t at = 0;
    begin_unit(self, 0);
    for (size_t i = 0; i < (has_two ? 2U : 1U) * QN_PUMP_CUTS; i += 2) {
        const uint32_t *cuts = (i < QN_PUMP_CUTS ? pump : last)->cuts + i % QN_PUMP_CUTS;
        add_symbols(self, sample->items + at, cuts[0] - at);
        add_sample_unit(self, sample->items + cuts[0], cuts[1] - cuts[0]);
        at = cuts[1];
    }
    const bool misses = qn_rng_one_in(self->rng, 3);
    add_symbols(self, sample->items + at,
                misses ? below(self, 1 + below(self, sample->len - at + 1)) : sample->len - at);
    add_atoms(self, 0, misses ? 2 : 0);
}

static void compose_from_sketch(composer *self) {
    for (const qn_sketch_item *each = self->sketch->items.items;
         each < QN_END(&self->sketch->items); each++) {
        qn_add_symbol(self->to, self->sequence, each->symbol, each->mark);
    }
}

static void compose(composer *self) {
    const qn_drawn_sequence *sequence = self->sequence;
    if (self->sketch != NULL && sequence == self->sketch->text) {
        compose_from_sketch(self);
    } else if (sequence->pumps.len > 0 && !qn_rng_one_in(self->rng, 4)) {
        compose_from_pumps(self);
    } else if (sequence->alphabet.samples.len > 0 && !qn_rng_one_in(self->rng, 3)) {
        compose_from_sample(self);
    } else if (has_edges(self) && !qn_rng_one_in(self->rng, 4)) {
        compose_from_edges(self);
    } else if (qn_rng_one_in(self->rng, sequence->is_text ? 6 : 2)) {
        (sequence->is_text ? compose_list : compose_from_strands)(self);
    } else {
        compose_from_atoms(self);
    }
}

/* A field whose bound grows has no range to wrap round in. So a ramp of it becomes a course, and
 * one that falls starts from n. */
static qn_mark with_fitted_courses(const qn_drawn_sequence *sequence, const qn_tree *pattern,
                                   uint32_t item, qn_mark mark) {
    qn_mark fit = {mark.times, .starts_unit = mark.starts_unit};
    bool grows = false;
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS; field++) {
        const bool ramps =
            mark.variation == QN_RAMPING && (mark.field == 0 || mark.field == field + 1);
        qn_field_course course = qn_course_of(mark, field);
        course.slope = ramps ? (mark.step > 0) - (mark.step < 0) : course.slope;
        const bool has_room = qn_growing_room(sequence, pattern, item, field) != NULL;
        course.adds_n |= has_room && course.slope < 0;
        grows |= has_room && ramps;
        qn_set_course(&fit, field,
                      qn_can_follow(pattern, item, field) ? course : (qn_field_course){0});
    }
    return grows || mark.variation == QN_FOLLOWING ? fit : mark;
}

/* The mark, with any variation that the item cannot have dropped. */
static qn_mark fitted(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item) {
    qn_mark mark = qn_mark_at(pattern, item);
    if (mark.variation == QN_FOLLOWING || (mark.variation == QN_RAMPING && !sequence->is_scalar)) {
        return with_fitted_courses(sequence, pattern, item, mark);
    }
    const bool can_count =
        sequence->is_text ? sequence->alphabet.digit_count > 1 : !sequence->is_scalar;
    if ((mark.variation == QN_COUNTING && !can_count) ||
        (mark.variation == QN_RAMPING && sequence->is_text) ||
        (mark.variation == QN_NUMBER && (mark.step < 1 || !qn_can_spell(sequence, mark.field)))) {
        mark.variation = QN_SAME;
    }
    mark.field = sequence->is_scalar && mark.variation != QN_NUMBER ? 0 : mark.field;
    return mark;
}

static void close_sequence(composer *self, uint32_t list) {
    qn_tree *to = self->to;
    int64_t count = 0;
    uint32_t item = list + 1;
    for (; item < qn_tree_len(to) && count < QN_MOST_PATTERN_ITEMS;
         item = qn_span_end(to, item), count++) {
        qn_set_mark(to, item, fitted(self->sequence, to, item));
    }
    to->nodes.len = item;
    qn_shape shape = self->sequence->shape;
    shape.max.integer = count + HEADROOM;
    to->nodes.items[list] = (qn_node){qn_integer(count), item - list, qn_tree_intern(to, shape)};
}

/* For a draw beside the sequences, such as an option or the size of the chunks that a text is fed
 * in. The frame's own value is known to be valid. */
static qn_value fresh_setting(composer *self, const qn_shape *shape, qn_value own) {
    const uint32_t pick = qn_is_scalar(shape) && qn_is_variable(shape) ? below(self, 3) : 0;
    return pick == 0 ? own : pick == 1 ? qn_simplest(shape) : qn_uniform_scalar(self->rng, shape);
}

static void complete_span(composer *self, const qn_tree *from, uint32_t node, bool is_fresh) {
    qn_tree *to = self->to;
    const qn_value value = from->nodes.items[node].value;
    const uint32_t top =
        qn_tree_add(to, qn_tree_intern(to, *qn_shape_at(from, node)),
                    is_fresh ? fresh_setting(self, qn_shape_at(from, node), value) : value);
    const qn_drawn_sequence *sequence =
        qn_is_patterned(from, node) ? qn_sequence_at(self->space, from, node) : NULL;
    if (sequence == NULL) {
        to->nodes.items[top].shape =
            qn_tree_intern_as(to, qn_shape_at(from, node), qn_shape_at(from, node)->key,
                              qn_shape_at(from, node)->flags & ~(uint32_t)QN_SHAPE_PATTERN);
    }
    self->sequence = sequence != NULL ? sequence : self->sequence;
    if (sequence != NULL && is_fresh) {
        compose(self);
    }
    for (uint32_t child = node + 1; child < qn_span_end(from, node);
         child = qn_span_end(from, child)) {
        if (sequence == NULL) {
            complete_span(self, from, child, is_fresh);
        } else if (qn_shape_at(from, child)->kind == QN_NODE_HOLE) {
            self->mark = qn_mark_at(from, child);
            const bool ends = sequence->is_text && self->mark.times == 0 &&
                              child + 1 == qn_span_end(from, node) && !qn_rng_one_in(self->rng, 3);
            ends ? add_ending(self, top) : add_atoms(self, 1, 1);
        } else {
            qn_unpack(&to->nodes, to, from, child, qn_span_end(from, child));
        }
    }
    sequence != NULL ? close_sequence(self, top) : qn_tree_close(to, top);
}

static bool depends_on_n(const qn_tree *pattern) {
    QN_FOR_ITEMS (item, list, pattern) {
        if (qn_mark_at(pattern, item).times > 0 ||
            qn_mark_at(pattern, item).variation == QN_NUMBER) {
            return true;
        }
    }
    return false;
}

void qn_pattern_complete(const qn_space *space, const qn_comparisons *comparisons,
                         const qn_tree *proposal, qn_rng *rng, qn_tree *pattern) {
    composer self = {.space = space, .comparisons = comparisons, .rng = rng, .to = pattern};
    qn_tree_clear(pattern);
    if (proposal != NULL && proposal->nodes.len > 0) {
        complete_span(&self, proposal, 0, false);
    }
    while (!depends_on_n(pattern)) {
        qn_tree_clear(pattern);
        complete_span(&self, &space->frame, 0, true);
    }
}

void qn_pattern_of_sketch(const qn_space *space, const qn_sketch *sketch, qn_rng *rng,
                          qn_tree *pattern) {
    composer self = {.space = space, .rng = rng, .to = pattern, .sketch = sketch};
    qn_tree_clear(pattern);
    complete_span(&self, &space->frame, 0, true);
}

/* The first sequence of a pattern, and its items from the first unit to the end of the last. */
static uint32_t find_units(const qn_tree *pattern, uint32_t *first, uint32_t *end) {
    uint32_t own = 0;
    *first = *end = 0;
    QN_FOR_ITEMS (item, list, pattern) {
        if (qn_mark_at(pattern, item).times > 0 && (own == 0 || own == list)) {
            own = list;
            *first = *first != 0 ? *first : item;
            *end = qn_span_end(pattern, item);
        }
    }
    return own;
}

bool qn_pattern_join(qn_tree *pattern, const qn_tree *later, qn_rng *rng) {
    uint32_t first = 0;
    uint32_t end = 0;
    uint32_t later_first = 0;
    uint32_t later_end = 0;
    const uint32_t later_list = find_units(later, &later_first, &later_end);
    const uint32_t list = find_units(pattern, &first, &end);
    if (list == 0 || later_list == 0 ||
        qn_shape_at(pattern, list)->key != qn_shape_at(later, later_list)->key) {
        return false;
    }
    qn_nodes added = {0};
    if (qn_rng_one_in(rng, 3)) {
        /* The two take turns, in one unit. */
        qn_unpack(&added, pattern, later, qn_rng_one_in(rng, 2) ? later_first : later_list + 1,
                  later_end);
        const qn_mark last = qn_mark_at(pattern, first);
        for (uint32_t item = 0; item < added.len; item += added.items[item].size) {
            qn_mark mark = qn_mark_of_key(pattern->shapes.items[added.items[item].shape].key);
            mark.times = last.times;
            mark.starts_unit = false;
            qn_set_key(pattern, &added.items[item], qn_key_of_mark(mark));
        }
        qn_tree_splice(pattern, list, end, 0, added.items, added.len);
    } else {
        if (qn_rng_one_in(rng, 2)) {
            *QN_PUSH(&added) = qn_hole(pattern, 0);
        }
        qn_unpack(&added, pattern, later, qn_rng_one_in(rng, 3) ? later_first : later_list + 1,
                  qn_span_end(later, later_list));
        end = qn_rng_one_in(rng, 3) ? end : qn_span_end(pattern, list);
        qn_tree_splice(pattern, list, end, qn_span_end(pattern, list) - end, added.items,
                       added.len);
    }
    QN_RELEASE(&added);
    return true;
}
