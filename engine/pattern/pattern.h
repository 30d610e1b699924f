/* Patterns: families of inputs, with one member for each n. choice/marks.h says how they are
 * stored.
 */
#ifndef QN_PATTERN_PATTERN_H
#define QN_PATTERN_PATTERN_H

#include "choice/random.h"
#include "pattern/numbers.h"

enum {
    /* Of one sequence of a pattern. */
    QN_MOST_PATTERN_ITEMS = 1200,
    QN_MOST_VARIED_ITEMS = 64
};

/* expand.c */

typedef struct qn_extent {
    uint64_t size;   /* the least qn_size() at which the member fits */
    double quantity; /* its bytes if the input is texts, and otherwise that size; of an amount, n */
} qn_extent;

qn_extent qn_pattern_extent(const qn_space *space, const qn_tree *pattern, uint64_t n);
/* The greatest n whose member has at most this size and quantity; it may be 0. */
uint64_t qn_pattern_greatest(const qn_space *space, const qn_tree *pattern, uint64_t size);
/* Makes `proposal` a member. `scratch` is kept from call to call. */
qn_extent qn_pattern_expand(const qn_space *space, const qn_tree *pattern, uint64_t n,
                            qn_tree *proposal, qn_nodes *scratch);

/* What a ramp adds to a scalar in each turn. */
double qn_ramp_step(const qn_shape *shape, qn_mark mark);

/* complete.c, join.c and compose.c */

/* Makes a sound pattern of what a move has left: holes are filled, a proposal with no sequence is
 * replaced by a fresh pattern, and something is repeated. `comparisons` may be NULL. */
void qn_pattern_complete(const qn_space *space, const struct qn_comparisons *comparisons,
                         const qn_tree *proposal, qn_rng *rng, qn_tree *pattern);

typedef struct qn_sketch_item {
    int64_t symbol;
    qn_mark mark;
} qn_sketch_item;

/* The items of one text. All but `text` start as zeros. */
typedef struct qn_sketch {
    const qn_drawn_sequence *text;
    QN_VEC(qn_sketch_item) items;
    qn_mark next;
} qn_sketch;

/* A pattern that has a sketch as one of its texts. Any other sequence is fresh. */
void qn_pattern_of_sketch(const qn_space *space, const qn_sketch *sketch, qn_rng *rng,
                          qn_tree *pattern);

/* Makes a proposal in which another pattern's units come after this one's, so that what the first
 * leaves behind may be looked up by the second. Returns false if they are in different sequences.
 */
bool qn_pattern_join(qn_tree *pattern, const qn_tree *later, qn_rng *rng);

/* Appends an item to a tree that is being built. */
void qn_add_symbol(qn_tree *pattern, const qn_drawn_sequence *sequence, int64_t symbol,
                   qn_mark mark);

/* sketch.c */

/* What is added from now on comes so many times n times; with 0, once. */
void qn_sketch_unit(qn_sketch *sketch, uint32_t times);
void qn_sketch_symbols(qn_sketch *sketch, const int64_t *symbols, size_t count);
void qn_sketch_counter(qn_sketch *sketch);
/* With no step, it is plain symbols. */
void qn_sketch_number(qn_sketch *sketch, qn_number number);

/* variants.c */

/* Changes what a short pattern repeats, in the nth way. Returns false if there are fewer. */
bool qn_pattern_vary(qn_tree *pattern, bool is_binary, uint32_t nth);

/* infer.c */

/* Finds the runs in a case's sequences, and makes a pattern in which those repeat. Returns the n of
 * the member that is most like the case, or 0 if there are no runs. */
uint64_t qn_pattern_infer(const qn_space *space, const qn_tree *record, qn_tree *pattern);
/* The same for a case whose first text is these bytes, with no need to run it. */
bool qn_pattern_of_bytes(const qn_space *space, const qn_text *bytes, qn_tree *pattern);

/* notation.c */

/* Such as: "- " * n + "x" + "\n" * 2n */
void qn_text_add_pattern(qn_text *text, const qn_space *space, const qn_tree *pattern);

/* document.c: a pattern as plain choices, for a file. docs/formats.md has the format. */

void qn_pattern_to_document(const qn_space *space, const qn_tree *pattern, qn_tree *document);
/* On failure it adds the cause to `error`. */
bool qn_pattern_from_document(const qn_space *space, const qn_tree *document, qn_tree *pattern,
                              qn_text *error);

#endif
