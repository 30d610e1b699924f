#include "case/values.h"

#include "case/excerpt.h"
#include "case/folding.h"
#include "case/layout.h"

enum {
    /* A sequence with more items than this shows only its first and last few. */
    MOST_ITEMS = 128,
    FIRST_ITEMS = 24,
    LAST_ITEMS = 8,
    /* The same for strings and bytes, as a multiple of those. */
    BYTES_PER_ITEM = 4,
    /* A sequence that takes more than this, or has more calls, does not fit on a screen. */
    SCREEN_BYTES = 1600,
    SCREEN_CALLS = 40,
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
    bool folds;
    bool has_abridged;
    bool has_folded;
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

static bool add_folded_string(printer *self, qn_token token) {
    const size_t start = self->text->len;
    if (!self->folds || !qn_text_add_excerpt(self->text, token.text, token.len, QN_MARK_GAP)) {
        qn_text_truncate(self->text, start);
        return false;
    }
    return self->has_abridged = self->has_folded = true;
}

static void add_string(printer *self, qn_token token) {
    add_mark(self, QN_MARK_OPEN);
    if (self->whole || token.len <= (size_t)MOST_ITEMS * BYTES_PER_ITEM) {
        add_literals(self, token.text, token.len);
    } else if (!add_folded_string(self, token)) {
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

/* The values up to the END, each with its name if it has one. `add` adds one to the printer. */
static qn_texts take_members(printer *self, void (*add)(printer *self, qn_token token)) {
    qn_texts members = {0};
    qn_text *text = self->text;
    bool is_named = false;
    for (qn_token token; (token = next_token(self)).kind != QN_TOKEN_END;) {
        if (!is_named) {
            *QN_PUSH(&members) = (qn_text){0};
        }
        is_named = token.kind == QN_TOKEN_NAME;
        self->text = QN_LAST(&members);
        add(self, token);
    }
    self->text = text;
    return members;
}

/* In a run, `next` is the first member of the second turn; otherwise NULL. */
static void add_members(printer *self, const qn_text *members, size_t count, const qn_text *next) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            qn_text_add(self->text, ",");
            add_gap(self);
        }
        if (!self->whole && count > MOST_ITEMS && i == FIRST_ITEMS) {
            qn_text_add(self->text, "...");
            self->has_abridged = true;
            i = count - LAST_ITEMS - 1;
        } else if (next != NULL) {
            qn_text_add_folded_item(self->text, &members[i], &next[i]);
        } else {
            qn_text_add(self->text, qn_text_string(&members[i]));
        }
    }
}

static void add_fold(printer *self, const char *brackets, const qn_texts *members, qn_fold fold) {
    const qn_text *first = fold.period > 0 ? &members->items[fold.first] : NULL;
    qn_text_add_bytes(self->text, brackets, 1);
    add_mark(self, QN_MARK_OPEN);
    add_members(self, first, fold.period, fold.turns > 1 ? first + fold.period : NULL);
    add_mark(self, QN_MARK_CLOSE);
    qn_text_add_bytes(self->text, brackets + 1, 1);
    if (fold.turns > 1) {
        qn_text_format(self->text, " * %zu", fold.turns);
        self->has_abridged = self->has_folded = true;
    }
}

/* One fold of them all, unless they are too long, and runs make them a third shorter and fit a
 * screen. */
static qn_folds folds_of(const printer *self, const qn_texts *members, size_t most_members) {
    size_t bytes = 0;
    for (size_t i = 0; i < members->len; i++) {
        bytes += members->items[i].len;
    }
    const bool is_long = members->len > most_members || bytes > SCREEN_BYTES;
    qn_folds folds =
        self->folds && is_long ? qn_fold_items(members->items, members->len) : (qn_folds){0};
    size_t left = 0;
    size_t shown = 0;
    for (size_t i = 0; i < folds.len; i++) {
        const size_t period = folds.items[i].period;
        left += period;
        shown += 1 + (period > MOST_ITEMS ? FIRST_ITEMS + LAST_ITEMS : period);
    }
    if (folds.len == 0 || 3 * left > 2 * members->len ||
        shown > QN_MAX(most_members, (size_t)MOST_ITEMS)) {
        folds.len = 0;
        *QN_PUSH(&folds) = (qn_fold){0, members->len, 1};
    }
    return folds;
}

static void add_bracketed(printer *self, qn_token token) {
    const char *brackets = token.kind == QN_TOKEN_LIST   ? "[]"
                           : token.kind == QN_TOKEN_CALL ? "()"
                                                         : "{}";
    qn_texts members = take_members(self, add_value);
    qn_folds folds = {0};
    if (token.kind == QN_TOKEN_LIST) {
        folds = folds_of(self, &members, MOST_ITEMS);
    } else if (members.len > 0 || token.len == 0) {
        *QN_PUSH(&folds) = (qn_fold){0, members.len, 1};
    }
    qn_text_add_printable(self->text, token.text);
    add_mark(self, folds.len > 1 ? QN_MARK_OPEN : "");
    for (size_t i = 0; i < folds.len; i++) {
        qn_text_add(self->text, i > 0 ? " +" QN_MARK_GAP : "");
        add_fold(self, brackets, &members, folds.items[i]);
    }
    add_mark(self, folds.len > 1 ? QN_MARK_CLOSE : "");
    if (!self->whole && members.len > FIRST_ITEMS) {
        qn_text_format(self->text, " (%zu items)", members.len);
    }
    QN_RELEASE(&folds);
    qn_texts_release(&members);
}

/* Such as 0 -> 1, or with a weight 0 -> 1 (5). */
static void add_edge(printer *self, const char *link) {
    for (size_t nth = 0; next_token(self).kind == QN_TOKEN_NAME; nth++) {
        const char *number = next_token(self).text;
        qn_text_format(self->text,
                       nth == 0   ? "%s %s "
                       : nth == 1 ? "%s%.0s"
                                  : " (%s)%.0s",
                       number, link);
    }
}

static void add_arrow(printer *self) {
    const char *separator = "";
    for (qn_token token; (token = next_token(self)).kind != QN_TOKEN_END; separator = " -> ") {
        qn_text_add(self->text, separator);
        add_value(self, token);
    }
}

static void add_call(printer *self, qn_token command) {
    qn_text_add_printable(self->text, command.text);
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

/* A numbered line for each call or run, or with no marks a list. */
static void add_calls(printer *self) {
    qn_texts calls = take_members(self, add_call);
    qn_folds folds = folds_of(self, &calls, SCREEN_CALLS);
    qn_text_add(self->text, "[");
    add_mark(self, QN_MARK_OPEN);
    for (const qn_fold *fold = folds.items; fold < QN_END(&folds); fold++) {
        if (fold->turns > 1) {
            qn_text_format(self->text, QN_MARK_BREAK "%zu-%zu. ", fold->first + 1,
                           fold->first + fold->period * fold->turns);
            add_fold(self, "[]", &calls, *fold);
        }
        for (size_t i = fold->first; i < fold->first + fold->period && fold->turns == 1; i++) {
            self->has_marks ? qn_text_format(self->text, QN_MARK_BREAK "%zu. ", i + 1)
                            : qn_text_add(self->text, i > 0 ? ", " : "");
            qn_text_add(self->text, qn_text_string(&calls.items[i]));
        }
    }
    add_mark(self, calls.len > 0 ? QN_MARK_CLOSE QN_MARK_BREAK : QN_MARK_CLOSE);
    qn_text_add(self->text, "]");
    QN_RELEASE(&folds);
    qn_texts_release(&calls);
}

static void add_value(printer *self, qn_token token) {
    if (token.kind == QN_TOKEN_CALLS) {
        add_calls(self);
    } else if (token.kind == QN_TOKEN_ARROW) {
        add_arrow(self);
    } else if (token.kind == QN_TOKEN_STRING || token.kind == QN_TOKEN_BYTES) {
        add_string(self, token);
    } else if (token.kind == QN_TOKEN_EDGE) {
        add_edge(self, token.text);
    } else if (token.kind >= QN_TOKEN_LIST) {
        add_bracketed(self, token);
    } else {
        qn_text_add_printable(self->text, token.text);
        qn_text_add(self->text, token.kind == QN_TOKEN_NAME ? " = " : "");
    }
}

void qn_text_add_values(qn_text *text, const qn_printed *printed) {
    printer self = {.text = text, .printed = printed, .whole = true};
    qn_texts draws = take_members(&self, add_value);
    add_members(&self, draws.items, draws.len, NULL);
    qn_texts_release(&draws);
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

/* Leaves the draw in the printer's text, with its marks. */
static void take_marked_draw(printer *self, qn_token name) {
    qn_text *marked = self->text;
    qn_text_truncate(marked, 0);
    add_value(self, name);
    add_value(self, qn_printed_read(self->printed, &self->at));
    if (!self->whole && marked->len > MOST_BYTES) {
        qn_text_truncate(marked, character_start(marked->items, MOST_BYTES));
        qn_text_add(marked, QN_MARK_GAP "...");
        self->has_abridged = true;
    }
}

bool qn_text_add_value_lines(qn_text *text, const qn_printed *printed, const char *indent,
                             qn_value_length length) {
    qn_text marked = {0};
    printer self = {&marked, printed, .whole = length == QN_WHOLE_VALUES, .has_marks = true,
                    .folds = length == QN_FOLDED_VALUES};
    while (self.at < printed->stream.len) {
        const size_t from = self.at;
        const qn_token token = qn_printed_read(printed, &self.at);
        if (token.kind == QN_TOKEN_NAME) {
            take_marked_draw(&self, token);
            qn_text_add_laid_out(text, marked.items, indent);
        }
        add_notes(text, printed, from, self.at, indent);
    }
    QN_RELEASE(&marked);
    return self.has_abridged;
}

bool qn_text_add_folded_draw(qn_text *text, const qn_printed *printed, const char *name) {
    qn_text marked = {0};
    qn_text lines = {0};
    printer self = {&marked, printed, .has_marks = true, .folds = true};
    size_t found = 0;
    bool is_folded = false;
    for (qn_token token; (token = next_token(&self)).kind == QN_TOKEN_NAME;) {
        self.has_folded = false;
        take_marked_draw(&self, token);
        if (strcmp(token.text, name) == 0 && found++ == 0) {
            is_folded = self.has_folded;
            qn_text_add_laid_out(&lines, marked.items, "");
        }
    }
    qn_text_add(text, found == 1 && is_folded ? lines.items : "");
    QN_RELEASE(&marked);
    QN_RELEASE(&lines);
    return found == 1 && is_folded;
}
