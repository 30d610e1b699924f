/* Fresh sequences for patterns, and what goes into the holes of others. */
#include "pattern/composer.h"

#include "choice/edges.h"
#include "choice/fresh.h"

#include <ctype.h>

enum {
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

void qn_add_symbol(qn_tree *pattern, const qn_drawn_sequence *sequence, int64_t symbol,
                   qn_mark mark) {
    qn_tree_add(
        pattern,
        qn_tree_intern_as(pattern, &sequence->item, qn_key_of_mark(mark), sequence->item.flags),
        qn_integer(symbol));
}

static uint32_t below(const qn_composer *self, size_t bound) {
    return qn_rng_below(self->rng, (uint32_t)bound);
}

#define PICK(self, array) ((array)[below(self, QN_COUNT(array))])

static void begin_unit(qn_composer *self, uint32_t times) {
    self->mark = (qn_mark){.times = times, .starts_unit = true};
}

static void add_symbol(qn_composer *self, int64_t symbol, qn_variation variation) {
    self->mark.variation = variation;
    qn_add_symbol(self->to, self->sequence, symbol, self->mark);
    self->mark = (qn_mark){.times = self->mark.times};
}

static void add_symbols(qn_composer *self, const int64_t *symbols, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_symbol(self, symbols[i], QN_SAME);
    }
}

static void add_counter(qn_composer *self) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    if (self->mark.times > 0 && alphabet->digit_count > 1) {
        add_symbol(self, alphabet->digits[0], QN_COUNTING);
    }
}

/* Adds any symbol in place of a byte that the alphabet lacks. */
static void add_byte(qn_composer *self, char byte) {
    const qn_alphabet *alphabet = &self->sequence->alphabet;
    const int64_t symbol = alphabet->of_byte[(uint8_t)byte];
    add_symbol(self, symbol >= 0 ? symbol : alphabet->first + below(self, alphabet->spellings.len),
               QN_SAME);
}

static const qn_symbols *pick_phrase(const qn_composer *self, const qn_phrases *phrases) {
    return &phrases->items[below(self, phrases->len)];
}

static void add_phrase(qn_composer *self, const qn_phrases *phrases) {
    const qn_symbols *phrase = pick_phrase(self, phrases);
    add_symbols(self, phrase->items, phrase->len);
}

static bool add_compared_word(qn_composer *self) {
    char word[QN_OPERAND_BYTES];
    const size_t len = qn_pick_compared_word(self->comparisons, self->rng, word);
    qn_symbols symbols = {0};
    qn_read_symbols(&self->sequence->alphabet, word, len, &symbols);
    add_symbols(self, symbols.items, symbols.len);
    const bool has_added = symbols.len > 0;
    QN_RELEASE(&symbols);
    return has_added;
}

static void add_idiom(qn_composer *self, const char *idiom) {
    for (; *idiom != '\0'; idiom++) {
        *idiom == '#' ? add_counter(self) : add_byte(self, *idiom);
    }
}

static void add_text_atom(qn_composer *self) {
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
        const size_t len = qn_rng_magnitude(self->rng, QN_MIN(sample->len, QN_HEADROOM - 1));
        add_symbols(self, sample->items + below(self, sample->len - len + 1), len);
    } else if (pick == 0 || (alphabet->has_words && pick < 16)) {
        add_symbol(self, alphabet->first + below(self, alphabet->spellings.len), QN_SAME);
    } else if (pick < 11) {
        add_byte(self, punctuation[below(self, sizeof punctuation - 1)]);
    } else {
        add_idiom(self, PICK(self, idioms));
    }
}

static uint32_t pick_stocked_item(const qn_composer *self) {
    return self->sequence->items.items[below(self, self->sequence->items.len)];
}

static void add_copy_of(qn_composer *self, uint32_t item, qn_mark mark) {
    const qn_tree *stock = &self->space->stock;
    const uint32_t top = qn_tree_len(self->to);
    qn_unpack(&self->to->nodes, self->to, stock, item, qn_span_end(stock, item));
    qn_set_mark(self->to, top, mark);
    self->mark = (qn_mark){.times = mark.times};
}

static void add_stocked_item(qn_composer *self) {
    qn_mark mark = self->mark;
    const uint32_t pick = below(self, 8);
    mark.variation = pick < 4 ? QN_RAMPING : pick == 4 ? QN_COUNTING : QN_SAME;
    mark.step = (pick % 2 == 0 ? 1 : -1) * (qn_rng_one_in(self->rng, 4) ? 2 : 1);
    mark.scale = qn_rng_one_in(self->rng, 8) ? below(self, 24) : 0;
    add_copy_of(self, pick_stocked_item(self), mark);
}

/* Code that compares items cares only how they are ordered, and most of all where their ranges
 * overlap. So these units have strands that rise, fall or stay, all from one or two values. */
static void compose_from_strands(qn_composer *self) {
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
static void add_edge(qn_composer *self) {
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

static bool has_edges(const qn_composer *self) {
    return !self->sequence->is_scalar &&
           qn_find_ends(&self->space->stock, self->sequence->items.items[0], (uint32_t[2]){0});
}

static void compose_from_edges(qn_composer *self) {
    for (uint32_t units = 1 + below(self, 3); units > 0; units--) {
        begin_unit(self, qn_rng_one_in(self->rng, 8) ? 0 : 1);
        for (uint32_t edges = 1 + below(self, 1 + below(self, 3)); edges > 0; edges--) {
            add_edge(self);
        }
    }
}

/* An atom is an item, a word or a short phrase. */
static void add_atoms(qn_composer *self, uint32_t least, uint32_t most) {
    for (uint32_t count = least + below(self, 1 + below(self, most - least + 1)); count > 0;
         count--) {
        (self->sequence->is_text                          ? add_text_atom
         : has_edges(self) && qn_rng_one_in(self->rng, 2) ? add_edge
                                                          : add_stocked_item)(self);
    }
}

/* Adds the first few items of a unit once, as a list's last entry is its others less the comma. */
static void add_start_of(qn_composer *self, uint32_t first, uint32_t end) {
    const uint32_t count = 1 + below(self, end - first);
    for (uint32_t item = first; item < first + count; item++) {
        add_symbol(self, self->to->nodes.items[item].value.integer, QN_SAME);
    }
}

/* The bracket that closes an item, or 0. */
static char closer_of(const qn_composer *self, uint32_t item) {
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
static void add_ending(qn_composer *self, uint32_t list) {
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

static void compose_from_atoms(qn_composer *self) {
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
static void compose_list(qn_composer *self) {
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
static int kind_of(const qn_composer *self, int64_t symbol) {
    const qn_text *spelling = qn_spelling_of(&self->sequence->alphabet, symbol);
    const uint8_t byte = (uint8_t)qn_text_string(spelling)[0];
    return byte < 128 && isalnum(byte) ? 0 : byte;
}

/* The next place from `at` on that is between two words, or with `by_lines` two lines. */
static size_t boundary(const qn_composer *self, const int64_t *symbols, size_t len, size_t at,
                       bool by_lines) {
    while (at > 0 && at < len &&
           (by_lines ? kind_of(self, symbols[at - 1]) != '\n'
                     : kind_of(self, symbols[at - 1]) == 0 && kind_of(self, symbols[at]) == 0)) {
        at++;
    }
    return QN_MIN(at, len);
}

/* Names that are repeated must often differ, so some or all of the words may get a counter. */
static void add_sample_unit(qn_composer *self, const int64_t *symbols, size_t len) {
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
static size_t echo_of(qn_composer *self, const int64_t *symbols, size_t len, size_t first) {
    size_t echo = 0;
    for (size_t at = first + 1, seen = 0; at < QN_MIN(len, first + LONGEST_CUT); at++) {
        echo = symbols[at] == symbols[first] && below(self, ++seen) == 0 ? at : echo;
    }
    return echo;
}

static void compose_from_sample(qn_composer *self) {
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
        len = QN_MIN(window + QN_HEADROOM, len - from);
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
static void compose_from_pumps(qn_composer *self) {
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

static void compose_from_sketch(qn_composer *self) {
    for (const qn_sketch_item *each = self->sketch->items.items;
         each < QN_END(&self->sketch->items); each++) {
        qn_add_symbol(self->to, self->sequence, each->symbol, each->mark);
    }
}

void qn_compose_sequence(qn_composer *self) {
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

void qn_fill_hole(qn_composer *self, uint32_t list, bool is_last) {
    if (is_last && self->sequence->is_text && self->mark.times == 0 &&
        !qn_rng_one_in(self->rng, 3)) {
        add_ending(self, list);
    } else {
        add_atoms(self, 1, 1);
    }
}
