/* Earley's method on the automaton, with one byte of look-ahead. It follows all derivations at
 * once, so it takes any grammar, and is linear unless long stretches of the text are ambiguous. */
#include "language/parser.h"

#include "base/hash.h"
#include "language/automaton.h"

enum {
    NONE = 0,
    ITEMS_PER_BYTE = 100,
    LEAST_ITEMS = 1 << 20,
    MOST_ITEMS = 1 << 25,
    FIRST_SLOTS = 64,
    /* Each length of a replaced rule must be tried, so longer ones are only if no parse has none.
     */
    USUAL_REPLACED_BYTES = 256,
    /* In that second attempt, trying so many bytes is about the work of an item. */
    BYTES_PER_ITEM = 32
};

/* A state that some derivation is in, at one place in the text. */
typedef struct item {
    uint32_t state;
    uint32_t call;
    uint32_t previous; /* NONE at a call's entry */
    uint32_t how;      /* it came from there: the decision, or the item that returned */
    uint32_t link;     /* the next that is due at its place, or that waits for the same call */
} item;

typedef struct call {
    uint32_t at;
    uint32_t waiting;
    uint32_t empty_return; /* the item that returned at once, if any has */
} call;

typedef struct slot {
    uint64_t key;
    uint32_t stamp;
    uint32_t value;
} slot;

typedef struct parser {
    qn_parse *parse;
    const qn_state *states;
    QN_VEC(item) items;
    QN_VEC(call) calls;
    uint32_t *due; /* by place */
    uint32_t at;
    size_t most_replaced; /* bytes */
    bool could_replace_more;
    size_t spare_work; /* in items */

    /* What has been met at this place. A slot with an older stamp is free. */
    slot *slots;
    uint32_t slot_count;
    uint32_t used_slots;
} parser;

static slot *slot_for(const parser *self, uint64_t key) {
    uint32_t index = (uint32_t)(key * QN_GOLDEN >> 32) & (self->slot_count - 1);
    while (self->slots[index].stamp == self->at + 1 && self->slots[index].key != key) {
        index = (index + 1) & (self->slot_count - 1);
    }
    return &self->slots[index];
}

static void grow_slots(parser *self) {
    slot *old = self->slots;
    const uint32_t old_count = self->slot_count;
    self->slot_count = QN_MAX(4 * old_count, (uint32_t)FIRST_SLOTS);
    self->slots = qn_allocated(calloc(self->slot_count, sizeof *old));
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i].stamp == self->at + 1) {
            *slot_for(self, old[i].key) = old[i];
        }
    }
    free(old);
}

/* A value for a pair at this place, which starts as NONE. */
static uint32_t *met(parser *self, uint32_t state, uint32_t call_index) {
    if (2 * self->used_slots >= self->slot_count) {
        grow_slots(self);
    }
    const uint64_t key = (uint64_t)call_index << 32 | state;
    slot *own = slot_for(self, key);
    if (own->stamp != self->at + 1) {
        *own = (slot){key, self->at + 1, NONE};
        self->used_slots++;
    }
    return &own->value;
}

static void add(parser *self, uint32_t at, item added) {
    const qn_parse *parse = self->parse;
    if (qn_may_come(&self->states[added.state],
                    at < parse->len ? parse->text[at] : QN_END_OF_TEXT)) {
        added.link = self->due[at];
        self->due[at] = (uint32_t)self->items.len;
        *QN_PUSH(&self->items) = added;
    }
}

static void go_on(parser *self, uint32_t from, uint32_t at, uint32_t how) {
    const item own = self->items.items[from];
    self->parse->furthest = QN_MAX(self->parse->furthest, at);
    add(self, at, (item){self->states[own.state].next, own.call, from, how, NONE});
}

static void match_term(parser *self, uint32_t index, const qn_term *term) {
    const qn_parse *parse = self->parse;
    const uint8_t *rest = parse->text + self->at;
    const size_t left = parse->len - self->at;
    uint32_t code = 0;
    if (term->kind == QN_TERM_SET) {
        const uint32_t len = qn_read_code(parse->language->encoding, rest, left, &code);
        /* The look-ahead has decided for ASCII. */
        if (len > 0 && (code < QN_ASCII || qn_set_has(parse->language, term, code))) {
            go_on(self, index, self->at + len, 0);
        }
    } else if (term->kind == QN_TERM_ANCHOR) {
        if (qn_anchor_holds((qn_anchor)term->which, parse->text, parse->len, self->at)) {
            go_on(self, index, self->at, 0);
        }
    } else {
        const qn_state *next = &self->states[self->states[self->items.items[index].state].next];
        self->could_replace_more |= left > self->most_replaced;
        for (uint32_t len = 0; len <= QN_MIN(left, self->most_replaced) && self->spare_work > 0;
             len++) {
            if (!qn_may_come(next, len < left ? rest[len] : QN_END_OF_TEXT)) {
                continue;
            }
            self->spare_work -=
                len > USUAL_REPLACED_BYTES ? QN_MIN(len / BYTES_PER_ITEM, self->spare_work) : 0;
            if (parse->gives(parse, term->which, rest, len)) {
                go_on(self, index, self->at + len, len);
            }
        }
    }
}

/* All that call one entry at one place share the call. */
static uint32_t call_of(parser *self, uint32_t entry) {
    uint32_t *known = met(self, entry, NONE);
    if (*known == NONE) {
        *known = (uint32_t)self->calls.len;
        *QN_PUSH(&self->calls) = (call){.at = self->at};
        add(self, self->at, (item){.state = entry, .call = *known});
    }
    return *known;
}

static void step(parser *self, uint32_t index) {
    const item own = self->items.items[index];
    const qn_state *state = &self->states[own.state];
    if (state->kind == QN_STATE_TERM) {
        match_term(self, index, &self->parse->language->terms.items[state->other]);
    } else if (state->kind == QN_STATE_FORK) {
        add(self, self->at, (item){state->other, own.call, index, 1, NONE});
        go_on(self, index, self->at, 0);
    } else if (state->kind == QN_STATE_CALL) {
        const uint32_t called = call_of(self, state->other);
        self->items.items[index].link = self->calls.items[called].waiting;
        self->calls.items[called].waiting = index;
        if (self->calls.items[called].empty_return != NONE) {
            go_on(self, index, self->at, self->calls.items[called].empty_return);
        }
    } else {
        call *ended = &self->calls.items[own.call];
        ended->empty_return = ended->at == self->at ? index : ended->empty_return;
        for (uint32_t caller = ended->waiting; caller != NONE;
             caller = self->items.items[caller].link) {
            go_on(self, caller, self->at, index);
        }
    }
}

/* Returns the item that returns from the first call at the end of the text, or NONE. */
static uint32_t recognize(parser *self) {
    qn_parse *parse = self->parse;
    self->spare_work = QN_MIN(LEAST_ITEMS + ITEMS_PER_BYTE * parse->len, (size_t)MOST_ITEMS);
    const uint32_t first_call = call_of(self, parse->language->entry);
    for (; self->at <= parse->furthest && !parse->is_too_ambiguous;
         self->at++, self->used_slots = 0) {
        while (self->due[self->at] != NONE && !parse->is_too_ambiguous) {
            const uint32_t index = self->due[self->at];
            const item own = self->items.items[index];
            self->due[self->at] = own.link;
            if (self->at == parse->len && own.call == first_call &&
                self->states[own.state].kind == QN_STATE_RETURN) {
                return index;
            }
            if ((*met(self, own.state, own.call))++ == NONE) {
                step(self, index);
            }
            parse->is_too_ambiguous = self->items.len > self->spare_work;
        }
    }
    return NONE;
}

/* It goes from right to left. Empty calls are shared, so there can be far more steps than items. */
static bool find_decisions(const parser *self, uint32_t index) {
    qn_parse *parse = self->parse;
    QN_VEC(uint32_t) callers = {0};
    size_t steps = 0;
    for (; (self->items.items[index].previous != NONE || callers.len > 0) && steps < MOST_ITEMS;
         steps++) {
        const item *own = &self->items.items[index];
        const qn_state *before = &self->states[self->items.items[own->previous].state];
        if (own->previous == NONE) {
            index = callers.items[--callers.len];
        } else if (before->kind == QN_STATE_CALL) {
            *QN_PUSH(&callers) = own->previous;
            index = own->how;
        } else {
            QN_EXTEND(&parse->decisions, &own->how,
                      before->kind == QN_STATE_FORK ||
                          parse->language->terms.items[before->other].kind == QN_TERM_REPLACED);
            index = own->previous;
        }
    }
    for (size_t i = 0; i < parse->decisions.len / 2; i++) {
        QN_SWAP(&parse->decisions.items[i], &parse->decisions.items[parse->decisions.len - 1 - i]);
    }
    QN_RELEASE(&callers);
    parse->is_too_ambiguous = steps == MOST_ITEMS;
    return !parse->is_too_ambiguous;
}

/* Sets `*could_replace_more` if the limit kept it from trying something. */
static bool parse_within(qn_parse *parse, size_t most_replaced, bool *could_replace_more) {
    parser self = {.parse = parse,
                   .most_replaced = most_replaced,
                   .states = parse->language->states.items,
                   .due = qn_allocated(calloc(parse->len + 1, sizeof(uint32_t)))};
    QN_RESERVE(&self.items, 4 * parse->len);
    *QN_PUSH(&self.items) = (item){0};
    *QN_PUSH(&self.calls) = (call){0};
    const uint32_t last = recognize(&self);
    const bool is_parsed = last != NONE && find_decisions(&self, last);
    QN_RELEASE(&self.items);
    QN_RELEASE(&self.calls);
    free(self.due);
    free(self.slots);
    *could_replace_more = self.could_replace_more;
    return is_parsed;
}

bool qn_parse_text(qn_parse *parse) {
    bool could_replace_more = false;
    return parse_within(parse, USUAL_REPLACED_BYTES, &could_replace_more) ||
           (could_replace_more && !parse->is_too_ambiguous &&
            parse_within(parse, parse->len, &could_replace_more));
}
