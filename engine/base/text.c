#include "base/text.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

static locale_t plain_locale;

static void create_plain_locale(void) {
    plain_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Switches this thread to C's numbers and UTF-8, and returns the locale to switch back to. */
static locale_t use_plain_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_plain_locale);
    return uselocale(plain_locale);
}

void qn_texts_add(qn_texts *texts, const char *string) {
    *QN_PUSH(texts) = (qn_text){0};
    qn_text_add(QN_LAST(texts), string);
}

void qn_texts_release(qn_texts *texts) {
    for (size_t i = 0; i < texts->len; i++) {
        QN_RELEASE(&texts->items[i]);
    }
    QN_RELEASE(texts);
}

const char *qn_text_string(const qn_text *text) {
    return text->len > 0 ? text->items : "";
}

void qn_text_add(qn_text *text, const char *string) {
    qn_text_add_bytes(text, string, strlen(string));
}

void qn_text_add_bytes(qn_text *text, const void *bytes, size_t len) {
    QN_EXTEND(text, bytes, len);
    text->items[text->len] = '\0';
}

void qn_text_format(qn_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(text, format, arguments);
    va_end(arguments);
}

void qn_text_vformat(qn_text *text, const char *format, va_list arguments) {
    const locale_t host = use_plain_locale();
    va_list again;
    va_copy(again, arguments);
    const int len = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (len > 0) {
        QN_RESERVE(text, text->len + (size_t)len);
        (void)vsnprintf(text->items + text->len, (size_t)len + 1, format, arguments);
        text->len += (size_t)len;
    }
    uselocale(host);
}

void qn_text_truncate(qn_text *text, size_t len) {
    if (len < text->len) {
        text->len = len;
        text->items[len] = '\0';
    }
}

/* Unicode's direction controls count as printable, but reorder the line around them. */
static bool is_harmless(wchar_t character) {
    const bool reorders = (character >= 0x202A && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return iswprint((wint_t)character) && !reorders;
}

static void add_escape(qn_text *text, unsigned char byte, bool digit_follows, bool in_quotes) {
    static const char named[] = "\n\r\t\"\\";
    static const char digits[] = "0123456789abcdef";
    const char *found = byte != '\0' ? strchr(named, byte) : NULL;
    if (found != NULL) {
        qn_text_add_bytes(text, (const char[]){'\\', "nrt\"\\"[found - named]}, 2);
    } else if (digit_follows && !in_quotes) {
        qn_text_format(text, "\\%03o", byte);
    } else {
        qn_text_add_bytes(text, (const char[]){'\\', 'x', digits[byte / 16], digits[byte % 16]}, 4);
        qn_text_add(text, digit_follows ? "\"\"" : "");
    }
}

/* In C, a hexadecimal escape swallows the digits after it. So a literal ends there and another
 * begins; outside quotes, the escape is octal. */
static void add_escaped(qn_text *text, const char *bytes, size_t len, bool in_quotes) {
    const locale_t host = use_plain_locale();
    for (size_t at = 0; at < len;) {
        mbstate_t state = {0};
        wchar_t character = 0;
        const size_t width = mbrtowc(&character, bytes + at, len - at, &state);
        const bool is_syntax = in_quotes && (character == '"' || character == '\\');
        if (width <= len - at && is_harmless(character) && !is_syntax) {
            qn_text_add_bytes(text, bytes + at, width);
            at += width;
        } else {
            const bool digit_follows = at + 1 < len && isxdigit((unsigned char)bytes[at + 1]);
            add_escape(text, (unsigned char)bytes[at++], digit_follows, in_quotes);
        }
    }
    uselocale(host);
}

bool qn_is_plain_text(const char *bytes, size_t len) {
    const locale_t host = use_plain_locale();
    bool is_plain = true;
    for (size_t at = 0, width = 0; at < len && is_plain; at += width) {
        mbstate_t state = {0};
        wchar_t character = 0;
        width = mbrtowc(&character, bytes + at, len - at, &state);
        is_plain = width <= len - at && (is_harmless(character) || character == '\n' ||
                                         character == '\r' || character == '\t');
    }
    uselocale(host);
    return is_plain;
}

void qn_text_add_printable(qn_text *text, const char *string) {
    add_escaped(text, string, strlen(string), false);
}

void qn_text_add_quoted(qn_text *text, const char *bytes, size_t len) {
    qn_text_add(text, "\"");
    add_escaped(text, bytes, len, true);
    qn_text_add(text, "\"");
}

void qn_text_add_lines(qn_text *text, const char *string, const char *indent) {
    for (const char *at = string; *at != '\0';) {
        qn_text_add(text, at == string || at[-1] == '\n' ? indent : "");
        const size_t len = strcspn(at, "\t\n");
        add_escaped(text, at, len, false);
        qn_text_add(text, at[len] != '\t' ? "\n" : at[len + 1] != '\0' ? "\t" : "\t\n");
        at += len + (at[len] != '\0');
    }
}

void qn_text_add_line(qn_text *text, const char *format, ...) {
    qn_text line = {0};
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&line, format, arguments);
    va_end(arguments);
    qn_text_add_printable(text, qn_text_string(&line));
    qn_text_add(text, "\n");
    QN_RELEASE(&line);
}

void qn_text_add_shell_word(qn_text *text, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-+.,/:@%";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        qn_text_add(text, word);
        return;
    }
    qn_text printable = {0};
    qn_text_add_printable(&printable, word);
    /* What a terminal must not be sent takes the quotes in which escapes work. */
    const bool has_escapes = printable.len != strlen(word);
    QN_RELEASE(&printable);
    qn_text_add(text, has_escapes ? "$'" : "'");
    for (const unsigned char *at = (const unsigned char *)word; *at != '\0'; at++) {
        if (has_escapes && (*at < ' ' || *at > '~' || *at == '\'' || *at == '\\')) {
            qn_text_format(text, "\\%03o", *at);
        } else {
            qn_text_format(text, *at == '\'' ? "'\\%c'" : "%c", *at);
        }
    }
    qn_text_add(text, "'");
}

size_t qn_fitting_len(const char *string, size_t most) {
    size_t len = strnlen(string, most);
    while (len > 0 && qn_continues_character(string[len])) {
        len--;
    }
    return len;
}

void qn_text_add_count(qn_text *text, uint64_t count, const char *noun) {
    qn_text_format(text, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

qn_numeral qn_real_numeral(double value) {
    const locale_t host = use_plain_locale();
    qn_numeral numeral;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(numeral.text, sizeof numeral.text, "%.*g", digits, value);
        if (strtod(numeral.text, NULL) == value) {
            break;
        }
    }
    uselocale(host);
    return numeral;
}

qn_decimal qn_decimal_of(double value, bool is_single) {
    qn_decimal decimal = {0};
    double read = 0;
    do {
        qn_numeral numeral;
        (void)snprintf(numeral.text, sizeof numeral.text, "%.*e", decimal.digit_count++, value);
        const char *at = numeral.text;
        for (decimal.digits = 0; *at != 'e'; at++) {
            if (isdigit((unsigned char)*at)) {
                decimal.digits = 10 * decimal.digits + (uint64_t)(*at - '0');
            }
        }
        decimal.exponent = (int)strtol(at + 1, NULL, 10) - decimal.digit_count + 1;
        read = is_single ? (float)qn_decimal_value(decimal) : qn_decimal_value(decimal);
    } while (read != fabs(value) && decimal.digit_count < DBL_DECIMAL_DIG);
    return decimal;
}

double qn_decimal_value(qn_decimal decimal) {
    char text[48];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
    return strtod(text, NULL);
}

bool qn_parse_real(const char *string, double *value) {
    const locale_t host = use_plain_locale();
    char *end = NULL;
    *value = strtod(string, &end);
    uselocale(host);
    return end != string && *end == '\0';
}
