#include "store/escapes.h"

#include <ctype.h>

enum {
    /* From here on a run is shorter than single escapes, so no byte takes four characters. */
    SHORTEST_RUN = 3
};

static const char digits[] = "0123456789abcdef";
static const char named[] = "\\\n\r\t";
static const char names[] = "\\nrt";

static bool needs_digits(uint8_t byte) {
    return (byte < ' ' || byte > '~') && (byte == '\0' || strchr(named, byte) == NULL);
}

static void add_digits(qn_text *text, uint8_t byte) {
    qn_text_add_bytes(text, (const char[]){digits[byte >> 4], digits[byte & 0xF]}, 2);
}

void qn_text_add_escaped_bytes(qn_text *text, const uint8_t *bytes, size_t len) {
    for (size_t at = 0; at < len;) {
        size_t run = 0;
        while (at + run < len && needs_digits(bytes[at + run])) {
            run++;
        }
        if (run >= SHORTEST_RUN) {
            qn_text_add(text, "\\x{");
            while (run-- > 0) {
                add_digits(text, bytes[at++]);
            }
            qn_text_add(text, "}");
        } else if (run > 0) {
            qn_text_add(text, "\\x");
            add_digits(text, bytes[at++]);
        } else if (strchr(named, bytes[at]) != NULL) {
            qn_text_add_bytes(text, (const char[]){'\\', names[strchr(named, bytes[at++]) - named]},
                              2);
        } else {
            qn_text_add_bytes(text, &bytes[at++], 1);
        }
    }
}

/* Reads two digits, and moves past them. */
static bool take_byte(qn_text *bytes, const char **at) {
    const char *pair = *at;
    if (!isxdigit((unsigned char)pair[0]) || !isxdigit((unsigned char)pair[1])) {
        return false;
    }
    const uint8_t byte = (uint8_t)strtoul((const char[]){pair[0], pair[1], '\0'}, NULL, 16);
    qn_text_add_bytes(bytes, &byte, 1);
    *at += 2;
    return true;
}

/* `*at` is just past the backslash. */
static bool take_escape(qn_text *bytes, const char **at) {
    const char letter = *(*at)++;
    if (letter != '\0' && strchr(names, letter) != NULL) {
        qn_text_add_bytes(bytes, &named[strchr(names, letter) - names], 1);
        return true;
    }
    if (letter != 'x' || **at != '{') {
        return letter == 'x' && take_byte(bytes, at);
    }
    ++*at;
    while (take_byte(bytes, at)) {
    }
    return *(*at)++ == '}';
}

const char *qn_unescape_bytes(qn_text *bytes, const char *escaped) {
    for (const char *at = escaped;;) {
        const char *stop = at + strcspn(at, "\\");
        qn_text_add_bytes(bytes, at, (size_t)(stop - at));
        at = stop + 1;
        if (*stop == '\0' || !take_escape(bytes, &at)) {
            return *stop != '\0' ? stop : NULL;
        }
    }
}
