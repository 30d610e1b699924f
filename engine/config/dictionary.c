/* Dictionaries, as libFuzzer and AFL read them: on each line `"value"` or `name="value"`. */
#include "config/corpus.h"

#include <ctype.h>

typedef struct line {
    const char *at;
    const char *end;
} line;

/* `rest->at` is at the backslash, and moves past the escape if there is one. */
static bool take_escape(line *rest, qn_text *word) {
    const char *at = rest->at;
    if (rest->end - at >= 2 && (at[1] == '\\' || at[1] == '"')) {
        qn_text_add_bytes(word, at + 1, 1);
        rest->at += 2;
    } else if (rest->end - at >= 4 && at[1] == 'x' && isxdigit((unsigned char)at[2]) &&
               isxdigit((unsigned char)at[3])) {
        const uint8_t byte = (uint8_t)strtoul((const char[]){at[2], at[3], '\0'}, NULL, 16);
        qn_text_add_bytes(word, &byte, 1);
        rest->at += 4;
    }
    return rest->at != at;
}

/* Returns what is wrong at `rest->at`, or NULL. */
static const char *take_word(line *rest, qn_text *word) {
    const char *quote = memchr(rest->at, '"', (size_t)(rest->end - rest->at));
    if (quote == NULL) {
        return "expected a word in double quotes, such as \"<a>\" or tag=\"<a>\"";
    }
    if (rest->end - quote < 2 || rest->end[-1] != '"') {
        rest->at = rest->end;
        return "expected the line to end with the word's closing quote";
    }
    for (rest->at = quote + 1, rest->end--; rest->at < rest->end;) {
        if (*rest->at != '\\') {
            qn_text_add_bytes(word, rest->at++, 1);
        } else if (!take_escape(rest, word)) {
            return "expected one of the escapes \\\\, \\\" and \\xAB";
        }
    }
    return NULL;
}

bool qn_parse_dictionary(qn_texts *words, const qn_text *text, const char *name, qn_text *error) {
    const char *start = qn_text_string(text);
    const char *end = start + text->len;
    if (memchr(start, '\0', text->len) != NULL) {
        qn_text_format(error, "%s has zero bytes; save it as UTF-8, and write a zero as \\x00",
                       name);
        return false;
    }
    start += strncmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (size_t number = 1; start < end; number++) {
        line rest = {start + strspn(start, " \t"), start + strcspn(start, "\r\n")};
        const char *next = rest.end + (rest.end[0] == '\r' && rest.end[1] == '\n' ? 2 : 1);
        while (rest.end > rest.at && isspace((unsigned char)rest.end[-1])) {
            rest.end--;
        }
        qn_text word = {0};
        const char *wrong = rest.at < rest.end && *rest.at != '#' ? take_word(&rest, &word) : NULL;
        if (wrong != NULL) {
            qn_text_format(error, "%s:%zu:%td: %s", name, number, rest.at - start + 1, wrong);
            QN_RELEASE(&word);
            return false;
        }
        if (word.len > 0) {
            *QN_PUSH(words) = word;
        }
        start = next < end ? next : end;
    }
    return true;
}
