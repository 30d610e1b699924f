/* A set records an integer, a choice an alternative, a repeat a list and a sequence a group, each
 * tagged with its term; what has no choices records nothing. So moves graft like rules, and passes
 * shrink within the language.
 *
 * A fresh text picks its length first, and each term shares what it is given among its parts. */
#include "gen/derivation.h"

#include "choice/scalar.h"
#include "choice/spelled.h"

enum {
    /* Deeper than this, what is fresh is the simplest. */
    FRESH_DEPTH = 500,
    /* So much past its length, likewise. */
    SLACK = 12,
    NODES_PER_BYTE = 64,
    /* A repeat with so many turns is taken to have no bound. */
    MANY_TURNS = 1000,
    /* A recursive part gets so many times the share of another, or is so much likelier. */
    DEEP_SHARE = 24,
    DEEP_ODDS = 4
};

/* Where in the text a term must end, and where a fresh one had best. */
typedef struct room {
    uint32_t least;
    uint32_t most;
    uint32_t wanted;
} room;

typedef struct anchor_use {
    qn_anchor anchor;
    uint32_t at;
} anchor_use;

typedef struct deriver {
    qn_derivation *out;
    const qn_language *language;
    qn_running *run;
    qn_tree *record;
    qn_rng *rng;           /* NULL if gaps get the simplest */
    uint32_t *shapes;      /* in the record, for each of the language's parts and its root; or 0 */
    qn_code_span *last_of; /* where each head last lay in the text, if pumps are wanted */
    qn_case_bytes anchors;
    uint32_t last_fresh; /* place in the text for anything but the simplest */
    size_t last_fresh_node;
    uint32_t letters; /* a fresh character is among so many of the simplest */
    uint32_t steps;
    bool is_too_large;
} deriver;

void qn_case_bytes_grow(qn_running *run, qn_case_bytes *bytes, size_t more) {
    bytes->capacity = 2 * (bytes->len + more) + 64;
    uint8_t *items = qn_case_take(run, bytes->capacity);
    bytes->items = bytes->len > 0 ? memcpy(items, bytes->items, bytes->len) : items;
}

static void append(qn_running *run, qn_case_bytes *to, const void *bytes, size_t len) {
    memcpy(qn_case_bytes_room(run, to, len), bytes, len);
    to->len += len;
}

static uint32_t here(const deriver *self) {
    return (uint32_t)self->out->text.len;
}

static uint32_t less(uint32_t a, uint32_t b) {
    return a - QN_MIN(a, b);
}

/* NULL where a gap must get the simplest. */
static qn_rng *luck(const deriver *self) {
    return here(self) <= self->last_fresh && self->run->depth < FRESH_DEPTH &&
                   self->record->nodes.len < self->last_fresh_node
               ? self->rng
               : NULL;
}

static uint32_t tag_of(const deriver *self, const qn_term *term) {
    return qn_tag_mix(self->language->tag, (uint32_t)(term - self->language->terms.items));
}

static qn_shape shape_of(const deriver *self, const qn_term *term) {
    static const qn_node_kind kinds[] = {[QN_TERM_SET] = QN_NODE_INTEGER,
                                         [QN_TERM_SEQUENCE] = QN_NODE_GROUP,
                                         [QN_TERM_CHOICE] = QN_NODE_ALTERNATIVE,
                                         [QN_TERM_REPEAT] = QN_NODE_LIST};
    if (term->is_fixed) {
        return qn_span_shape(QN_NODE_INTEGER, tag_of(self, term), 0, 0);
    }
    const size_t most = term->kind == QN_TERM_SET      ? term->size - 1
                        : term->kind == QN_TERM_CHOICE ? term->count - 1
                        : term->kind == QN_TERM_REPEAT
                            ? QN_MAX(QN_MIN(term->most, self->out->gen->max_len), term->least)
                            : 0;
    qn_shape shape = qn_span_shape(kinds[term->kind], tag_of(self, term), term->least, most);
    shape.flags = term->is_deep ? QN_SHAPE_RECURSIVE : 0;
    return shape;
}

/* `part` is the term's place among the language's parts. */
static uint32_t record_node(deriver *self, const qn_term *term, uint32_t part, uint32_t key,
                            uint32_t value) {
    if (self->shapes[part] == 0) {
        const qn_shape shape = shape_of(self, term);
        self->shapes[part] =
            qn_tree_intern_as(self->record, &shape, key, shape.flags | self->run->flags);
    }
    return qn_tree_add(self->record, self->shapes[part], qn_integer(value));
}

static void write_code(deriver *self, uint32_t code) {
    uint8_t *to = qn_case_bytes_room(self->run, &self->out->text, 4);
    *to = (uint8_t)code;
    self->out->text.len += code < QN_ASCII ? 1 : qn_write_code(self->language->encoding, code, to);
}

static void write_fixed(deriver *self, const qn_term *term) {
    self->is_too_large |= ++self->steps > QN_MAX_CHOICES;
    if (term->kind == QN_TERM_SET) {
        write_code(self, qn_code_in_set(self->language, term, 0));
    } else if (term->kind == QN_TERM_ANCHOR) {
        append(self->run, &self->anchors, &(anchor_use){(qn_anchor)term->which, here(self)},
               sizeof(anchor_use));
    } else {
        for (uint32_t i = 0; i < term->count && !self->is_too_large; i++) {
            write_fixed(self, qn_part_at(self->language, term, i));
        }
    }
}

/* Nearly all of a wide set takes four bytes, so ASCII and the ends of its ranges are favored. */
static uint32_t fresh_character(const deriver *self, const qn_term *set, qn_rng *rng) {
    const uint64_t bits = qn_rng_next(rng);
    if (bits % 16 != 0) {
        const uint32_t count = set->ascii_count > 0 && self->language->encoding != QN_AS_OCTETS
                                   ? set->ascii_count
                                   : set->size;
        return (uint32_t)((bits >> 32) * QN_MIN(count, self->letters) >> 32);
    }
    const qn_code_span span =
        self->language->codes.items[set->first + qn_rng_below(rng, set->count)];
    const uint32_t offset = (uint32_t)qn_rng_magnitude(rng, span.last - span.first + 1) - 1;
    return self->letters < UINT32_MAX
               ? 0
               : qn_index_in_set(self->language, set,
                                 bits % 64 == 0 ? span.last - offset : span.first + offset);
}

static uint32_t choose_character(deriver *self, const qn_term *set, const qn_node *proposed,
                                 room room) {
    const qn_language *language = self->language;
    uint32_t code = 0;
    if (self->out->parsed != NULL) {
        qn_read_code(language->encoding, self->out->parsed + here(self), 4, &code);
        return qn_index_in_set(language, set, code);
    }
    const uint32_t index = proposed != NULL
                               ? (uint32_t)QN_MIN((uint64_t)proposed->value.integer, set->size - 1)
                           : self->rng != NULL ? fresh_character(self, set, self->rng)
                                               : 0;
    const uint32_t end =
        here(self) + (index < set->ascii_count
                          ? 1
                          : qn_code_len(language->encoding, qn_code_in_set(language, set, index)));
    return end > room.most ? 0 : end < room.least ? set->size - 1 : index;
}

static bool fits(const deriver *self, const qn_term *term, room room) {
    return here(self) + term->min_len <= room.most && here(self) + term->max_len >= room.least;
}

/* Among those that fit, one that can take the wanted length is the likelier. */
static uint32_t odds_of(const qn_term *choice, const qn_term *part, uint32_t wanted, bool is_free) {
    const bool suits =
        is_free | ((part->max_len >= wanted) & (part->min_len <= QN_MAX(wanted, choice->min_len)));
    return !suits ? 1 : part->is_deep && wanted > SLACK ? 64 * DEEP_ODDS : 64;
}

static uint32_t fresh_branch(const deriver *self, const qn_term *choice, room room, qn_rng *rng) {
    const uint32_t wanted = less(room.wanted, here(self));
    const uint64_t bits = rng != NULL ? qn_rng_next(rng) : 0;
    const bool is_free = bits % (wanted > SLACK ? 16 : 2) == 0;
    uint64_t total = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        const qn_term *part = qn_part_at(self->language, choice, i);
        total += fits(self, part, room) * odds_of(choice, part, wanted, is_free);
    }
    /* With no luck, this is the first that fits. */
    const uint64_t pick = (bits >> 32) * total >> 32;
    uint32_t chosen = 0;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < choice->count && total > 0; i++) {
        const qn_term *part = qn_part_at(self->language, choice, i);
        sum += fits(self, part, room) * odds_of(choice, part, wanted, is_free);
        chosen += sum <= pick;
    }
    return chosen;
}

static uint32_t choose_branch(deriver *self, const qn_term *choice, const qn_node *proposed,
                              room room) {
    uint32_t branch = 0;
    if (self->out->parsed != NULL) {
        while (branch + 1 < choice->count && *self->out->decisions++ == 1) {
            branch++;
        }
        return branch;
    }
    branch = proposed != NULL
                 ? (uint32_t)QN_MIN((uint64_t)proposed->value.integer, choice->count - 1)
                 : 0;
    return proposed != NULL && fits(self, qn_part_at(self->language, choice, branch), room)
               ? branch
               : fresh_branch(self, choice, room, luck(self));
}

static void derive(deriver *self, uint32_t part, uint32_t key, const qn_node *proposed, room room);

/* The children of a proposed node, one after another. */
typedef struct children {
    const qn_node *next;
    const qn_node *end;
} children;

static children children_of(const qn_node *proposed) {
    return proposed != NULL ? (children){proposed + 1, proposed + proposed->size} : (children){0};
}

static const qn_node *next_child(children *rest) {
    const qn_node *child = rest->next != rest->end ? rest->next : NULL;
    rest->next = child != NULL ? child + child->size : rest->next;
    return child;
}

static uint32_t weight_of(const qn_term *term) {
    return term->is_deep ? DEEP_SHARE : term->max_len - term->min_len > SLACK;
}

static void derive_sequence(deriver *self, const qn_term *term, const qn_node *proposed,
                            room whole) {
    uint64_t rest_most = 0;
    uint32_t rest_least = term->min_len;
    uint32_t rest_weight = 0;
    for (uint32_t i = 0; i < term->count; i++) {
        rest_most += qn_part_at(self->language, term, i)->max_len;
        rest_weight += weight_of(qn_part_at(self->language, term, i));
    }
    children rest = children_of(proposed);
    for (uint32_t i = 0; i < term->count; i++) {
        const qn_term *part = qn_part_at(self->language, term, i);
        const uint32_t weight = weight_of(part);
        rest_least -= part->min_len;
        rest_most -= part->max_len;
        if (part->is_fixed) {
            write_fixed(self, part);
            continue;
        }
        const uint32_t later = qn_add_lengths(rest_most, 0);
        const uint32_t spare = less(whole.wanted, here(self) + part->min_len + rest_least);
        uint64_t share = rest_weight > 0 ? (uint64_t)spare * weight / rest_weight : spare;
        if (weight < rest_weight && share > 0 && self->rng != NULL) {
            share = QN_MIN(qn_rng_below(self->rng, 2 * (uint32_t)share + 1), spare);
        } else if (rest_weight == 0 && later > rest_least && self->rng != NULL) {
            share = QN_MAX(qn_rng_below(self->rng, spare + 1), less(spare, later - rest_least));
        }
        rest_weight -= weight;
        derive(self, term->first + i, i + 1, next_child(&rest),
               (room){less(whole.least, later), less(whole.most, rest_least),
                      here(self) + part->min_len + (uint32_t)share});
    }
}

static void add_pump(deriver *self, const qn_term *term, const uint32_t cuts[QN_PUMP_CUTS]) {
    if (self->last_of != NULL && (cuts[0] < cuts[1] || cuts[2] < cuts[3])) {
        append(self->run, &self->out->pumps, &(uint32_t){tag_of(self, term)}, sizeof(uint32_t));
        append(self->run, &self->out->pumps, cuts, QN_PUMP_CUTS * sizeof *cuts);
    }
}

static bool takes_turn(deriver *self, const qn_term *term, uint32_t turn, const qn_node *proposed,
                       room room) {
    if (turn < term->least || turn >= term->most || self->is_too_large) {
        return turn < term->least && !self->is_too_large;
    }
    if (self->out->parsed != NULL) {
        return *self->out->decisions++ == 0;
    }
    const qn_term *part = qn_part_at(self->language, term, 0);
    if (here(self) + part->min_len > room.most || turn >= self->out->gen->max_len) {
        return false;
    }
    if (here(self) < room.least || proposed != NULL) {
        return here(self) < room.least || turn < proposed->value.integer;
    }
    qn_rng *rng = luck(self);
    return rng != NULL &&
           (here(self) + part->min_len / 2 < room.wanted ? term->most > 1 || !qn_rng_one_in(rng, 8)
                                                         : turn == 0 && qn_rng_one_in(rng, 4));
}

static uint32_t derive_turns(deriver *self, const qn_term *term, const qn_node *proposed,
                             room whole) {
    const qn_term *part = qn_part_at(self->language, term, 0);
    children rest = children_of(proposed);
    /* The turns of one repeat are about alike in size. */
    const uint32_t spare = less(whole.wanted, here(self));
    const bool varies = part->max_len - part->min_len > SLACK;
    const uint32_t each =
        self->rng != NULL && varies
            ? QN_MAX((uint32_t)qn_rng_magnitude(self->rng, spare + 1), spare / term->most)
            : 0;
    uint32_t turn = 0;
    for (; takes_turn(self, term, turn, proposed, whole); turn++) {
        const uint32_t start = here(self);
        const uint64_t needed = less(term->least, turn + 1);
        const uint32_t later = qn_add_lengths((uint64_t)(term->most - turn - 1) * part->max_len, 0);
        const uint32_t wanted =
            turn + 1 == term->most ? whole.wanted : QN_MIN(start + each, whole.wanted);
        room own = {less(whole.least, later),
                    less(whole.most, qn_add_lengths(needed * part->min_len, 0)), wanted};
        own.least =
            start < whole.least && turn >= term->least ? QN_MAX(own.least, start + 1) : own.least;
        derive(self, term->first, 0, next_child(&rest), own);
        if (term->most >= MANY_TURNS && turn < 2) {
            add_pump(self, term, (const uint32_t[]){start, here(self), here(self), here(self)});
        }
    }
    return turn;
}

static void derive_replaced(deriver *self, const qn_term *term, qn_slot slot) {
    const qn_gen *gen = self->out->gen->replacements[term->which];
    qn_running *run = self->run;
    char *text = NULL;
    if (self->out->parsed != NULL) {
        const uint32_t len = *self->out->decisions++;
        char *given = memcpy(qn_case_take(run, len + 1), self->out->parsed + here(self), len);
        given[len] = '\0';
        qn_gen_draw_value(gen, run, slot, &given, &text);
    } else {
        qn_gen_draw(gen, run, slot, &text);
    }
    if (text == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "the generator of the rule %s gave no text",
                    self->out->gen->source.replaced[term->which]);
    }
    append(run, &self->out->text, text, strlen(text));
}

/* What was made for another term would be mostly noise here. A file has no tags. */
static const qn_node *if_of_term(const deriver *self, const qn_term *term,
                                 const qn_node *proposed) {
    const qn_shape *shape = proposed != NULL ? &self->run->proposed_shapes[proposed->shape] : NULL;
    return shape != NULL && (shape->tag == 0
                                 ? shape->kind == shape_of(self, term).kind &&
                                       !(shape->flags & QN_SHAPE_BYTES)
                                 : shape->tag == tag_of(self, term) && shape->kind != QN_NODE_HOLE)
               ? proposed
               : NULL;
}

static void derive_span(deriver *self, const qn_term *term, uint32_t node, const qn_node *proposed,
                        room room) {
    qn_tree *record = self->record;
    uint32_t value = 0;
    record->nodes.items[node].size = 0;
    self->run->depth++;
    if (term->kind == QN_TERM_SEQUENCE) {
        derive_sequence(self, term, proposed, room);
    } else if (term->kind == QN_TERM_REPEAT) {
        value = derive_turns(self, term, proposed, room);
    } else {
        value = choose_branch(self, term, proposed, room);
        children rest = children_of(proposed);
        const qn_term *branch = qn_part_at(self->language, term, value);
        branch->is_fixed ? write_fixed(self, branch)
                         : derive(self, term->first + value, 0, next_child(&rest), room);
    }
    self->run->depth--;
    record->nodes.items[node].value.integer = value;
    qn_tree_close(record, node);
}

static void derive(deriver *self, uint32_t part, uint32_t key, const qn_node *proposed, room room) {
    const qn_language *language = self->language;
    const uint32_t index =
        part < language->parts.len ? language->parts.items[part] : language->root;
    const qn_term *term = &language->terms.items[index];
    self->is_too_large |= self->run->depth >= QN_MAX_DEPTH - 1 ||
                          self->record->nodes.len + self->run->packed_items >= QN_MAX_CHOICES / 2;
    if (self->is_too_large) {
        return;
    }
    if (term->kind == QN_TERM_REPLACED) {
        derive_replaced(self, term, (qn_slot){.proposed = proposed, .key = key});
        return;
    }
    const uint32_t start = here(self);
    const bool is_offered = proposed != NULL;
    proposed = if_of_term(self, term, proposed);
    if (is_offered && proposed == NULL && self->rng != NULL) {
        room.wanted =
            start + (uint32_t)qn_rng_magnitude(
                        self->rng, qn_rng_magnitude(self->rng, less(room.most, start) + 1));
        self->last_fresh = room.wanted + SLACK;
    } else if (proposed != NULL) {
        self->last_fresh = start + SLACK;
    }
    if (term->is_fixed) {
        record_node(self, term, part, key, 0);
        write_fixed(self, term);
    } else if (term->kind == QN_TERM_SET) {
        const uint32_t chosen = choose_character(self, term, proposed, room);
        record_node(self, term, part, key, chosen);
        write_code(self, qn_code_in_set(language, term, chosen));
    } else {
        derive_span(self, term, record_node(self, term, part, key, 0), proposed, room);
    }
    if (self->last_of != NULL && term->is_deep) {
        const qn_code_span inner = self->last_of[index];
        if (inner.first >= start && inner.last > inner.first) {
            add_pump(self, term, (const uint32_t[]){start, inner.first, inner.last, here(self)});
        }
        self->last_of[index] = (qn_code_span){start, here(self)};
    }
}

static void *zeros(qn_running *run, size_t bytes) {
    return memset(qn_case_take(run, bytes), 0, bytes);
}

static room begin_fresh(deriver *self, bool is_whole) {
    const qn_language_gen *gen = self->out->gen;
    const qn_term *root = &self->language->terms.items[self->language->root];
    qn_filler *filler = &self->run->filler;
    room whole = {(uint32_t)gen->min_len, (uint32_t)gen->max_len, 0};
    if (filler->simplest || self->out->parsed != NULL) {
        return whole;
    }
    self->rng = qn_filler_rng(filler);
    self->letters = !filler->is_typical && qn_rng_one_in(self->rng, 4)
                        ? 1U << qn_rng_below(self->rng, 6)
                        : UINT32_MAX;
    qn_shape lengths = qn_span_shape(QN_NODE_LIST, 0, QN_MAX(gen->min_len, root->min_len),
                                     QN_MIN(gen->max_len, root->max_len));
    lengths.flags = self->run->flags;
    whole.wanted = is_whole ? qn_fresh_length(filler, self->record, &lengths, UINT64_MAX) : 0;
    self->last_fresh = whole.wanted + SLACK;
    self->last_fresh_node = self->record->nodes.len + NODES_PER_BYTE * (gen->max_len + SLACK);
    return whole;
}

const char *qn_derive(qn_derivation *derivation, const qn_node *proposed, uint32_t key) {
    const qn_language *language = derivation->gen->language;
    qn_running *run = derivation->run;
    deriver self = {.out = derivation,
                    .language = language,
                    .run = run,
                    .record = run->record,
                    .shapes = zeros(run, (language->parts.len + 1) * sizeof(uint32_t))};
    if (run->input->spelling == QN_WITH_PUMPS) {
        self.last_of = zeros(run, language->terms.len * sizeof *self.last_of);
    }
    derivation->text.len = derivation->pumps.len = 0;
    qn_case_bytes_room(run, &derivation->text, 0);
    derive(&self, (uint32_t)language->parts.len, key, proposed,
           begin_fresh(&self, proposed == NULL));
    const qn_case_bytes *text = &derivation->text;
    for (size_t at = 0; at < self.anchors.len; at += sizeof(anchor_use)) {
        anchor_use use;
        memcpy(&use, self.anchors.items + at, sizeof use);
        if (!qn_anchor_holds(use.anchor, text->items, text->len, use.at)) {
            return "an anchor or a \\b did not hold";
        }
    }
    return self.is_too_large ? "its derivation is too deep or too large"
           : text->len < derivation->gen->min_len || text->len > derivation->gen->max_len
               ? "its length was out of bounds"
               : NULL;
}
