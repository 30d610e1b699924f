#include "pattern/code.h"

#include <inttypes.h>

enum {
    BYTES_PER_LINE = 60
};

const char *const qn_code_language_names[] = {"c", "python", NULL};

/* Each is a line with one %s, unless it says otherwise. */
typedef struct syntax {
    const char *head;
    const char *digits_helper; /* with the base and the digits */
    const char *binary_helper;
    const char *start; /* with its parameter */
    const char *parameter;
    const char *no_parameter;
    const char *bytes;  /* with a literal and its length */
    const char *repeat; /* the same, i times */
    const char *digits; /* of a number */
    const char *binary; /* with a number, its width, and whether the highest byte is first */
    const char *loop;   /* with its count */
    const char *loop_end;
    const char *end;
    const char *usual_n;
} syntax;

static const syntax syntaxes[] = {
    {"#include <stdlib.h>\n#include <string.h>\n\n"
     "typedef struct input {\n    unsigned char *bytes; /* the caller frees it */\n"
     "    size_t len, capacity;\n} input;\n\n"
     "static void add(input *to, const char *bytes, size_t len) {\n"
     "    if (to->len + len >= to->capacity) {\n"
     "        to->capacity = 2 * (to->len + len) + 1;\n"
     "        to->bytes = (unsigned char *)realloc(to->bytes, to->capacity);\n"
     "        if (to->bytes == NULL) abort();\n    }\n"
     "    memcpy(to->bytes + to->len, bytes, len);\n    to->len += len;\n"
     "    to->bytes[to->len] = 0;\n}\n\n",
     "static void add_digits(input *to, unsigned long long number) {\n"
     "    const char *const digits[] = {%2$s};\n"
     "    if (number >= %1$u) add_digits(to, number / %1$u);\n"
     "    add(to, digits[number %% %1$u], strlen(digits[number %% %1$u] + 1) + 1);\n}\n\n",
     "static void add_binary(input *to, unsigned long long number, int width, int highest_first) "
     "{\n"
     "    for (int at = 0; at < width; at++) {\n"
     "        const char byte = (char)(number >> 8 * (highest_first ? width - 1 - at : at));\n"
     "        add(to, &byte, 1);\n    }\n}\n\n",
     "input make_input(%s) {\n    input made = {NULL, 0, 0};\n", "size_t n", "void",
     "add(&made, %s, %zu);\n", "for (size_t copy = 0; copy < i; copy++) add(&made, %s, %zu);\n",
     "add_digits(&made, %s);\n", "add_binary(&made, %s, %u, %d);\n",
     "for (size_t i = 0; i < %s; i++) {\n", "    }\n", "    return made;\n}\n",
     "/* Quench's member is make_input(%" PRIu64 "). */\n"},
    {"",
     "def digits(number: int) -> bytes:\n"
     "    return (digits(number // %1$u) if number >= %1$u else b\"\") + [%2$s][number %% "
     "%1$u]\n\n\n",
     "def binary(number: int, width: int, highest_first: int) -> bytes:\n"
     "    return (number %% 256**width).to_bytes(width, \"big\" if highest_first else "
     "\"little\")\n\n\n",
     "def make_input(%s) -> bytes:\n    made = bytearray()\n", "n: int", "", "made += %s\n",
     "made += %s * i\n", "made += digits(%s)\n", "made += binary(%s, %u, %d)\n",
     "for i in range(%s):\n", "", "    return bytes(made)\n",
     "# Quench's member is make_input(%" PRIu64 ").\n"}};

typedef struct writer {
    qn_code_language language;
    const syntax *syntax;
    qn_text body;
    qn_text waiting; /* plain bytes */
    const char *indent;
    bool has_digits;
    bool has_binary;
} writer;

/* Both languages read three octal digits as one byte, whatever follows. C would read ?? as a
 * trigraph. */
static void add_literal(qn_text *text, qn_code_language language, const char *bytes, size_t len) {
    qn_text_add(text, language == QN_IN_PYTHON ? "b\"" : "\"");
    for (size_t i = 0; i < len; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        const bool is_plain =
            byte >= ' ' && byte <= '~' && !(byte == '?' && i > 0 && bytes[i - 1] == '?');
        qn_text_format(text,
                       byte == '\n'                  ? "\\n"
                       : byte == '"' || byte == '\\' ? "\\%c"
                       : is_plain                    ? "%c"
                                                     : "\\%03o",
                       byte);
    }
    qn_text_add(text, "\"");
}

static void add_bytes(writer *self, const char *form, const char *bytes, size_t len) {
    qn_text literal = {0};
    add_literal(&literal, self->language, bytes, len);
    qn_text_add(&self->body, self->indent);
    qn_text_format(&self->body, form, literal.items, len);
    QN_RELEASE(&literal);
}

static void flush(writer *self) {
    for (size_t at = 0; at < self->waiting.len; at += BYTES_PER_LINE) {
        add_bytes(self, self->syntax->bytes, self->waiting.items + at,
                  QN_MIN(self->waiting.len - at, (size_t)BYTES_PER_LINE));
    }
    qn_text_truncate(&self->waiting, 0);
}

static void add_number(writer *self, qn_number number, bool follows_turn) {
    qn_text value = {0};
    const char *suffix = self->language == QN_IN_C ? "ULL" : "";
    if (number.step > 1) {
        qn_text_format(&value, "%" PRIu64 "%s * ", number.step, suffix);
    }
    qn_text_format(&value, number.value > 0 ? "%s + %" PRIu64 "%s" : "%s", follows_turn ? "i" : "n",
                   number.value, suffix);
    flush(self);
    qn_text_add(&self->body, self->indent);
    qn_text_format(&self->body,
                   number.format == QN_DECIMAL ? self->syntax->digits : self->syntax->binary,
                   value.items, number.format % QN_BIG_ENDIAN, number.format > QN_BIG_ENDIAN);
    *(number.format == QN_DECIMAL ? &self->has_digits : &self->has_binary) = true;
    QN_RELEASE(&value);
}

static void add_items(writer *self, const qn_alphabet *alphabet, const qn_tree *pattern,
                      uint32_t list, uint32_t first, uint32_t end) {
    for (uint32_t item = first; item < end; item++) {
        const qn_mark mark = qn_mark_at(pattern, item);
        const qn_text *spelling =
            qn_spelling_of(alphabet, pattern->nodes.items[item].value.integer);
        if (mark.variation == QN_NUMBER) {
            const qn_number number = qn_number_at(alphabet, pattern, list, item);
            add_number(self, number, mark.times > 0);
            item += number.len - 1;
        } else if (mark.variation == QN_COUNTING) {
            add_number(self, (qn_number){QN_DECIMAL, .step = 1}, true);
        } else if (spelling != NULL && mark.variation == QN_LENGTHENING) {
            flush(self);
            add_bytes(self, self->syntax->repeat, spelling->items, spelling->len);
        } else if (spelling != NULL) {
            qn_text_add_bytes(&self->waiting, spelling->items, spelling->len);
        }
    }
    flush(self);
}

/* Releases the writer. */
static void finish(qn_text *text, writer *self, const qn_alphabet *alphabet) {
    const syntax *own = self->syntax;
    qn_text_add(text, own->head);
    if (self->has_digits) {
        qn_text digits = {0};
        for (uint32_t i = 0; i < alphabet->digit_count; i++) {
            const qn_text *spelling = qn_spelling_of(alphabet, alphabet->digits[i]);
            qn_text_add(&digits, i > 0 ? ", " : "");
            add_literal(&digits, self->language, spelling->items, spelling->len);
        }
        qn_text_format(text, own->digits_helper, alphabet->digit_count, digits.items);
        QN_RELEASE(&digits);
    }
    qn_text_format(text, self->has_binary ? own->binary_helper : "", 0);
    qn_text_format(text, own->start, alphabet != NULL ? own->parameter : own->no_parameter);
    qn_text_add(text, qn_text_string(&self->body));
    qn_text_add(text, own->end);
    QN_RELEASE(&self->body);
    QN_RELEASE(&self->waiting);
}

void qn_text_add_code_of_bytes(qn_text *text, qn_code_language language, const char *bytes,
                               size_t len) {
    writer self = {language, &syntaxes[language], .indent = "    "};
    qn_text_add_bytes(&self.waiting, bytes, len);
    len > 0 ? flush(&self) : add_bytes(&self, self.syntax->bytes, "", 0);
    finish(text, &self, NULL);
}

void qn_text_add_code_of_pattern(qn_text *text, qn_code_language language, const qn_space *space,
                                 const qn_tree *pattern, uint64_t n) {
    writer self = {language, &syntaxes[language], .indent = "    "};
    const qn_alphabet *alphabet = &space->sequences.items[0].alphabet;
    const uint32_t list = 1;
    for (uint32_t first = list + 1, end = 0; first < qn_span_end(pattern, list); first = end) {
        const uint32_t times = qn_mark_at(pattern, first).times;
        end = qn_unit_end(pattern, list, first);
        if (times > 0) {
            const char count[] = {(char)('0' + times), ' ', '*', ' ', 'n', '\0'};
            qn_text_add(&self.body, "    ");
            qn_text_format(&self.body, self.syntax->loop, times > 1 ? count : "n");
        }
        self.indent = times > 0 ? "        " : "    ";
        add_items(&self, alphabet, pattern, list, first, end);
        qn_text_add(&self.body, times > 0 ? self.syntax->loop_end : "");
    }
    qn_text_format(text, self.syntax->usual_n, n);
    finish(text, &self, alphabet);
}
