#include "report/values.h"

enum {
    /* A sequence with more items than this shows only its first and last few. */
    MOST_ITEMS = 128,
    FIRST_ITEMS = 24,
    LAST_ITEMS = 8,
    /* The same for strings and bytes, as a multiple of those. */
    BYTES_PER_ITEM = 4,
    /* What is still longer than this is cut. */
    MOST_BYTES = 4000
};

typedef struct printer {
    qn_text *text;
    const qn_shown *shown;
    size_t at;
    bool whole;
} printer;

static size_t character_start(const char *bytes, size_t at) {
    for (int back = 0; back < 3 && qn_continues_character(bytes[at]); back++) {
        at--;
    }
    return at;
}

static void add_string(printer *self, qn_token token) {
    if (self->whole || token.len <= (size_t)MOST_ITEMS * BYTES_PER_ITEM) {
        qn_text_add_quoted(self->text, token.text, token.len);
        return;
    }
    const size_t head = character_start(token.text, (size_t)FIRST_ITEMS * BYTES_PER_ITEM);
    const size_t tail =
        character_start(token.text, token.len - (size_t)LAST_ITEMS * BYTES_PER_ITEM);
    qn_text_add_quoted(self->text, token.text, head);
    qn_text_add(self->text, " ... ");
    qn_text_add_quoted(self->text, token.text + tail, token.len - tail);
    qn_text_format(self->text, " (%zu bytes)", token.len);
}

static void add_value(printer *self, qn_token token);

/* Adds the values up to the END, and returns how many there were. */
static size_t add_members(printer *self) {
    qn_text *text = self->text;
    size_t starts[LAST_ITEMS] = {0}; /* of the latest members, with their commas */
    size_t head_end = 0;
    size_t count = 0;
    bool is_named = false;
    for (qn_token token; (token = qn_shown_read(self->shown, &self->at)).kind != QN_TOKEN_END;) {
        if (token.kind == QN_TOKEN_NOTE) {
            continue;
        }
        if (!is_named) {
            head_end = count == FIRST_ITEMS ? text->len : head_end;
            starts[count % LAST_ITEMS] = text->len;
            qn_text_add(text, count++ > 0 ? ", " : "");
        }
        is_named = token.kind == QN_TOKEN_NAME;
        add_value(self, token);
    }
    if (!self->whole && count > MOST_ITEMS) {
        char *tail = qn_copy_string(text->items + starts[count % LAST_ITEMS]);
        qn_text_truncate(text, head_end);
        qn_text_format(text, ", ...%s", tail);
        free(tail);
    }
    return count;
}

static void add_bracketed(printer *self, const char *brackets, const char *name) {
    qn_text *text = self->text;
    qn_text_add_printable(text, name);
    const size_t before = text->len;
    qn_text_add_bytes(text, brackets, 1);
    const size_t count = add_members(self);
    qn_text_add_bytes(text, brackets + 1, 1);
    if (count == 0 && name[0] != '\0') {
        qn_text_truncate(text, before);
    } else if (!self->whole && count > FIRST_ITEMS) {
        qn_text_format(text, " (%zu items)", count);
    }
}

static void add_value(printer *self, qn_token token) {
    if (token.kind == QN_TOKEN_STRING || token.kind == QN_TOKEN_BYTES) {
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

void qn_text_add_values(qn_text *text, const qn_shown *shown) {
    printer self = {.text = text, .shown = shown, .whole = true};
    add_members(&self);
}

static void add_notes(qn_text *text, const qn_shown *shown, size_t from, size_t to,
                      const char *indent) {
    while (from < to) {
        const qn_token token = qn_shown_read(shown, &from);
        if (token.kind == QN_TOKEN_NOTE) {
            qn_text_add_lines(text, token.text, indent);
        }
    }
}

void qn_text_add_value_lines(qn_text *text, const qn_shown *shown, const char *indent, bool whole) {
    printer self = {.text = text, .shown = shown, .whole = whole};
    while (self.at < shown->stream.len) {
        const size_t from = self.at;
        const qn_token token = qn_shown_read(shown, &self.at);
        if (token.kind == QN_TOKEN_NAME) {
            const size_t start = text->len;
            qn_text_add(text, indent);
            add_value(&self, token);
            add_value(&self, qn_shown_read(shown, &self.at));
            if (!whole && text->len - start > MOST_BYTES) {
                qn_text_truncate(text, character_start(text->items, start + MOST_BYTES));
                qn_text_add(text, " ...");
            }
            qn_text_add(text, "\n");
        }
        add_notes(text, shown, from, self.at, indent);
    }
}
