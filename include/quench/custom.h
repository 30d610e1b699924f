/* Your own ways to make, shrink and print values. */
#ifndef QUENCH_CUSTOM_H
#define QUENCH_CUSTOM_H

#include <quench/gen.h>

#include <stdio.h>

QN_BEGIN_DECLS_

/* The randomness of a QN_CUSTOM generator. */
typedef struct qn_dice qn_dice;

/* From 0 to `most`. */
QN_API_ uint64_t qn_roll(qn_dice *dice, uint64_t most);
/* From 0 to 1. */
QN_API_ double qn_roll_unit(qn_dice *dice);

typedef void qn_make_fn(void *out, size_t size, qn_dice *dice, void *user);

/* What `make` writes to `out`, which starts as zeros, from qn_size() and rolls of the dice. It is
 * searched and shrunk by changing the rolls, so let lower ones give simpler values, or else use
 * qn_no_shrink. It is printed as its rolls. */
#define QN_CUSTOM(type, make, user) qn_custom(QN_TYPE(type), #make, make, user)
QN_API_ const qn_gen *qn_custom(qn_type type, const char *name, qn_make_fn *make, void *user);

/* The values of `gen`, which cannot be turned back into choices by itself: QN_CUSTOM, QN_COMPOSE or
 * a QN_MAP with no inverse. `domain` gives the same type, and can give all those values. They
 * are then printed as its are, and take neighbors, shrinkers and starting values.
 *
 * A value that came in one of those ways is then searched and shrunk within the domain.
 * If that has values which the property must not see, filter it. */
QN_API_ const qn_gen *qn_with_domain(const qn_gen *gen, const qn_gen *domain);

/* Edits a private deep copy of a value into its candidate number `index`, from 0, or returns false
 * if it has no more. The simplest should come first. */
typedef bool qn_shrinker_fn(void *value, size_t index, void *user);

/* Shrinks by this function alone: the first candidate that still fails is taken, and shrunk in
 * turn. One that the generator could not give, or that was seen before, is skipped. */
QN_API_ const qn_gen *qn_with_shrinker(const qn_gen *gen, qn_shrinker_fn *shrinker, void *user);
/* The value is never shrunk, though a list may still lose it. */
QN_API_ const qn_gen *qn_no_shrink(const qn_gen *gen);

typedef void qn_printer_fn(FILE *out, const void *value, void *user);

/* Reports show the value as `printer` writes it. */
QN_API_ const qn_gen *qn_with_printer(const qn_gen *gen, qn_printer_fn *printer, void *user);

QN_END_DECLS_

#endif
