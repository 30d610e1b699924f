/* A case as a file. docs/formats.md has the format. */
#ifndef QN_STORE_SAVED_CASE_H
#define QN_STORE_SAVED_CASE_H

#include "case/printed.h"
#include "choice/tree.h"

typedef enum qn_saved_kind {
    QN_SAVED_FAILURE,
    QN_SAVED_FOUND,
    QN_SAVED_BEST,
    QN_SAVED_FRONT,    /* a point of the Pareto front */
    QN_SAVED_COVERAGE, /* it reached new code, and seeds the next search */
    QN_SAVED_WITNESS,  /* the worst case of a ladder */
    QN_SAVED_FAMILY,   /* its tree is a pattern's document, or the last case of its series */
    QN_SAVED_PATTERN   /* a pattern's document, which only seeds the next hunt */
} qn_saved_kind;

typedef struct qn_sized_case {
    uint64_t size;
    qn_tree tree;
} qn_sized_case;

/* All zeros is empty. Its texts are as qn_text_add_printable leaves them. */
typedef struct qn_saved_case {
    qn_text path;
    qn_text property;
    qn_saved_kind kind;
    qn_text message; /* of a failure, or of a gate that failed */

    /* Of a best case. */
    qn_text label;
    qn_text place; /* of a hot spot, unless the file is older than this key */
    bool minimized;
    double score; /* -INFINITY if it no longer has one */

    bool is_draft; /* a failure that is still being shrunk */

    /* Of a family, which has a label and a place too, and its class in its message. */
    qn_texts callers;
    bool is_accepted;
    qn_text why;                  /* it is accepted */
    QN_VEC(qn_sized_case) series; /* the smaller cases of one that has no pattern */

    uint64_t size;
    qn_text values; /* for people; empty in a case that is saved while its search runs */
    qn_tree tree;
} qn_saved_case;

const char *qn_saved_kind_name(qn_saved_kind kind);

/* What a case has as its `values`. */
void qn_text_add_saved_values(qn_text *text, const qn_printed *printed);

/* What a family's message begins with. */
#define QN_GROWS_AS "it grows as "

/* `saved` must be empty, and be released even on failure, which adds the place and the cause to
 * `error`. */
bool qn_saved_case_read(qn_saved_case *saved, const char *path, qn_text *error);
/* The same from a text, which messages call `name`. */
bool qn_saved_case_parse(qn_saved_case *saved, const char *text, const char *name, qn_text *error);
void qn_text_add_saved_case(qn_text *text, const qn_saved_case *saved);
void qn_saved_case_release(qn_saved_case *saved);

#endif
