/* Numbers that follow n or the turn: a count, a length, an offset, a distinct id, a vertex.
 *
 * Such a number is in a pattern's items as it is where n and i are 0. In a text it is spelt out,
 * and its first item has the mark QN_NUMBER: in a unit it gains its step in each turn, and
 * elsewhere n times that. In a struct it is a field, whose course is in the item's mark. */
#ifndef QN_PATTERN_NUMBERS_H
#define QN_PATTERN_NUMBERS_H

#include "pattern/space.h"

/* A mark's `field` is a format: a width in bytes, perhaps with QN_BIG_ENDIAN; or else QN_DECIMAL.
 */
enum {
    QN_DECIMAL = 0,
    QN_BIG_ENDIAN = 16,
    QN_WIDEST_NUMBER = 8,
    QN_MOST_NUMBER_SYMBOLS = 20
};

typedef struct qn_number {
    uint32_t format;
    uint32_t len; /* in symbols */
    uint64_t value;
    uint64_t step;
} qn_number;

bool qn_can_spell(const qn_drawn_sequence *text, uint32_t format);
/* The greatest value of a format. */
uint64_t qn_greatest_number(uint32_t format);

/* Its `len` is 0 if the symbols do not begin with one. */
qn_number qn_read_number(const qn_alphabet *alphabet, const int64_t *symbols, size_t count,
                         uint32_t format);
/* Returns how many symbols it takes. */
uint32_t qn_spell_number(const qn_alphabet *alphabet, uint64_t value, uint32_t format,
                         int64_t symbols[QN_MOST_NUMBER_SYMBOLS]);

/* The one that begins at a marked item of a list. Its `len` is at least 1. */
qn_number qn_number_at(const qn_alphabet *alphabet, const qn_tree *pattern, uint32_t list,
                       uint32_t item);
/* How many symbols it takes in all, with `from` and so many more steps. */
double qn_symbols_of_number(qn_number number, double from, double count);

/* Whether the item at a node is a struct whose nth field is an integer that can follow a course. */
bool qn_can_follow(const qn_tree *tree, uint32_t item, uint32_t field);
/* Its room, if its bound grows with the size; otherwise NULL. */
const qn_field_room *qn_growing_room(const qn_drawn_sequence *sequence, const qn_tree *pattern,
                                     uint32_t item, uint32_t field);
/* Its value in one turn of a member. A fixed range wraps round. */
int64_t qn_field_at(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item,
                    uint32_t field, uint64_t n, uint64_t turn);
/* The least size at which all of an item's fields are within their bounds, in each of its turns. */
double qn_size_for_fields(const qn_drawn_sequence *sequence, const qn_tree *pattern, uint32_t item,
                          uint64_t n);

/* An *amount* is a pattern that repeats nothing, so that n is only a number in it. This gives that
 * number; its `len` is 0 for any other pattern. */
qn_number qn_amount_of(const qn_space *space, const qn_tree *pattern);

#endif
