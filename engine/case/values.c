#include "case/values.h"

#include "case/layout.h"

enum {
    /* A sequence with more items than this shows only its first and last few. */
    MOST_ITEMS = 128,
    FIRST_ITEMS = 24,
    LAST_ITEMS = 8,
    /* The same for strings and bytes, as a multiple of those. */
    BYTES_PER_ITEM = 4,
    /* What is still longer than this is cut. */
    MOST_BYTES = 4000,
    /* A longer string goes on in another literal, on the next line. */
    LITERAL_COLUMNS = 56
};

typedef struct printer {
    qn_text *text;
    const qn_printed *printed;
    size_t at;
    bool whole;
    bool has_marks; /* for layout.h */
    bool has_abridged;
} printer;

static void add_mark(printer *self, const char *mark) {
    qn_text_add(self->text, self->has_marks ? mark : "");
}

static void add_gap(printer *self) {
    qn_text_add(self->text, self->has_marks ? QN_MARK_GAP : " ");
}

static size_t character_start(const char *bytes, size_t at) {
    for (int back = 0; back < 3 && qn_continues_character(bytes[at]); back++) {
        at--;
    }
    return at;
}

/* How many of these bytes go in one literal. */
static size_t literal_len(const char *bytes, size_t len) {
    enum {
        QUOTES = 2,
        LONGEST_CHARACTER = 4
    };
    qn_text quoted = {0};
    size_t end = 0;
    for (size_t columns = 0; end < len && columns < LITERAL_COLUMNS;) {
        const size_t start = end++;
        while (end < len && end - start < LONGEST_CHARACTER && qn_continues_character(bytes[end])) {
            end++;
        }
        qn_text_truncate(&quoted, 0);
        qn_text_add_quoted(&quoted, bytes + start, end - start);
        columns += quoted.len - QUOTES;
    }
    QN_RELEASE(&quoted);
    return end;
}

static void add_literals(printer *self, const char *bytes, size_t len) {
    size_t at = 0;
    do {
        const size_t taken = self->has_marks ? literal_len(bytes + at, len - at) : len;
        add_mark(self, at > 0 ? QN_MARK_BREAK : "");
        qn_text_add_quoted(self->text, bytes + at, taken);
        at += taken;
    } while (at < len);
}

static void add_string(printer *self, qn_token token) {
    add_mark(self, QN_MARK_OPEN);
    if (self->whole || token.len <= (size_t)MOST_ITEMS * BYTES_PER_ITEM) {
        add_literals(self, token.text, token.len);
    } else {
        const size_t head = character_start(token.text, (size_t)FIRST_ITEMS * BYTES_PER_ITEM);
        const size_t tail =
            character_start(token.text, token.len - (size_t)LAST_ITEMS * BYTES_PER_ITEM);
        add_literals(self, token.text, head);
        qn_text_add(self->text, " ..." QN_MARK_GAP);
        add_literals(self, token.text + tail, token.len - tail);
        qn_text_format(self->text, " (%zu bytes)", token.len);
        self->has_abridged = true;
    }
    add_mark(self, QN_MARK_CLOSE);
}

static void add_value(printer *self, qn_token token);

/* The next token that is part of a value. */
static qn_token next_token(printer *self) {
    qn_token token;
    do {
        token = qn_printed_read(self->printed, &self->at);
    } while (qn_is_aside(token.kind));
    return token;
}

/* Adds the values up to the END, and returns how many there were. */
static size_t add_members(printer *self) {
    qn_text *text = self->text;
    size_t starts[LAST_ITEMS] = {0}; /* of the latest members, with their commas */
    size_t head_end = 0;
    size_t count = 0;
    bool is_named = false;
    for (qn_token token; (token = next_token(self)).kind != QN_TOKEN_END;) {
        if (!is_named) {
            head_end = count == FIRST_ITEMS ? text->len : head_end;
            starts[count % LAST_ITEMS] = text->len;
            if (count++ > 0) {
                qn_text_add(text, ",");
                add_gap(self);
            }
        }
        is_named = token.kind == QN_TOKEN_NAME;
        add_value(self, token);
    }
    if (!self->whole && count > MOST_ITEMS) {
        char *tail = qn_copy_string(text->items + starts[count % LAST_ITEMS]);
        qn_text_truncate(text, head_end);
        qn_text_format(text, "," QN_MARK_GAP "...%s", tail);
        self->has_abridged = true;
        free(tail);
    }
    return count;
}

static void add_bracketed(printer *self, const char *brackets, const char *name) {
    qn_text *text = self->text;
    qn_text_add_printable(text, name);
    const size_t before = text->len;
    qn_text_add_bytes(text, brackets, 1);
    add_mark(self, QN_MARK_OPEN);
    const size_t count = add_members(self);
    add_mark(self, QN_MARK_CLOSE);
    qn_text_add_bytes(text, brackets + 1, 1);
    if (count == 0 && name[0] != '\0') {
        qn_text_truncate(text, before);
    } else if (!self->whole && count > FIRST_ITEMS) {
        qn_text_format(text, " (%zu items)", count);
    }
}

static void add_arrow(printer *self) {
    const char *separator = "";
    for (qn_token token; (token = next_token(self)).kind != QN_TOKEN_END; separator = " -> ") {
        qn_text_add(self->text, separator);
        add_value(self, token);
    }
}

static void add_call(printer *self, const char *command) {
    qn_text_add_printable(self->text, command);
    qn_text_add(self->text, "(");
    const char *returned = NULL;
    const char *separator = "";
    for (qn_token name; (name = next_token(self)).kind == QN_TOKEN_NAME;) {
        if (strcmp(name.text, QN_RETURNED) == 0) {
            returned = next_token(self).text;
            continue;
        }
        qn_text_add(self->text, separator);
        add_value(self, name);
        add_value(self, next_token(self));
        separator = ", ";
    }
    qn_text_add(self->text, returned != NULL ? ") -> " : ")");
    qn_text_add_printable(self->text, returned != NULL ? returned : "");
}

/* A numbered line each, or with no marks a list. */
static void add_calls(printer *self) {
    size_t count = 0;
    qn_text_add(self->text, "[");
    add_mark(self, QN_MARK_OPEN);
    for (qn_token call; (call = next_token(self)).kind != QN_TOKEN_END;) {
        count++;
        if (self->has_marks) {
            qn_text_format(self->text, QN_MARK_BREAK "%zu. ", count);
        } else if (count > 1) {
            qn_text_add(self->text, ", ");
        }
        add_call(self, call.text);
    }
    add_mark(self, count > 0 ? QN_MARK_CLOSE QN_MARK_BREAK : QN_MARK_CLOSE);
    qn_text_add(self->text, "]");
}

static void add_value(printer *self, qn_token token) {
    if (token.kind == QN_TOKEN_CALLS) {
        add_calls(self);
    } else if (token.kind == QN_TOKEN_ARROW) {
        add_arrow(self);
    } else if (token.kind == QN_TOKEN_STRING || token.kind == QN_TOKEN_BYTES) {
        add_string(self, token);
    } else if (token.kind >= QN_TOKEN_LIST) {
        const char *brackets = token.kind == QN_TOKEN_LIST   ? "[]"
                               : token.kind == QN_TOKEN_CALL ? "()"
                                                             : "{}";
        add_bracketed(self, brackets, token.text);
    } else {
        qn_text_add_printable(self->text, token.text);
        qn_text_add(self->text, token.kind == QN_TOKEN_NAME ? " = " : "");
    }
}

void qn_text_add_values(qn_text *text, const qn_printed *printed) {
    printer self = {.text = text, .printed = printed, .whole = true};
    add_members(&self);
}

/* Replaces the printer's text by its next draw. Returns false if there is none. */
static bool take_draw(printer *self) {
    qn_text_truncate(self->text, 0);
    const qn_token name = next_token(self);
    if (name.kind == QN_TOKEN_NAME) {
        add_value(self, name);
        add_value(self, next_token(self));
    }
    return name.kind == QN_TOKEN_NAME;
}

void qn_text_add_changed_values(qn_text *text, const qn_printed *printed, const qn_printed *other) {
    qn_text draws[2] = {0};
    printer ours = {.text = &draws[0], .printed = printed, .whole = true};
    printer theirs = {.text = &draws[1], .printed = other, .whole = true};
    for (const char *separator = ""; take_draw(&ours);) {
        if (!take_draw(&theirs) || strcmp(draws[0].items, draws[1].items) != 0) {
            qn_text_format(text, "%s%s", separator, draws[0].items);
            separator = ", ";
        }
    }
    QN_RELEASE(&draws[0]);
    QN_RELEASE(&draws[1]);
}

static void add_notes(qn_text *text, const qn_printed *printed, size_t from, size_t to,
                      const char *indent) {
    while (from < to) {
        const qn_token token = qn_printed_read(printed, &from);
        if (token.kind == QN_TOKEN_NOTE) {
            qn_text_add_lines(text, token.text, indent);
        }
    }
}

void qn_text_add_asides(qn_text *text, const qn_printed *printed, qn_token_kind kind,
                        const char *first_indent, const char *indent) {
    const size_t start = text->len;
    for (size_t at = 0; at < printed->stream.len;) {
        const qn_token token = qn_printed_read(printed, &at);
        if (token.kind == kind) {
            qn_text_add_lines(text, token.text, text->len == start ? first_indent : indent);
        }
    }
}

bool qn_text_add_value_lines(qn_text *text, const qn_printed *printed, const char *indent,
                             bool whole) {
    qn_text marked = {0};
    printer self = {.text = &marked, .printed = printed, .whole = whole, .has_marks = true};
    while (self.at < printed->stream.len) {
        const size_t from = self.at;
        const qn_token token = qn_printed_read(printed, &self.at);
        if (token.kind == QN_TOKEN_NAME) {
            add_value(&self, token);
            add_value(&self, qn_printed_read(printed, &self.at));
            if (!whole && marked.len > MOST_BYTES) {
                qn_text_truncate(&marked, character_start(marked.items, MOST_BYTES));
                qn_text_add(&marked, QN_MARK_GAP "...");
                self.has_abridged = true;
            }
            qn_text_add_laid_out(text, marked.items, indent);
            qn_text_truncate(&marked, 0);
        }
        add_notes(text, printed, from, self.at, indent);
    }
    QN_RELEASE(&marked);
    return self.has_abridged;
}
