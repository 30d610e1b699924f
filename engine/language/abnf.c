/* Reads ABNF, as RFC 5234 and RFC 7405 define it. A rule begins with any line that begins with a
 * name and =, however it is indented. */
#include "language/language.h"

#include "base/hash.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define BLANKS " \t\f\v"

static const char core_rules[] = "ALPHA = %x41-5A / %x61-7A\n"
                                 "BIT = %x30-31\n"
                                 "CHAR = %x01-7F\n"
                                 "CR = %x0D\n"
                                 "CRLF = %x0D.0A\n"
                                 "CTL = %x00-1F / %x7F\n"
                                 "DIGIT = %x30-39\n"
                                 "DQUOTE = %x22\n"
                                 "HEXDIG = %x30-39 / %x41-46 / %x61-66\n"
                                 "HTAB = %x09\n"
                                 "LF = %x0A\n"
                                 "LWSP = *([%x0D.0A] (%x20 / %x09))\n"
                                 "OCTET = %x00-FF\n"
                                 "SP = %x20\n"
                                 "VCHAR = %x21-7E\n"
                                 "WSP = %x20 / %x09\n";

typedef struct reader {
    qn_language *language;
    const char *text;
    size_t at;
    int depth;
    bool is_at_rule;    /* the one before has ended */
    size_t element_end; /* before the space that was skipped last */
    qn_index places;    /* of the rules, by their names */
    size_t core_count;  /* of the first rules, which a grammar may define anew */
    qn_index redefined;
} reader;

static bool has_failed(const reader *self) {
    return self->language->error.len > 0;
}

static size_t name_len(const char *text) {
    return *text != '\0' && strchr(LETTERS, *text) != NULL ? strspn(text, LETTERS DIGITS "-_") : 0;
}

/* Text from a web page has no-break spaces too. */
static size_t span_of(const char *text, const char *blanks) {
    size_t len = strspn(text, blanks);
    while (strncmp(text + len, "\xC2\xA0", 2) == 0) {
        len += 2 + strspn(text + len + 2, blanks);
    }
    return len;
}

static bool begins_rule(const char *line) {
    const char *after = line + name_len(line);
    return after > line && after[span_of(after, BLANKS "\r\n")] == '=';
}

/* The foot of an RFC's page ends in "[Page 12]", which outside a comment is no ABNF. */
static bool is_foot(const char *line) {
    size_t end = strcspn(line, ";\r\n");
    if (line[end] == ';') {
        return false;
    }
    while (end > 0 && strchr(BLANKS, line[end - 1]) != NULL) {
        end--;
    }
    size_t digits = 0;
    while (digits + 1 < end && strchr(DIGITS, line[end - 2 - digits]) != NULL) {
        digits++;
    }
    const size_t foot = strlen("[Page ]") + digits;
    return digits > 0 && end >= foot && line[end - 1] == ']' &&
           strncmp(line + end - foot, "[Page ", strlen("[Page ")) == 0;
}

/* Nor is the "RFC 5234 " that begins its head, since a count must touch what it repeats. */
static bool is_head(const char *line) {
    if (strncmp(line, "RFC ", strlen("RFC ")) != 0) {
        return false;
    }
    const char *number = line + strlen("RFC ");
    const char *after = number + strspn(number, DIGITS);
    return after > number && span_of(after, BLANKS "\r\n") > 0;
}

static void skip_space(reader *self) {
    bool is_new_line = self->at == 0;
    self->element_end = self->at;
    for (char next; (next = self->text[self->at]) != '\0';) {
        if (strchr(BLANKS "\r\n", next) != NULL) {
            is_new_line |= next == '\r' || next == '\n';
            self->at++;
        } else if (span_of(self->text + self->at, "") > 0) {
            self->at += span_of(self->text + self->at, "");
        } else if (next == ';' || (is_new_line && (is_foot(self->text + self->at) ||
                                                   is_head(self->text + self->at)))) {
            self->at += strcspn(self->text + self->at, "\r\n");
        } else {
            break;
        }
    }
    self->is_at_rule =
        self->text[self->at] == '\0' || (is_new_line && begins_rule(self->text + self->at));
}

static bool take(reader *self, char symbol) {
    const bool is_next = !self->is_at_rule && self->text[self->at] == symbol;
    self->at += is_next;
    return is_next;
}

static uint64_t hash_of_name(const char *name, size_t len) {
    uint64_t hash = 0;
    for (size_t i = 0; i < len; i++) {
        hash = qn_hash_mix(hash, (uint8_t)(name[i] | ' '));
    }
    return hash;
}

static uint32_t take_rule(reader *self) {
    qn_language *language = self->language;
    const char *name = self->text + self->at;
    size_t *place = qn_index_at(&self->places, hash_of_name(name, name_len(name)));
    if (*place == QN_ABSENT) {
        *place = language->rules.len;
        *QN_PUSH(&language->rules) = (qn_rule){.at = (uint32_t)self->at};
        qn_text_add_bytes(&QN_LAST(&language->rules)->name, name, name_len(name));
    }
    self->at += name_len(name);
    return (uint32_t)*place;
}

/* Returns `otherwise` if there is no digit. */
static uint32_t take_number(reader *self, int base, uint32_t otherwise) {
    const char *digits = self->text + self->at;
    const size_t len = strspn(digits, base == 2    ? "01"
                                      : base == 10 ? DIGITS
                                                   : DIGITS "abcdefABCDEF");
    const unsigned long long number = len > 0 ? strtoull(digits, NULL, base) : 0;
    self->at += len;
    return len > 0 ? (uint32_t)QN_MIN(number, QN_ENDLESS - 1ULL) : otherwise;
}

static uint32_t take_value(reader *self, int base) {
    const size_t start = self->at;
    const uint32_t value = take_number(self, base, QN_ENDLESS);
    if (value > QN_LAST_CODE) {
        return qn_refuse_source(self->language, start,
                                value == QN_ENDLESS ? "expected a digit of the value"
                                                    : "there is no character past %%x10FFFF");
    }
    return value;
}

static uint32_t read_values(reader *self, size_t start, int base) {
    QN_VEC(uint32_t) parts = {0};
    do {
        qn_code_span span = {take_value(self, base), 0};
        span.last = parts.len == 0 && take(self, '-') ? take_value(self, base) : span.first;
        if (span.first > span.last) {
            qn_refuse_source(self->language, start, "a range must go from one value up to another");
        }
        qn_codes codes = {0};
        *QN_PUSH(&codes) = span;
        const uint32_t set = qn_add_set(self->language, start, &codes);
        *QN_PUSH(&parts) = set;
    } while (!has_failed(self) && take(self, '.'));
    const uint32_t term =
        qn_add_compound(self->language, QN_TERM_SEQUENCE, start, parts.items, parts.len);
    QN_RELEASE(&parts);
    return term;
}

static uint32_t read_string(reader *self, size_t start, bool ignores_case) {
    QN_VEC(uint32_t) parts = {0};
    while (!has_failed(self) && !take(self, '"')) {
        if (strchr("\r\n", self->text[self->at]) != NULL) {
            qn_refuse_source(
                self->language, start,
                "this string is not closed on its line; a quote inside one is written %%x22");
        } else {
            const uint32_t set = qn_add_character(
                self->language, start, qn_take_code(self->language, &self->at), ignores_case);
            *QN_PUSH(&parts) = set;
        }
    }
    const uint32_t term =
        qn_add_compound(self->language, QN_TERM_SEQUENCE, start, parts.items, parts.len);
    QN_RELEASE(&parts);
    return term;
}

static uint32_t read_percent(reader *self, size_t start) {
    const char letter = (char)(self->text[self->at] | ' ');
    self->at += strchr("bdxis", letter) != NULL;
    if (strchr("bdx", letter) != NULL) {
        return read_values(self, start, letter == 'b' ? 2 : letter == 'd' ? 10 : 16);
    }
    return self->at > start + 1 && take(self, '"')
               ? read_string(self, start, letter == 'i')
               : qn_refuse_source(
                     self->language, start,
                     "expected %%b, %%d or %%x and a value, or %%s or %%i and a string");
}

static uint32_t read_choice(reader *self);

static uint32_t read_group(reader *self, size_t start, char closer) {
    if (++self->depth > QN_MOST_BRACKETS) {
        return qn_refuse_source(self->language, start, "brackets nest past the limit of %d",
                                QN_MOST_BRACKETS);
    }
    const uint32_t inside = read_choice(self);
    self->depth--;
    if (!take(self, closer)) {
        return qn_refuse_source(self->language, start, "this %c is never closed",
                                self->text[start]);
    }
    return closer == ']' ? qn_add_repeat(self->language, start, inside, 0, 1) : inside;
}

static uint32_t refuse_element(const reader *self) {
    const char next = self->text[self->at];
    if (self->is_at_rule) {
        return qn_refuse_source(self->language, self->element_end,
                                "the rule ends where an element must follow");
    }
    return qn_refuse_source(
        self->language, self->at, "%s",
        next == '='    ? "= and =/ must follow a rule's name, at the start of a line"
        : next == '|'  ? "alternatives have / between them, not |"
        : next == '#'  ? "lists with # are HTTP's own; write x *(\",\" x)"
        : next == '\'' ? "a string is in double quotes"
                       : "expected a rule's name, a string, a value, or a bracket");
}

static uint32_t read_element(reader *self) {
    const size_t start = self->at;
    if (!self->is_at_rule && name_len(self->text + start) > 0) {
        return qn_add_term(self->language,
                           (qn_term){QN_TERM_RULE, (uint32_t)start, .which = take_rule(self)},
                           NULL);
    }
    if (take(self, '<')) {
        self->at += strcspn(self->text + self->at, ">");
        return take(self, '>') ? qn_add_term(self->language,
                                             (qn_term){QN_TERM_PROSE, .at = (uint32_t)start}, NULL)
                               : qn_refuse_source(self->language, start, "this < is never closed");
    }
    return take(self, '(')   ? read_group(self, start, ')')
           : take(self, '[') ? read_group(self, start, ']')
           : take(self, '"') ? read_string(self, start, true)
           : take(self, '%') ? read_percent(self, start)
                             : refuse_element(self);
}

static uint32_t read_repeat(reader *self) {
    const size_t start = self->at;
    const uint32_t least = take_number(self, 10, 0);
    const uint32_t most = take(self, '*') ? take_number(self, 10, QN_ENDLESS) : least;
    const bool repeats = self->at > start;
    self->at += strspn(self->text + self->at, BLANKS);
    const uint32_t element = read_element(self);
    return repeats ? qn_add_repeat(self->language, start, element, least, most) : element;
}

static uint32_t read_choice(reader *self) {
    const size_t start = self->at;
    QN_VEC(uint32_t) choices = {0};
    QN_VEC(uint32_t) parts = {0};
    do {
        parts.len = 0;
        skip_space(self);
        do {
            const uint32_t part = read_repeat(self);
            *QN_PUSH(&parts) = part;
            skip_space(self);
        } while (!has_failed(self) && !self->is_at_rule &&
                 strchr("/)]", self->text[self->at]) == NULL);
        const uint32_t sequence =
            qn_add_compound(self->language, QN_TERM_SEQUENCE, start, parts.items, parts.len);
        *QN_PUSH(&choices) = sequence;
    } while (!has_failed(self) && take(self, '/'));
    const uint32_t choice =
        qn_add_compound(self->language, QN_TERM_CHOICE, start, choices.items, choices.len);
    QN_RELEASE(&choices);
    QN_RELEASE(&parts);
    return choice;
}

/* Returns the rule. Its own choices and those that =/ adds are made one in the analysis. */
static uint32_t read_rule(reader *self) {
    qn_language *language = self->language;
    const size_t start = self->at;
    if (!self->is_at_rule) {
        return qn_refuse_source(language, start,
                                strchr(")]", self->text[start]) != NULL
                                    ? "this bracket closes nothing"
                                    : "expected a rule, such as: name = \"text\"");
    }
    const uint32_t which = take_rule(self);
    self->at += strcspn(self->text + self->at, "=") + 1;
    self->is_at_rule = false;
    const bool adds = take(self, '/');
    const uint32_t bodies[] = {language->rules.items[which].body, read_choice(self)};
    qn_rule *rule = &language->rules.items[which];
    const bool is_core =
        which < self->core_count && ++*qn_index_count(&self->redefined, which) == 1;
    if (adds ? bodies[0] == 0 : bodies[0] != 0 && !is_core) {
        qn_refuse_source(language, start,
                         adds ? "=/ adds to %s, which is not defined yet"
                              : "%s is defined twice; =/ adds to a rule",
                         rule->name.items);
    }
    rule->at = adds ? rule->at : (uint32_t)start;
    rule->body = adds ? qn_add_compound(language, QN_TERM_CHOICE, start, bodies, 2) : bodies[1];
    return which;
}

/* Returns the first rule, or SIZE_MAX. */
static size_t read_rules(reader *self, const char *text) {
    self->text = text;
    self->at = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    skip_space(self);
    self->is_at_rule |= begins_rule(text + self->at);
    size_t first = SIZE_MAX;
    while (!has_failed(self) && text[self->at] != '\0') {
        const size_t rule = read_rule(self);
        first = first != SIZE_MAX ? first : rule;
    }
    return first;
}

static size_t find_rule(const reader *self, const char *name, const char *use) {
    const size_t place = qn_index_find(&self->places, hash_of_name(name, strlen(name)));
    if (place == QN_ABSENT && !has_failed(self)) {
        qn_text_format(&self->language->error, "the grammar has no rule %s to %s", name, use);
    }
    return place;
}

void qn_read_abnf(qn_language *language) {
    const qn_language_source *source = language->source;
    reader self = {.language = language};
    read_rules(&self, core_rules);
    self.core_count = language->rules.len;
    for (size_t i = 0; i < language->terms.len; i++) {
        language->terms.items[i].at = 0;
    }
    size_t start = read_rules(&self, source->text);
    if (start == SIZE_MAX) {
        qn_refuse_source(language, 0, "the grammar has no rules");
    }
    start = source->start != NULL ? find_rule(&self, source->start, "start from") : start;
    for (uint32_t i = 0; i < source->replaced_count; i++) {
        const size_t rule = find_rule(&self, source->replaced[i], "replace");
        if (!has_failed(&self)) {
            language->rules.items[rule].body =
                qn_add_term(language, (qn_term){QN_TERM_REPLACED, .which = i}, NULL);
        }
    }
    if (!has_failed(&self)) {
        language->root = qn_add_term(
            language,
            (qn_term){QN_TERM_RULE, language->rules.items[start].at, .which = (uint32_t)start},
            NULL);
    }
    qn_index_release(&self.places);
    qn_index_release(&self.redefined);
}
