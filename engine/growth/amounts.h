/* A number that is itself the size: a few bytes that declare a huge count, or ask for a huge
 * repeat. To cost as much as a number says is no fault by itself. It is one if a short input passes
 * the memory limit, or takes about a second. */
#ifndef QN_GROWTH_AMOUNTS_H
#define QN_GROWTH_AMOUNTS_H

#include "growth/causes.h"
#include "growth/screen.h"

/* Its suspect is a cost that follows the number, and is not known to. */
void qn_screen_amount(qn_screen *screen);

/* Raises the number until a member passes a limit. That is then a family, unless its cause has one.
 * Returns that cause until the next call, or NULL if it is harmless. `saved` is the pattern's file,
 * or NULL. */
const qn_known_amount *qn_consider_amount(qn_causes *causes, const qn_tree *pattern,
                                          const qn_saved_case *saved);

/* If a case passed a limit only because of a number in it, that family's place; or QN_ABSENT. */
size_t qn_amount_of_failure(qn_causes *causes, const qn_findings *failure);

#endif
