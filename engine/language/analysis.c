/* Checks the terms that the root uses, puts them in the form that generating wants, and measures
 * them.
 */
#include "language/language.h"

enum {
    MOST_DEPTH = 2000,
    /* A choice that several others share is copied into them only if it is small. */
    MOST_INLINED_CHOICES = 1000
};

typedef enum mark {
    UNSEEN,
    OPEN,
    DONE
} mark;

typedef struct walk {
    qn_language *language;
    uint8_t *marks;
    const qn_rule *rule; /* that is being looked at */
} walk;

static bool has_parts(const qn_term *term) {
    return term->kind != QN_TERM_SET;
}

static void check(walk *self, qn_term *term) {
    qn_language *language = self->language;
    if (term->kind == QN_TERM_RULE) {
        const qn_rule *rule = self->rule = &language->rules.items[term->which];
        if (rule->body == 0) {
            qn_refuse_source(language, term->at, "the rule %s is not defined", rule->name.items);
        }
        term->first = (uint32_t)language->parts.len;
        term->count = 1;
        *QN_PUSH(&language->parts) = rule->body;
    } else if (term->kind == QN_TERM_PROSE) {
        qn_refuse_source(language, term->at,
                         "the rule %s is in prose; write it out, or replace it by a generator",
                         self->rule->name.items);
    } else if (term->kind == QN_TERM_SET && language->encoding == QN_AS_OCTETS && term->count > 0 &&
               language->codes.items[term->first + term->count - 1].last > UINT8_MAX) {
        qn_refuse_source(language, term->at, "a value past %%xFF is no byte");
    }
}

static void visit(walk *self, uint32_t index, int depth) {
    qn_language *language = self->language;
    qn_term *term = &language->terms.items[index];
    term->is_head |= self->marks[index] == OPEN;
    if (self->marks[index] != UNSEEN || language->error.len > 0) {
        return;
    }
    if (depth > MOST_DEPTH) {
        qn_refuse_source(language, term->at, "rules and brackets nest past the limit of %d",
                         MOST_DEPTH);
        return;
    }
    self->marks[index] = OPEN;
    const qn_rule *outer = self->rule;
    check(self, term);
    for (uint32_t i = 0; has_parts(term) && i < term->count; i++) {
        visit(self, language->parts.items[term->first + i], depth + 1);
    }
    self->rule = outer;
    self->marks[index] = DONE;
    *QN_PUSH(&language->order) = index;
}

static void put_in_order(qn_language *language) {
    for (size_t i = 0; i < language->terms.len; i++) {
        language->terms.items[i].is_head = false;
    }
    language->order.len = 0;
    walk self = {language, qn_allocated(calloc(language->terms.len, 1)), NULL};
    visit(&self, language->root, 0);
    free(self.marks);
}

static bool is_shorter(const qn_term *a, const qn_term *b) {
    return a->min_len != b->min_len ? a->min_len < b->min_len : a->height < b->height;
}

/* A length that is only huge stays short of QN_ENDLESS. */
static qn_term shortest_of(const qn_language *language, const qn_term *term) {
    const bool is_choice = term->kind == QN_TERM_CHOICE;
    const uint64_t times = term->kind == QN_TERM_REPEAT ? term->least : 1;
    qn_term least = {.min_len = is_choice ? QN_ENDLESS : 0};
    for (uint32_t i = 0; i < term->count && times > 0; i++) {
        const qn_term *part = qn_part_at(language, term, i);
        if (is_choice) {
            least = is_shorter(part, &least) ? *part : least;
        } else if (part->min_len == QN_ENDLESS) {
            return *part;
        } else {
            least.min_len =
                QN_MIN(qn_add_lengths(least.min_len, times * part->min_len), QN_ENDLESS - 1U);
            least.height = QN_MAX(least.height, part->height);
        }
    }
    least.height++;
    return least;
}

/* Sets have their lengths already. */
static void find_shortest(qn_language *language) {
    const uint32_t *end = QN_END(&language->order);
    for (const uint32_t *index = language->order.items; index < end; index++) {
        qn_term *term = &language->terms.items[*index];
        term->min_len = has_parts(term) ? QN_ENDLESS : term->min_len;
        term->height = 0;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const uint32_t *index = language->order.items; index < end; index++) {
            qn_term *term = &language->terms.items[*index];
            const qn_term least = has_parts(term) ? shortest_of(language, term) : *term;
            if (is_shorter(&least, term)) {
                term->min_len = least.min_len;
                term->height = least.height;
                has_changed = true;
            }
        }
    }
}

/* In the order of the terms, the first such rule is one that recurs, and not one that only uses it.
 */
static void refuse_endless_rules(qn_language *language) {
    for (size_t i = 0; i < language->order.len; i++) {
        const qn_term *term = &language->terms.items[language->order.items[i]];
        if (term->kind == QN_TERM_RULE && term->min_len == QN_ENDLESS) {
            const qn_rule *rule = &language->rules.items[term->which];
            qn_refuse_source(language, rule->at,
                             "the rule %s can never end: each of its alternatives leads back to "
                             "it, or to another such rule",
                             rule->name.items);
        }
    }
}

static uint32_t past_rules(const qn_language *language, uint32_t index) {
    while (language->terms.items[index].kind == QN_TERM_RULE) {
        index = language->parts.items[language->terms.items[index].first];
    }
    return index;
}

/* Takes in the parts of the choices in it, and makes all its single characters one set. */
static void flatten_choice(qn_language *language, uint32_t index) {
    QN_VEC(uint32_t) parts = {0};
    qn_codes codes = {0};
    const qn_term choice = language->terms.items[index];
    for (uint32_t i = 0; i < choice.count; i++) {
        const qn_term *part = qn_part_at(language, &choice, i);
        const bool is_inlined =
            part->kind == QN_TERM_CHOICE && !part->is_head && part->count <= MOST_INLINED_CHOICES;
        for (uint32_t slot = is_inlined ? part->first : choice.first + i,
                      end = slot + (is_inlined ? part->count : 1);
             slot < end; slot++) {
            const qn_term *inner = &language->terms.items[language->parts.items[slot]];
            if (inner->kind == QN_TERM_SET) {
                QN_EXTEND(&codes, language->codes.items + inner->first, inner->count);
            } else {
                *QN_PUSH(&parts) = language->parts.items[slot];
            }
        }
    }
    const uint32_t set =
        codes.len > 0 || parts.len == 0 ? qn_add_set(language, choice.at, &codes) : 0;
    QN_EXTEND(&parts, &set, set != 0);
    if (set != 0 && parts.len == 1) {
        language->terms.items[index] = language->terms.items[set];
    } else {
        language->terms.items[index].first = (uint32_t)language->parts.len;
        language->terms.items[index].count = (uint32_t)parts.len;
        QN_EXTEND(&language->parts, parts.items, parts.len);
    }
    if (language->parts.len + language->codes.len > 10 * QN_MOST_TERMS) {
        qn_refuse_source(language, choice.at, "its alternatives come to more than a million");
    }
    QN_RELEASE(&parts);
    QN_RELEASE(&codes);
}

static void simplify(qn_language *language) {
    for (size_t i = 0; i < language->parts.len; i++) {
        const qn_term *term = &language->terms.items[language->parts.items[i]];
        if (term->kind == QN_TERM_RULE && term->count == 1) {
            language->parts.items[i] = past_rules(language, language->parts.items[i]);
        }
    }
    language->root = past_rules(language, language->root);
    put_in_order(language);
    for (size_t i = 0; i < language->order.len && language->error.len == 0; i++) {
        if (language->terms.items[language->order.items[i]].kind == QN_TERM_CHOICE) {
            flatten_choice(language, language->order.items[i]);
        }
    }
    put_in_order(language);
}

static int compare_parts(const void *a, const void *b, void *context) {
    const qn_term *terms = context;
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    const int order =
        is_shorter(&terms[second], &terms[first]) - is_shorter(&terms[first], &terms[second]);
    return order != 0 ? order : (first > second) - (first < second);
}

/* It drops what has no text, such as a zero in a C string. */
static void put_shortest_first(qn_language *language, qn_term *term) {
    if (term->kind == QN_TERM_CHOICE) {
        qsort_r(language->parts.items + term->first, term->count, sizeof(uint32_t), compare_parts,
                language->terms.items);
        while (term->count > 1 &&
               qn_part_at(language, term, term->count - 1)->min_len == QN_ENDLESS) {
            term->count--;
        }
    } else if (term->kind == QN_TERM_REPEAT &&
               qn_part_at(language, term, 0)->min_len == QN_ENDLESS) {
        term->kind = QN_TERM_SEQUENCE;
        term->count = 0;
    }
}

/* A part that has not been measured yet is a head. */
static void measure(qn_language *language, qn_term *term) {
    term->is_fixed = term->kind == QN_TERM_SET
                         ? term->size == 1
                         : term->kind == QN_TERM_SEQUENCE || term->kind == QN_TERM_ANCHOR;
    term->is_deep = term->is_head;
    if (term->kind == QN_TERM_SET) {
        return;
    }
    term->max_len = term->is_head || term->kind == QN_TERM_REPLACED ? QN_ENDLESS : 0;
    for (uint32_t i = 0; i < term->count; i++) {
        const qn_term *part = qn_part_at(language, term, i);
        const uint64_t most = part->is_head ? QN_ENDLESS : part->max_len;
        term->is_fixed &= part->is_fixed && !part->is_head;
        term->is_deep |= part->is_deep || part->is_head;
        term->max_len =
            term->kind == QN_TERM_CHOICE
                ? (uint32_t)QN_MAX(term->max_len, most)
                : qn_add_lengths(term->max_len,
                                 most * (term->kind == QN_TERM_REPEAT ? term->most : 1));
    }
}

static void for_each_term(qn_language *language,
                          void (*change)(qn_language *language, qn_term *term)) {
    for (size_t i = 0; i < language->order.len && language->error.len == 0; i++) {
        change(language, &language->terms.items[language->order.items[i]]);
    }
}

static void finish_if_set(qn_language *language, qn_term *term) {
    if (term->kind == QN_TERM_SET) {
        qn_finish_set(language, term);
    }
}

void qn_analyze(qn_language *language) {
    put_in_order(language);
    if (language->error.len == 0) {
        find_shortest(language);
        refuse_endless_rules(language);
    }
    if (language->error.len > 0) {
        return;
    }
    const uint32_t at = language->terms.items[language->root].at;
    qn_text_add_source_place(&language->root_place, language->source, at);
    simplify(language);
    for_each_term(language, finish_if_set);
    if (language->error.len == 0) {
        find_shortest(language);
    }
    if (language->terms.items[language->root].min_len == QN_ENDLESS) {
        qn_refuse_source(language, at,
                         "each of its texts needs a character that cannot be written, such as a "
                         "zero in a C string");
    }
    for_each_term(language, put_shortest_first);
    put_in_order(language);
    for_each_term(language, measure);
}
