/* quench/language.h. */
#include <quench/language.h>

#include "gen/spelling.h"

#include <quench/case.h>

static const qn_gen_ops text_ops = {qn_draw_spelled, qn_print_text, qn_encode_spelled};
static const qn_gen_ops bytes_ops = {qn_draw_spelled, qn_print_byte_list, qn_encode_spelled};

static void free_language(void *language) {
    qn_language_free(language);
}

static const qn_language *language_of(const qn_language_source *source) {
    bool is_kept = false;
    qn_language *language = qn_language_of(source, &is_kept);
    if (!is_kept && qn_current != NULL) {
        qn_defer(free_language, language);
    }
    return language;
}

/* NULL if some text fits. */
static const char *check_bounds(const qn_language_gen *self) {
    const qn_language *language = self->language;
    const qn_term *root = &language->terms.items[language->root];
    size_t len = QN_MAX(self->min_len, root->min_len);
    while (len < QN_KNOWN_LENGTHS && !language->has_length[len]) {
        len++;
    }
    if (len <= QN_MIN(self->max_len, root->max_len)) {
        return NULL;
    }
    const bool is_long = self->max_len < root->min_len;
    const qn_gen *refusal =
        is_long || self->min_len > root->max_len
            ? qn_gen_invalid("%s: %s: no text has %zu to %zu bytes; the %s has %u", self->function,
                             language->root_place.items, self->min_len, self->max_len,
                             is_long ? "shortest" : "longest",
                             is_long ? root->min_len : root->max_len)
            : qn_gen_invalid(
                  "%s: %s: no text has %zu to %zu bytes, though some are shorter and some longer",
                  self->function, language->root_place.items, self->min_len, self->max_len);
    return refusal->mistake;
}

/* One with a mistake keeps its source, since a replaced rule may cure it. */
static const qn_gen *finish(qn_language_gen *self) {
    const qn_language *language = self->language = language_of(&self->source);
    const char *misfit = language->error.len == 0 ? check_bounds(self) : NULL;
    /* Bounds that follow the size may fit at a greater one. */
    const bool may_grow = qn_current != NULL && qn_current->outcome->has_read_size;
    self->too_short = may_grow ? misfit : NULL;
    self->gen.mistake =
        language->error.len > 0
            ? qn_gen_invalid("%s: %s", self->function, language->error.items)->mistake
        : may_grow ? NULL
                   : misfit;
    self->gen.shape.tag = qn_tag_mix(qn_tag_mix(QN_TAG_LANGUAGE, language->tag), language->root);
    self->gen.shape.flags = QN_SHAPE_SPELLED | (self->gen.opaque == NULL ? QN_SHAPE_TEXT : 0);
    return &self->gen;
}

const qn_gen *qn_gen_of_language(const char *function, qn_language_source source, size_t min_len,
                                 size_t max_len) {
    const qn_gen *refusal = qn_gen_refuse_lengths(min_len, max_len, function);
    if (refusal != NULL) {
        return refusal;
    }
    if (source.text == NULL ||
        strnlen(source.text, QN_MOST_SOURCE_BYTES + 1) > QN_MOST_SOURCE_BYTES) {
        return qn_gen_invalid("%s: the %s is %s", function,
                              source.notation == QN_REGEX ? "pattern" : "grammar",
                              source.text == NULL ? "NULL" : "past the limit of 1 MB");
    }
    const bool is_text = source.encoding == QN_AS_TEXT;
    const qn_gen *like = is_text ? qn_string(0, 0) : qn_bytes(0, 0);
    qn_language_gen *self = qn_gen_new(sizeof *self, is_text ? &text_ops : &bytes_ops, like->type,
                                       qn_span_shape(QN_NODE_GROUP, 0, min_len, max_len));
    *self = (qn_language_gen){self->gen, function, source, .min_len = min_len, .max_len = max_len};
    self->gen.item = like->item;
    self->source.text = qn_gen_copy_string(source.text);
    self->source.start = source.start != NULL ? qn_gen_copy_string(source.start) : NULL;
    return finish(self);
}

const qn_gen *qn_regex(const char *pattern, size_t min_len, size_t max_len) {
    return qn_gen_of_language(
        "qn_regex", (qn_language_source){QN_REGEX, QN_AS_TEXT, .text = pattern}, min_len, max_len);
}

const qn_gen *qn_grammar(const char *abnf, const char *start_rule, size_t min_len, size_t max_len) {
    return qn_gen_of_language("qn_grammar",
                              (qn_language_source){QN_ABNF, QN_AS_TEXT, abnf, .start = start_rule},
                              min_len, max_len);
}

const qn_gen *qn_grammar_bytes(const char *abnf, const char *start_rule, size_t min_len,
                               size_t max_len) {
    return qn_gen_of_language(
        "qn_grammar_bytes", (qn_language_source){QN_ABNF, QN_AS_OCTETS, abnf, .start = start_rule},
        min_len, max_len);
}

/* Returns NULL, with the reason in `*refusal`, unless the generator is a language's. */
static qn_language_gen *copy_of(const qn_gen *gen, const char *function, const qn_gen **refusal) {
    *refusal = qn_gen_refuse(gen, function);
    if (*refusal != NULL && *refusal != gen) {
        return NULL;
    }
    if (gen->ops != &text_ops && gen->ops != &bytes_ops) {
        *refusal =
            *refusal != NULL
                ? *refusal
                : qn_gen_invalid(
                      "%s: the generator must come straight from a regular expression or a grammar",
                      function);
        return NULL;
    }
    return memcpy(qn_gen_memory(sizeof(qn_language_gen)), gen, sizeof(qn_language_gen));
}

const qn_gen *qn_with_rule(const qn_gen *grammar, const char *rule, const qn_gen *text) {
    const qn_gen *refusal = NULL;
    qn_language_gen *self = copy_of(grammar, "qn_with_rule", &refusal);
    refusal = self != NULL ? qn_gen_refuse(text, "qn_with_rule") : refusal;
    if (refusal != NULL || self == NULL) {
        return refusal;
    }
    if (self->source.notation != QN_ABNF || rule == NULL ||
        !qn_type_fits(&QN_TYPE(char *), &text->type)) {
        return qn_gen_invalid(
            "qn_with_rule: it takes a grammar, the name of a rule, and a generator of char *");
    }
    const size_t count = self->source.replaced_count++;
    const char **names = qn_gen_memory((count + 1) * sizeof(const char *));
    const qn_gen **gens = qn_gen_memory((count + 1) * sizeof(const qn_gen *));
    for (size_t i = 0; i <= count; i++) {
        names[i] = i < count ? self->source.replaced[i] : qn_gen_copy_string(rule);
        gens[i] = i < count ? self->replacements[i] : text;
    }
    self->source.replaced = names;
    self->replacements = gens;
    self->gen.opaque = self->gen.opaque != NULL ? self->gen.opaque : text->opaque;
    return finish(self);
}

const qn_gen *qn_with_near_misses(const qn_gen *language) {
    const qn_gen *refusal = NULL;
    qn_language_gen *self = copy_of(language, "qn_with_near_misses", &refusal);
    if (self == NULL) {
        return refusal;
    }
    self->has_near_misses = true;
    return &self->gen;
}
