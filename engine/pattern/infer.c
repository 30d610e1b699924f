/* From one input to the pattern that it seems to be a member of. */
#include "pattern/pattern.h"

#include "choice/column.h"

enum {
    LONGEST_PERIOD = 64,
    LEAST_TURNS = 3,
    NEAR_RUNS = 48,
    /* A run with under this share of the most turns is taken to be fixed. */
    MINOR_RUN = 8,
    /* A run ends the look for a longer one once it has this many tokens. */
    LONG_RUN = 1024
};

/* Equal items in a row, or the digits of a number. */
typedef struct token {
    uint64_t kind; /* equal for two that can be the same part of a unit */
    uint64_t value;
    uint32_t first; /* of its items */
    uint32_t count;
} token;

typedef struct run {
    size_t first;
    size_t period; /* 0 if the one token is the run, and its items are the turns */
    size_t turns;
} run;

typedef struct inference {
    const qn_space *space;
    const qn_drawn_sequence *sequence;
    qn_tree items; /* of the sequence in hand, one after another */
    QN_VEC(uint32_t) starts;
    QN_VEC(token) tokens;
    QN_VEC(run) runs;
    size_t most_turns;
    size_t n; /* of the member that is most like the case */
    qn_tree *to;
} inference;

enum {
    NUMBER = 1
};

static bool is_digit(const qn_drawn_sequence *sequence, int64_t symbol) {
    const qn_text *spelling = qn_spelling_of(&sequence->alphabet, symbol);
    return spelling != NULL && spelling->len == 1 && spelling->items[0] >= '0' &&
           spelling->items[0] <= '9';
}

static uint64_t hash_of(const qn_tree *tree, uint32_t item) {
    uint64_t hash = 0;
    for (uint32_t node = item; node < qn_span_end(tree, item); node++) {
        hash = qn_hash_mix(hash, (uint64_t)tree->nodes.items[node].value.integer);
    }
    return hash;
}

static void tokenize(inference *self) {
    enum {
        LONGEST_NUMBER = 10
    };
    self->tokens.len = 0;
    uint32_t equal_from = 0;
    uint32_t equal_to = 0;
    for (uint32_t i = 0; i < self->starts.len; i++) {
        const uint64_t hash = hash_of(&self->items, self->starts.items[i]);
        if (i == equal_to) {
            equal_from = i;
            while (equal_to < self->starts.len &&
                   hash_of(&self->items, self->starts.items[equal_to]) == hash) {
                equal_to++;
            }
        }
        token *last = self->tokens.len > 0 ? QN_LAST(&self->tokens) : NULL;
        /* One digit that comes more often than a number has digits is a run like any other. */
        const bool is_number =
            equal_to - equal_from <= LONGEST_NUMBER &&
            is_digit(self->sequence, self->items.nodes.items[self->starts.items[i]].value.integer);
        const uint64_t kind = is_number ? NUMBER : hash;
        if (last != NULL && last->kind == kind && (!is_number || last->count < LONGEST_NUMBER)) {
            last->value = qn_hash_mix(last->value, hash);
            last->count++;
        } else {
            *QN_PUSH(&self->tokens) = (token){kind, hash, i, 1};
        }
    }
}

static run run_at(const inference *self, size_t first) {
    const token *tokens = self->tokens.items;
    run best = {first, 0, tokens[first].kind != NUMBER ? tokens[first].count : 1};
    size_t covered = 1;
    for (size_t period = 1; period <= LONGEST_PERIOD && covered < LONG_RUN; period++) {
        size_t end = first + period;
        while (end < self->tokens.len && tokens[end].kind == tokens[end - period].kind) {
            end++;
        }
        const size_t turns = (end - first) / period;
        if (turns >= LEAST_TURNS && turns * period > covered) {
            best = (run){first, period, turns};
            covered = turns * period;
        }
    }
    return best;
}

static void add_items(inference *self, const token *part, uint32_t count, qn_mark *mark) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = self->starts.items[part->first + i];
        const uint32_t top = qn_tree_len(self->to);
        qn_unpack(&self->to->nodes, self->to, &self->items, item, qn_span_end(&self->items, item));
        qn_set_mark(self->to, top, *mark);
        mark->starts_unit = false;
    }
}

/* The equal items that stand before or after a run are in its first or last token. */
static void add_surplus(inference *self, const token *outer, const token *inner,
                        const token *next) {
    if (outer->count > inner->count && inner->count == next->count && outer->kind != NUMBER) {
        add_items(self, outer, QN_MIN(outer->count - inner->count, LONGEST_PERIOD), &(qn_mark){0});
    }
}

static uint64_t number_of(const inference *self, const token *digits) {
    int64_t symbols[QN_MOST_NUMBER_SYMBOLS];
    for (uint32_t i = 0; i < digits->count; i++) {
        symbols[i] = self->items.nodes.items[self->starts.items[digits->first + i]].value.integer;
    }
    return qn_read_number(&self->sequence->alphabet, symbols, digits->count, QN_DECIMAL).value;
}

/* If a number rises evenly over a run, and is not just the turn, this adds it as it is. */
static bool add_number(inference *self, const run *unit, const token *last, qn_mark *mark) {
    const token *first = last - (unit->turns - 1) * unit->period;
    const uint64_t start = number_of(self, first);
    const uint64_t step = number_of(self, last) - number_of(self, last - unit->period);
    if (!qn_can_spell(self->sequence, QN_DECIMAL) || step == 0 || step > QN_MOST_STEP ||
        (start == 0 && step == 1) || start + step * (unit->turns - 1) != number_of(self, last)) {
        return false;
    }
    qn_mark own = {mark->times, mark->starts_unit, QN_NUMBER, .step = (int32_t)step};
    add_items(self, first, 1, &own);
    *mark = (qn_mark){.times = mark->times};
    add_items(self, &(token){.first = first->first + 1}, first->count - 1, mark);
    return true;
}

/* Each token is judged by how it differs in the last two turns. */
static void add_unit(inference *self, const run *unit, qn_mark mark) {
    const token *last = &self->tokens.items[unit->first + (unit->turns - 1) * unit->period];
    const token *first = &self->tokens.items[unit->first];
    add_surplus(self, first, first + unit->period, first + 2 * unit->period);
    for (size_t i = 0; i < unit->period; i++) {
        const token *earlier = last + i - unit->period;
        if (last[i].kind == NUMBER && add_number(self, unit, last + i, &mark)) {
            continue;
        }
        mark.variation =
            last[i].kind == NUMBER && last[i].value != earlier->value ? QN_COUNTING
            : last[i].count > earlier->count && earlier->count > (earlier - unit->period)->count
                ? QN_LENGTHENING
                : QN_SAME;
        add_items(self, earlier,
                  mark.variation == QN_SAME       ? earlier->count
                  : mark.variation == QN_COUNTING ? 1
                                                  : last[i].count - earlier->count,
                  &mark);
    }
    add_surplus(self, last + unit->period - 1, last - 1, last - 1 - unit->period);
}

static bool is_major(const inference *self, const run *each) {
    return each->turns >= LEAST_TURNS && each->turns * MINOR_RUN >= self->most_turns;
}

/* Whether a fixed part may be what leads into a unit or out of it, or ends the input. */
static bool is_near_a_unit(const inference *self, size_t nth) {
    bool is = nth + NEAR_RUNS >= self->runs.len;
    for (size_t i = nth - QN_MIN(nth, (size_t)NEAR_RUNS);
         i < QN_MIN(nth + NEAR_RUNS, self->runs.len); i++) {
        is |= is_major(self, &self->runs.items[i]);
    }
    return is;
}

/* Other fixed items are left out once the pattern is a third full, so that there is room for those.
 */
static void add_runs(inference *self) {
    const uint32_t start = qn_tree_len(self->to);
    size_t least_turns = self->most_turns;
    for (const run *each = self->runs.items; each < QN_END(&self->runs); each++) {
        least_turns = is_major(self, each) ? QN_MIN(least_turns, each->turns) : least_turns;
    }
    self->n = QN_MAX(self->n, least_turns);
    for (const run *each = self->runs.items; each < QN_END(&self->runs); each++) {
        const token *first = &self->tokens.items[each->first];
        qn_mark mark = {.starts_unit = true};
        if (is_major(self, each)) {
            mark.times =
                (uint32_t)QN_MIN((each->turns + least_turns / 2) / least_turns, QN_MOST_TIMES);
            each->period > 0 ? add_unit(self, each, mark) : add_items(self, first, 1, &mark);
            continue;
        }
        const bool is_near = is_near_a_unit(self, (size_t)(each - self->runs.items));
        for (size_t i = 0;
             i < QN_MAX(each->period * each->turns, 1) &&
             qn_tree_len(self->to) - start < QN_MOST_PATTERN_ITEMS / (is_near ? 1 : 3);
             i++) {
            add_items(self, first + i, QN_MIN(first[i].count, LONGEST_PERIOD), &mark);
        }
    }
}

/* A recursion is followed down its largest subtrees. */
static void load_levels(inference *self, const qn_tree *record, uint32_t level) {
    for (uint32_t slot = level; slot != 0; level = slot) {
        slot = 0;
        for (uint32_t at = level + 1; at < qn_span_end(record, level); at++) {
            const qn_shape *shape = qn_shape_at(record, at);
            if ((shape->flags & QN_SHAPE_RECURSIVE) != 0 &&
                shape->tag == self->sequence->shape.tag) {
                slot = slot == 0 || record->nodes.items[at].size > record->nodes.items[slot].size
                           ? at
                           : slot;
                at = qn_span_end(record, at) - 1;
            }
        }
        if (slot != 0) {
            qn_add_level(&self->items, record, level, slot);
        }
    }
}

static void find_runs(inference *self, const qn_tree *record, uint32_t node) {
    qn_tree *items = &self->items;
    qn_tree_clear(items);
    if (self->sequence->is_recursion) {
        load_levels(self, record, node);
    } else {
        qn_unpack(&items->nodes, items, record, node + 1, qn_span_end(record, node));
    }
    self->starts.len = self->runs.len = 0;
    for (uint32_t item = 0; item < qn_tree_len(items); item = qn_span_end(items, item)) {
        *QN_PUSH(&self->starts) = item;
    }
    tokenize(self);
    for (size_t first = 0; first < self->tokens.len;) {
        const run found = run_at(self, first);
        *QN_PUSH(&self->runs) = found;
        self->most_turns = QN_MAX(self->most_turns, found.turns);
        first += QN_MAX(found.period * found.turns, 1);
    }
}

static void infer_span(inference *self, const qn_tree *record, uint32_t node) {
    qn_tree *to = self->to;
    const qn_drawn_sequence *sequence = qn_sequence_at(self->space, record, node);
    if (sequence == NULL && qn_is_scalar(qn_shape_at(record, node))) {
        qn_unpack(&to->nodes, to, record, node, node + 1);
        return;
    }
    const uint32_t top = qn_tree_add(
        to, qn_tree_intern(to, sequence != NULL ? sequence->shape : *qn_shape_at(record, node)),
        record->nodes.items[node].value);
    if (sequence != NULL) {
        self->sequence = sequence;
        find_runs(self, record, node);
        add_runs(self);
    }
    for (uint32_t child = node + 1; sequence == NULL && child < qn_span_end(record, node);
         child = qn_span_end(record, child)) {
        infer_span(self, record, child);
    }
    qn_tree_close(to, top);
}

uint64_t qn_pattern_infer(const qn_space *space, const qn_tree *record, qn_tree *pattern) {
    qn_tree rough = {0};
    inference self = {.space = space, .to = &rough};
    if (record->nodes.len > 0) {
        infer_span(&self, record, 0);
    }
    const bool has_runs = self.most_turns >= LEAST_TURNS;
    if (has_runs) {
        qn_rng rng;
        qn_rng_seed(&rng, 0);
        qn_pattern_complete(space, NULL, &rough, &rng, pattern);
    }
    qn_tree_release(&rough);
    qn_tree_release(&self.items);
    QN_RELEASE(&self.starts);
    QN_RELEASE(&self.tokens);
    QN_RELEASE(&self.runs);
    return has_runs ? self.n : 0;
}

bool qn_pattern_of_bytes(const qn_space *space, const qn_text *bytes, qn_tree *pattern) {
    uint32_t list = 1;
    while (list < qn_tree_len(&space->frame) &&
           !(qn_is_patterned(&space->frame, list) &&
             qn_sequence_at(space, &space->frame, list)->is_text)) {
        list++;
    }
    if (list >= qn_tree_len(&space->frame)) {
        return false;
    }
    const qn_drawn_sequence *text = qn_sequence_at(space, &space->frame, list);
    qn_symbols symbols = {0};
    qn_nodes items = {0};
    qn_tree record = {0};
    qn_read_symbols(&text->alphabet, qn_text_string(bytes), bytes->len, &symbols);
    qn_tree_copy(&record, &space->frame);
    const uint32_t shape = qn_tree_intern(&record, text->item);
    for (size_t i = 0; i < symbols.len; i++) {
        *QN_PUSH(&items) = (qn_node){qn_integer(symbols.items[i]), 1, shape};
    }
    const bool has_pattern = qn_tree_splice(&record, list, list + 1, 0, items.items, items.len) &&
                             qn_pattern_infer(space, &record, pattern) > 0;
    qn_tree_release(&record);
    QN_RELEASE(&items);
    QN_RELEASE(&symbols);
    return has_pattern;
}
