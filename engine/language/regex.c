/* Reads the syntax of regular expressions that PCRE2, Python and JavaScript share. Where they
 * differ in what a part matches, it stands for what they all do. What they do not share has PCRE2's
 * meaning, or is refused. */
#include "language/language.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

typedef struct flags {
    bool ignores_case;
    bool dot_takes_all;
    bool has_lines;
} flags;

typedef struct reader {
    qn_language *language;
    const char *text;
    size_t at;
    int depth;
    flags flags;
} reader;

static bool has_failed(const reader *self) {
    return self->language->error.len > 0;
}

static bool take(reader *self, const char *word) {
    const bool is_next = strncmp(self->text + self->at, word, strlen(word)) == 0;
    self->at += is_next ? strlen(word) : 0;
    return is_next;
}

/* A number stops growing past any limit. */
static uint32_t take_number(reader *self, const char *digits, uint32_t base, size_t least,
                            size_t most) {
    const size_t start = self->at;
    uint64_t number = 0;
    for (char digit; self->at - start < most && (digit = self->text[self->at]) != '\0' &&
                     strchr(digits, digit) != NULL;
         self->at++) {
        number = QN_MIN(number * base +
                            (uint64_t)(digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10),
                        (uint64_t)QN_ENDLESS - 1);
    }
    if (self->at - start < least) {
        qn_refuse_source(self->language, self->at, "expected a hexadecimal digit");
    }
    return (uint32_t)number;
}

/* For \d, \s, \w and their opposites. */
static bool take_class_escape(reader *self, qn_codes *codes) {
    static const char *const classes[][2] = {{"dD", "09"}, {"sS", "\t\r  "}, {"wW", "09AZ__az"}};
    const char letter = self->text[self->at] == '\\' ? self->text[self->at + 1] : '\0';
    for (size_t i = 0; i < QN_COUNT(classes) && letter != '\0'; i++) {
        if (strchr(classes[i][0], letter) == NULL) {
            continue;
        }
        qn_codes own = {0};
        for (const char *pair = classes[i][1]; *pair != '\0'; pair += 2) {
            *QN_PUSH(&own) = (qn_code_span){(uint32_t)pair[0], (uint32_t)pair[1]};
        }
        if (letter == classes[i][0][1]) {
            qn_codes_invert(&own);
        }
        QN_EXTEND(codes, own.items, own.len);
        QN_RELEASE(&own);
        self->at += 2;
        return true;
    }
    return false;
}

static uint32_t take_hex_escape(reader *self, size_t start, size_t digits) {
    const bool has_braces = take(self, "{");
    const uint32_t code =
        take_number(self, HEX_DIGITS, 16, has_braces ? 1 : digits, has_braces ? SIZE_MAX : digits);
    if (has_braces && !take(self, "}")) {
        qn_refuse_source(self->language, self->at, "expected } after the code");
    }
    return code <= QN_LAST_CODE
               ? code
               : qn_refuse_source(self->language, start, "there is no character past 10FFFF");
}

/* One character, which may be escaped. In a class, \b is a backspace. */
static uint32_t take_character(reader *self) {
    static const char letters[] = "abefnrtv";
    static const char controls[] = "\a\b\033\f\n\r\t\v";
    const size_t start = self->at;
    if (!take(self, "\\")) {
        return qn_take_code(self->language, &self->at);
    }
    const uint32_t code = qn_take_code(self->language, &self->at);
    const bool is_letter = code < QN_ASCII && (code | ' ') >= 'a' && (code | ' ') <= 'z';
    const char next = (char)(self->text[self->at] | ' ');
    if (code == 'x' || code == 'u') {
        return take_hex_escape(self, start, code == 'x' ? 2 : 4);
    }
    if (code == '0') {
        return take_number(self, "01234567", 8, 0, 2);
    }
    if (code == 'c' && next >= 'a' && next <= 'z') {
        return (uint32_t)self->text[self->at++] % ' ';
    }
    if ((code >= '1' && code <= '9') || code == 'k' || code == 'g') {
        return qn_refuse_source(self->language, start, "a back-reference cannot be honored");
    }
    if (is_letter && strchr(letters, (int)code) == NULL) {
        return qn_refuse_source(
            self->language, start,
            "the escape \\%c is not one that PCRE2, Python and JavaScript share", (char)code);
    }
    return is_letter ? (uint32_t)controls[strchr(letters, (int)code) - letters] : code;
}

static void take_class_item(reader *self, bool is_negated, qn_codes *codes) {
    /* To PCRE2, \v is any of these; to the others, only the vertical tab. */
    static const qn_code_span vertical[] = {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};
    const size_t start = self->at;
    if (take_class_escape(self, codes)) {
        return;
    }
    if (is_negated && take(self, "\\v")) {
        QN_EXTEND(codes, vertical, QN_COUNT(vertical));
    }
    self->at = start;
    if (take(self, "[:") &&
        strncmp(self->text + self->at +
                    strspn(self->text + self->at, "^abcdefghijklmnopqrstuvwxyz"),
                ":]", 2) == 0) {
        qn_refuse_source(self->language, start,
                         "a POSIX class is only PCRE2's; list its characters");
    }
    self->at = start;
    qn_code_span span = {take_character(self), 0};
    span.last = span.first;
    const char *rest = self->text + self->at;
    if (rest[0] == '-' && rest[1] != ']' && rest[1] != '\0') {
        self->at++;
        span.last = take_class_escape(self, codes) ? 0 : take_character(self);
    }
    if (span.first > span.last) {
        qn_refuse_source(self->language, start, "a range must go from one character up to another");
    }
    *QN_PUSH(codes) = span;
}

static uint32_t read_class(reader *self, size_t start) {
    /* With Unicode's cases, these are a k and an s. */
    static const qn_code_span like_ascii[] = {{0x17F, 0x17F}, {0x212A, 0x212A}};
    const bool is_negated = take(self, "^");
    qn_codes codes = {0};
    do {
        if (self->text[self->at] == '\0') {
            qn_refuse_source(self->language, start, "this [ is never closed");
        } else {
            take_class_item(self, is_negated, &codes);
        }
    } while (!has_failed(self) && !take(self, "]"));
    if (self->flags.ignores_case) {
        qn_codes_add_other_case(&codes);
        QN_EXTEND(&codes, like_ascii, is_negated ? QN_COUNT(like_ascii) : 0);
    }
    if (is_negated) {
        qn_codes_invert(&codes);
    }
    return qn_add_set(self->language, start, &codes);
}

static uint32_t read_dot(const reader *self, size_t start) {
    static const qn_code_span line_breaks[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
    qn_codes codes = {0};
    QN_EXTEND(&codes, line_breaks, self->flags.dot_takes_all ? 0 : QN_COUNT(line_breaks));
    qn_codes_invert(&codes);
    return qn_add_set(self->language, start, &codes);
}

static uint32_t read_choice(reader *self);

/* Returns whether they end the group, and so hold for what follows it. */
static bool take_flags(reader *self) {
    for (bool is_on = true; !has_failed(self) && !take(self, ":");) {
        if (take(self, ")")) {
            return true;
        }
        bool *flag = take(self, "i")   ? &self->flags.ignores_case
                     : take(self, "s") ? &self->flags.dot_takes_all
                     : take(self, "m") ? &self->flags.has_lines
                                       : NULL;
        if (flag != NULL) {
            *flag = is_on;
        } else if (is_on && take(self, "-")) {
            is_on = false;
        } else {
            qn_refuse_source(self->language, self->at,
                             "expected : or a name after (?, or the flags i, m and s");
        }
    }
    return false;
}

static void skip_past(reader *self, const char *closer, size_t start) {
    self->at += strcspn(self->text + self->at, closer);
    if (!take(self, closer)) {
        qn_refuse_source(self->language, start, "this is never closed by %s", closer);
    }
}

/* Returns 0 for one that holds nothing: a comment, or flags. */
static uint32_t read_group(reader *self, size_t start) {
    static const char *const refused[][2] = {{"?=", "a look-ahead"},      {"?!", "a look-ahead"},
                                             {"?<=", "a look-behind"},    {"?<!", "a look-behind"},
                                             {"?P=", "a back-reference"}, {"?>", "an atomic group"},
                                             {"?(", "a condition"}};
    for (size_t i = 0; i < QN_COUNT(refused); i++) {
        if (take(self, refused[i][0])) {
            return qn_refuse_source(self->language, start, "%s cannot be honored", refused[i][1]);
        }
    }
    const flags outer = self->flags;
    if (take(self, "?#")) {
        skip_past(self, ")", start);
        return 0;
    }
    if (take(self, "?P<") || take(self, "?<")) {
        skip_past(self, ">", start);
    } else if (take(self, "?'")) {
        skip_past(self, "'", start);
    } else if (!take(self, "?|") && take(self, "?") && take_flags(self)) {
        return 0;
    }
    if (++self->depth > QN_MOST_BRACKETS) {
        return qn_refuse_source(self->language, start, "groups nest past the limit of %d",
                                QN_MOST_BRACKETS);
    }
    const uint32_t inside = read_choice(self);
    self->depth--;
    self->flags = outer;
    return take(self, ")") ? inside
                           : qn_refuse_source(self->language, start, "this ( is never closed");
}

static bool take_anchor(reader *self, qn_anchor *anchor) {
    const bool has_lines = self->flags.has_lines;
    const struct {
        const char *word;
        qn_anchor anchor;
    } anchors[] = {{"^", has_lines ? QN_AT_LINE_START : QN_AT_START},
                   {"$", has_lines ? QN_AT_LINE_END : QN_AT_END},
                   {"\\A", QN_AT_START},
                   {"\\z", QN_AT_END},
                   {"\\Z", QN_AT_END},
                   {"\\b", QN_AT_BOUNDARY},
                   {"\\B", QN_AT_NO_BOUNDARY}};
    for (size_t i = 0; i < QN_COUNT(anchors); i++) {
        if (take(self, anchors[i].word)) {
            *anchor = anchors[i].anchor;
            return true;
        }
    }
    return false;
}

/* A brace that begins no count is itself. */
static bool take_count(reader *self, uint32_t *least, uint32_t *most) {
    const size_t start = self->at;
    if (take(self, "*") || take(self, "+") || take(self, "?")) {
        *least = self->text[start] == '+';
        *most = self->text[start] == '?' ? 1 : QN_ENDLESS;
        return true;
    }
    if (!take(self, "{")) {
        return false;
    }
    *least = *most = take_number(self, DIGITS, 10, 0, SIZE_MAX);
    const bool has_least = self->at > start + 1;
    if (take(self, ",")) {
        *most =
            self->text[self->at] == '}' ? QN_ENDLESS : take_number(self, DIGITS, 10, 0, SIZE_MAX);
    }
    const bool is_count = take(self, "}");
    /* Python takes {,} and {,n} for counts, and newer versions of PCRE2 {,n} and { n }. */
    const char *inside = self->text + start + 1;
    const size_t len = strspn(inside, DIGITS ", \t");
    if (!(is_count && has_least) && inside[len] == '}' && len > strspn(inside, " \t")) {
        qn_refuse_source(self->language, start,
                         "this is a count only to some engines; write {m,n} with no space, or \\{");
    }
    self->at = is_count && has_least ? self->at : start;
    return self->at > start;
}

static uint32_t read_atom(reader *self) {
    const size_t start = self->at;
    qn_anchor anchor = QN_AT_START;
    qn_codes codes = {0};
    if (take_count(self, &(uint32_t){0}, &(uint32_t){0})) {
        return qn_refuse_source(self->language, start, "there is nothing here to repeat");
    }
    if (take_anchor(self, &anchor)) {
        return qn_add_term(self->language,
                           (qn_term){QN_TERM_ANCHOR, (uint32_t)start, .which = anchor}, NULL);
    }
    if (take_class_escape(self, &codes)) {
        return qn_add_set(self->language, start, &codes);
    }
    return take(self, "(")   ? read_group(self, start)
           : take(self, "[") ? read_class(self, start)
           : take(self, ".") ? read_dot(self, start)
                             : qn_add_character(self->language, start, take_character(self),
                                                self->flags.ignores_case);
}

static uint32_t read_repeat(reader *self) {
    const uint32_t atom = read_atom(self);
    const size_t start = self->at;
    uint32_t least = 0;
    uint32_t most = 0;
    if (atom == 0 || !take_count(self, &least, &most)) {
        return atom;
    }
    if (!take(self, "?") && take(self, "+")) {
        return qn_refuse_source(self->language, start, "a possessive repeat cannot be honored");
    }
    return qn_add_repeat(self->language, start, atom, least, most);
}

static uint32_t read_choice(reader *self) {
    const size_t start = self->at;
    QN_VEC(uint32_t) choices = {0};
    QN_VEC(uint32_t) parts = {0};
    do {
        parts.len = 0;
        while (!has_failed(self) && strchr("|)", self->text[self->at]) == NULL) {
            const uint32_t part = read_repeat(self);
            QN_EXTEND(&parts, &part, part != 0);
        }
        const uint32_t sequence =
            qn_add_compound(self->language, QN_TERM_SEQUENCE, start, parts.items, parts.len);
        *QN_PUSH(&choices) = sequence;
    } while (!has_failed(self) && take(self, "|"));
    const uint32_t choice =
        qn_add_compound(self->language, QN_TERM_CHOICE, start, choices.items, choices.len);
    QN_RELEASE(&choices);
    QN_RELEASE(&parts);
    return choice;
}

void qn_read_regex(qn_language *language) {
    reader self = {.language = language, .text = language->source->text};
    language->root = read_choice(&self);
    if (self.text[self.at] != '\0') {
        qn_refuse_source(language, self.at, "this ) closes no group");
    }
}
