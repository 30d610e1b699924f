#include "language/automaton.h"

enum {
    MOST_STATES = 500000,
    /* A larger term that is used twice is called. */
    MOST_COPIED_STATES = 300
};

typedef struct plan {
    uint32_t uses;
    uint32_t size; /* in states, where it is used */
    bool is_called;
    uint32_t entry;
    uint32_t exit;
} plan;

typedef struct builder {
    qn_language *language;
    plan *plans;            /* by term */
    QN_VEC(uint32_t) calls; /* pairs: a state, and the term that it calls */
} builder;

static uint32_t copies_in(const qn_term *term) {
    return term->kind != QN_TERM_REPEAT ? 1
           : term->most == QN_ENDLESS   ? term->least + 1
                                        : term->most;
}

static uint32_t part_count(const qn_term *term) {
    return term->kind != QN_TERM_SET ? term->count : 0;
}

/* Returns how many states there will be. */
static uint32_t make_plans(builder *self) {
    const qn_language *language = self->language;
    const uint32_t *end = QN_END(&language->order);
    for (const uint32_t *index = language->order.items; index < end; index++) {
        const qn_term *term = &language->terms.items[*index];
        for (uint32_t i = 0; i < part_count(term); i++) {
            self->plans[language->parts.items[term->first + i]].uses += QN_MIN(copies_in(term), 2U);
        }
    }
    uint32_t total = 0;
    for (const uint32_t *index = language->order.items; index < end; index++) {
        const qn_term *term = &language->terms.items[*index];
        plan *own = &self->plans[*index];
        uint32_t size = 1;
        for (uint32_t i = 0; i < part_count(term); i++) {
            const uint64_t part_size =
                QN_MAX(self->plans[language->parts.items[term->first + i]].size, 1U);
            size = qn_add_lengths(size,
                                  copies_in(term) * (part_size + (term->kind != QN_TERM_SEQUENCE)));
        }
        own->is_called = term->is_head || *index == language->root ||
                         (own->uses > 1 && size > MOST_COPIED_STATES);
        own->size = own->is_called ? 1 : size;
        total = qn_add_lengths(total, own->is_called ? size : 0);
    }
    return total;
}

static uint32_t add_state(builder *self, qn_state_kind kind, uint32_t next, uint32_t other) {
    *QN_PUSH(&self->language->states) = (qn_state){kind, next, other, {0}};
    return (uint32_t)self->language->states.len - 1;
}

static uint32_t build(builder *self, uint32_t index, uint32_t next);

static uint32_t use(builder *self, uint32_t index, uint32_t next) {
    if (!self->plans[index].is_called) {
        return build(self, index, next);
    }
    const uint32_t call[] = {add_state(self, QN_STATE_CALL, next, 0), index};
    QN_EXTEND(&self->calls, call, 2);
    return call[0];
}

/* At each fork, the first way is another turn. */
static uint32_t build_repeat(builder *self, const qn_term *term, uint32_t part, uint32_t end) {
    uint32_t next = end;
    if (term->most == QN_ENDLESS) {
        next = add_state(self, QN_STATE_FORK, 0, end);
        const uint32_t turn = use(self, part, next);
        self->language->states.items[next].next = turn;
    }
    for (uint32_t turn = term->least; turn < term->most && term->most != QN_ENDLESS; turn++) {
        next = add_state(self, QN_STATE_FORK, use(self, part, next), end);
    }
    for (uint32_t turn = 0; turn < term->least; turn++) {
        next = use(self, part, next);
    }
    return next;
}

/* Returns the state from which the term leads to `next`. */
static uint32_t build(builder *self, uint32_t index, uint32_t next) {
    const qn_term *term = &self->language->terms.items[index];
    const uint32_t *parts = part_count(term) > 0 ? self->language->parts.items + term->first : NULL;
    if (parts == NULL) {
        return term->kind == QN_TERM_SEQUENCE ? next : add_state(self, QN_STATE_TERM, next, index);
    }
    if (term->kind == QN_TERM_REPEAT) {
        return build_repeat(self, term, parts[0], next);
    }
    uint32_t entry = use(self, parts[term->count - 1], next);
    for (uint32_t i = term->count - 1; i-- > 0;) {
        entry = term->kind == QN_TERM_SEQUENCE
                    ? use(self, parts[i], entry)
                    : add_state(self, QN_STATE_FORK, use(self, parts[i], next), entry);
    }
    return entry;
}

static void allow(qn_state *state, uint32_t first, uint32_t last) {
    for (uint32_t byte = first; byte <= last; byte++) {
        state->ahead[byte / 64] |= UINT64_C(1) << byte % 64;
    }
}

static void allow_own_bytes(const qn_language *language, qn_state *state) {
    const qn_term *term = &language->terms.items[state->other];
    if (term->kind == QN_TERM_REPLACED) {
        allow(state, 0, QN_END_OF_TEXT);
    }
    for (uint32_t i = 0; term->kind == QN_TERM_SET && i < term->count; i++) {
        const qn_code_span span = language->codes.items[term->first + i];
        allow(state, QN_MIN(span.first, (uint32_t)QN_ASCII),
              span.last < QN_ASCII ? span.last : UINT8_MAX);
    }
}

static bool inherit(qn_state *state, const qn_state *from) {
    uint64_t news = 0;
    for (size_t i = 0; i < QN_COUNT(state->ahead); i++) {
        news |= from->ahead[i] & ~state->ahead[i];
        state->ahead[i] |= from->ahead[i];
    }
    return news != 0;
}

static bool look_ahead(const builder *self) {
    const qn_language *language = self->language;
    qn_state *states = language->states.items;
    bool has_news = false;
    for (qn_state *state = states; state < QN_END(&language->states); state++) {
        if (state->kind == QN_STATE_FORK || state->kind == QN_STATE_CALL) {
            has_news |= inherit(state, &states[state->other]);
        }
        if (state->kind == QN_STATE_FORK ||
            (state->kind == QN_STATE_TERM &&
             language->terms.items[state->other].kind == QN_TERM_ANCHOR)) {
            has_news |= inherit(state, &states[state->next]);
        }
    }
    for (size_t i = 0; i < self->calls.len; i += 2) {
        has_news |= inherit(&states[self->plans[self->calls.items[i + 1]].exit],
                            &states[states[self->calls.items[i]].next]);
    }
    return has_news;
}

static void build_all(builder *self) {
    qn_language *language = self->language;
    for (const uint32_t *index = language->order.items; index < QN_END(&language->order); index++) {
        plan *own = &self->plans[*index];
        if (own->is_called) {
            own->exit = add_state(self, QN_STATE_RETURN, 0, 0);
            own->entry = build(self, *index, own->exit);
        }
    }
    qn_state *states = language->states.items;
    for (size_t i = 0; i < self->calls.len; i += 2) {
        states[self->calls.items[i]].other = self->plans[self->calls.items[i + 1]].entry;
    }
    for (size_t i = 0; i < language->states.len; i++) {
        if (states[i].kind == QN_STATE_TERM) {
            allow_own_bytes(language, &states[i]);
        }
    }
    language->entry = self->plans[language->root].entry;
    allow(&states[self->plans[language->root].exit], QN_END_OF_TEXT, QN_END_OF_TEXT);
    while (look_ahead(self)) {
    }
}

void qn_make_automaton(qn_language *language) {
    if (language->error.len > 0) {
        return;
    }
    builder self = {.language = language,
                    .plans = qn_allocated(calloc(language->terms.len, sizeof(plan)))};
    if (make_plans(&self) > MOST_STATES) {
        qn_refuse_source(language, 0,
                         "with its counts written out, it is past the limit of %d parts",
                         MOST_STATES);
    } else {
        build_all(&self);
    }
    free(self.plans);
    QN_RELEASE(&self.calls);
}
