/* What a final case prints: its values and notes, as a stream of tokens.
 *
 * Generators write it as they draw, before the property can overwrite a value. The stream is plain
 * bytes and may stop anywhere, since a case may; the reports read it. */
#ifndef QN_CASE_PRINTED_H
#define QN_CASE_PRINTED_H

#include "base/text.h"

typedef enum qn_token_kind {
    QN_TOKEN_END,  /* of a list, record or call, or of the stream */
    QN_TOKEN_NAME, /* of the value that follows */
    QN_TOKEN_NOTE,
    QN_TOKEN_ATTACHMENT, /* a file's name, a zero, and its bytes */
    QN_TOKEN_HOTTEST,    /* one of the places that ran most often, and how often */
    QN_TOKEN_CALLER,     /* of the traced block; the nearest comes first */
    QN_TOKEN_JSON,       /* all the values at once, in a result that was read back */
    QN_TOKEN_INTEGER,
    QN_TOKEN_REAL,
    QN_TOKEN_BOOL,
    QN_TOKEN_NULL,
    QN_TOKEN_WORD,
    QN_TOKEN_STRING,
    QN_TOKEN_BYTES,
    /* These hold values, up to their END. */
    QN_TOKEN_LIST,
    QN_TOKEN_RECORD, /* of named values; its text is a variant's name, or empty */
    QN_TOKEN_CALLS,  /* of a machine: a record for each, whose result is named QN_RETURNED */
    QN_TOKEN_ARROW,  /* of an argument and a result */
    QN_TOKEN_CALL,   /* its text is the function that was applied to them */
    QN_TOKEN_EDGE    /* a record of two ends and perhaps a weight; its text joins the ends */
} qn_token_kind;

#define QN_RETURNED "returned"
#define QN_UNDIRECTED_GRAPH "graph"

/* Whether a token is no part of the values, among which it may come anywhere. */
static inline bool qn_is_aside(qn_token_kind kind) {
    return kind >= QN_TOKEN_NOTE && kind <= QN_TOKEN_CALLER;
}

typedef struct qn_printed {
    qn_text stream;
    bool cannot_grow; /* so it ends where a token does not fit */
    bool is_full;
} qn_printed;

/* These do nothing if `printed` is NULL, as it is for every case but the final one. */

void qn_print_bytes(qn_printed *printed, qn_token_kind kind, const void *bytes, size_t len);

static inline void qn_print_token(qn_printed *printed, qn_token_kind kind, const char *text) {
    if (printed != NULL) {
        qn_print_bytes(printed, kind, text, strlen(text));
    }
}

static inline void qn_print_end(qn_printed *printed) {
    qn_print_token(printed, QN_TOKEN_END, "");
}

/* A place to go back to, if what follows turns out not to be part of the case. */
size_t qn_printed_mark(const qn_printed *printed);
void qn_printed_rewind(qn_printed *printed, size_t mark);
/* Puts all that follows a mark at an earlier one. */
void qn_printed_move_back(qn_printed *printed, size_t mark, size_t earlier);

typedef struct qn_token {
    qn_token_kind kind;
    const char *text; /* terminated, but strings and bytes may hold zeros */
    size_t len;
} qn_token;

/* Reads the token at `*at` and moves past it. */
qn_token qn_printed_read(const qn_printed *printed, size_t *at);

#endif
