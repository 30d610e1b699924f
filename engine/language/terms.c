#include "language/language.h"

void qn_text_add_source_place(qn_text *to, const qn_language_source *source, size_t at) {
    const char *text = source->text;
    const bool has_lines = source->notation == QN_ABNF;
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < at && text[i] != '\0'; i++) {
        const bool ends_line =
            has_lines && (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'));
        line += ends_line;
        column = ends_line ? 1 : column + !qn_continues_character(text[i]);
    }
    if (has_lines) {
        qn_text_format(to, "line %zu, ", line);
    }
    qn_text_format(to, "column %zu", column);
}

uint32_t qn_refuse_source(qn_language *language, size_t at, const char *format, ...) {
    if (language->error.len > 0) {
        return 0;
    }
    qn_text_add_source_place(&language->error, language->source, at);
    qn_text_add(&language->error, ": ");
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&language->error, format, arguments);
    va_end(arguments);
    return 0;
}

uint32_t qn_add_term(qn_language *language, qn_term term, const uint32_t *parts) {
    if (language->terms.len >= QN_MOST_TERMS) {
        return qn_refuse_source(language, term.at,
                                "it is past the limit of %d characters, groups and other parts",
                                QN_MOST_TERMS);
    }
    if (parts != NULL) {
        term.first = (uint32_t)language->parts.len;
        QN_EXTEND(&language->parts, parts, term.count);
    }
    *QN_PUSH(&language->terms) = term;
    return (uint32_t)language->terms.len - 1;
}

uint32_t qn_add_compound(qn_language *language, qn_term_kind kind, size_t at, const uint32_t *parts,
                         size_t count) {
    return count == 1 ? parts[0]
                      : qn_add_term(language,
                                    (qn_term){kind, (uint32_t)at, .count = (uint32_t)count}, parts);
}

uint32_t qn_add_repeat(qn_language *language, size_t at, uint32_t part, uint32_t least,
                       uint32_t most) {
    if (least > QN_MOST_COUNT || (most > QN_MOST_COUNT && most != QN_ENDLESS)) {
        return qn_refuse_source(language, at, "a count is past the limit of %d", QN_MOST_COUNT);
    }
    if (least > most) {
        return qn_refuse_source(language, at, "the least count, %u, is above the greatest, %u",
                                least, most);
    }
    return most == 0 ? qn_add_compound(language, QN_TERM_SEQUENCE, at, NULL, 0)
                     : qn_add_term(language,
                                   (qn_term){QN_TERM_REPEAT, (uint32_t)at, .count = 1,
                                             .least = least, .most = most},
                                   &part);
}

uint32_t qn_add_set(qn_language *language, size_t at, qn_codes *codes) {
    qn_codes_tidy(codes);
    const qn_term set = {QN_TERM_SET, (uint32_t)at, (uint32_t)language->codes.len,
                         .count = (uint32_t)codes->len};
    QN_EXTEND(&language->codes, codes->items, codes->len);
    QN_RELEASE(codes);
    return qn_add_term(language, set, NULL);
}

uint32_t qn_add_character(qn_language *language, size_t at, uint32_t code, bool ignores_case) {
    qn_codes codes = {0};
    *QN_PUSH(&codes) = (qn_code_span){code, code};
    if (ignores_case) {
        qn_codes_add_other_case(&codes);
    }
    return qn_add_set(language, at, &codes);
}

uint32_t qn_take_code(qn_language *language, size_t *at) {
    const char *text = language->source->text + *at;
    uint32_t code = 0;
    const uint32_t len = qn_read_code(QN_AS_UTF8, (const uint8_t *)text, strnlen(text, 4), &code);
    if (len == 0) {
        qn_refuse_source(language, *at, *text == '\0' ? "it ends too soon" : "this is no UTF-8");
    }
    *at += len;
    return code;
}
