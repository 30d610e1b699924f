/* Building strings, and numbers as text. Nothing here depends on the host's locale. */
#ifndef QN_BASE_TEXT_H
#define QN_BASE_TEXT_H

#include "base/memory.h"

#include <quench/base.h>

#include <stdarg.h>

/* Bytes, kept terminated by the functions below. All zeros is empty; QN_RELEASE frees it. */
typedef QN_VEC(char) qn_text;

typedef QN_VEC(qn_text) qn_texts;

void qn_texts_add(qn_texts *texts, const char *string);
void qn_texts_release(qn_texts *texts);

const char *qn_text_string(const qn_text *text);
void qn_text_add(qn_text *text, const char *string);
void qn_text_add_bytes(qn_text *text, const void *bytes, size_t len);
void qn_text_format(qn_text *text, const char *format, ...) QN_PRINTF_(2, 3);
void qn_text_vformat(qn_text *text, const char *format, va_list arguments) QN_PRINTF_(2, 0);
void qn_text_truncate(qn_text *text, size_t len);

/* Adds users' text so that it stays text on a terminal: control characters and bytes that are not
 * UTF-8 become C escapes. */
void qn_text_add_printable(qn_text *text, const char *string);
/* Whether there is nothing to escape but tabs and line breaks. */
bool qn_is_plain_text(const char *bytes, size_t len);
/* Adds it as a C string literal. */
void qn_text_add_quoted(qn_text *text, const char *bytes, size_t len);
/* Adds each line of a string as printable, which is indented and ended. Tabs stay. */
void qn_text_add_lines(qn_text *text, const char *string, const char *indent);
/* Formats one line, and adds it in that way, ended. */
void qn_text_add_line(qn_text *text, const char *format, ...) QN_PRINTF_(2, 3);
/* Adds one word of a command, quoted if a shell needs that. */
void qn_text_add_shell_word(qn_text *text, const char *word);

/* Whether a byte of UTF-8 is not the first of its character. */
static inline bool qn_continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* How many bytes of a string fit in `most`, with no character split. */
size_t qn_fitting_len(const char *string, size_t most);

/* Adds "1 step" or "2 steps". */
void qn_text_add_count(qn_text *text, uint64_t count, const char *noun);

typedef struct qn_numeral {
    char text[32];
} qn_numeral;

/* The fewest digits that read back as this number. */
qn_numeral qn_real_numeral(double value);

/* A finite number without its sign: `digits` times ten to the `exponent`. */
typedef struct qn_decimal {
    uint64_t digits;
    int digit_count;
    int exponent;
} qn_decimal;

/* The one with the fewest digits that reads back as this number, or as this float. */
qn_decimal qn_decimal_of(double value, bool is_single);
double qn_decimal_value(qn_decimal decimal);

/* Reads a whole string as strtod does in the C locale. */
bool qn_parse_real(const char *string, double *value);

#endif
