/* The plain patterns of a text, in order: what a search by chance would be slow to try. There may
 * be a hundred thousand, so each is only a recipe until it is wanted. */
#ifndef QN_GROWTH_SWEEP_H
#define QN_GROWTH_SWEEP_H

#include "pattern/numbers.h"
#include "pattern/pattern.h"

/* The symbols of a phrase from `from` up to `to`. */
typedef struct qn_slice {
    uint32_t from;
    uint32_t to;
} qn_slice;

struct qn_sweep;

typedef struct qn_recipe {
    void (*make)(const struct qn_sweep *sweep, const struct qn_recipe *recipe, qn_sketch *sketch);
    const qn_symbols *phrase;
    qn_slice unit;
    /* These are as `make` takes them. */
    qn_slice other;
    uint32_t format;
    uint32_t kind;
} qn_recipe;

typedef QN_VEC(qn_recipe) qn_recipes;

/* All zeros is for a space with no text. */
typedef struct qn_sweep {
    const qn_space *space;
    const qn_drawn_sequence *text;
    bool is_binary;     /* some sample is */
    qn_symbols symbols; /* the printable ones first */
    qn_recipes cuts;    /* a word, or a line or a few tokens of a sample, repeated */
    qn_recipes numbers; /* patterns in which numbers or names follow n */
} qn_sweep;

void qn_sweep_init(qn_sweep *self, const qn_space *space);
void qn_sweep_release(qn_sweep *self);

/* These make the nth pattern of a kind, or return false if there are fewer. */

/* One symbol, repeated. */
bool qn_sweep_symbols(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern);
/* Two symbols, repeated. */
bool qn_sweep_pairs(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern);
bool qn_sweep_recipes(const qn_sweep *self, const qn_recipes *recipes, uint64_t nth, qn_rng *rng,
                      qn_tree *pattern);

/* For the files that write recipes. */

/* More than any hunt gets to. */
enum {
    QN_MOST_RECIPES = 1 << 17
};

void qn_add_recipe(qn_recipes *recipes, qn_recipe recipe);
unsigned char qn_first_byte(const qn_sweep *self, int64_t symbol);
bool qn_is_wordy(const qn_sweep *self, int64_t symbol);
/* A token is a word, or any other symbol. */
uint32_t qn_token_end(const qn_sweep *self, const qn_symbols *phrase, uint32_t at);

void qn_sweep_fields(qn_sweep *self);     /* sweep_fields.c */
void qn_sweep_references(qn_sweep *self); /* sweep_references.c */
/* A phrase with one number that is n. */
void qn_sketch_amount(const qn_sweep *sweep, const qn_recipe *recipe, qn_sketch *sketch);

#endif
