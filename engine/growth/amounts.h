/* A number that is itself the size: a few bytes that declare a huge count, or ask for a huge
 * repeat. To cost as much as a number says is no fault by itself. It is one if a short input passes
 * the memory limit, or takes about a second. */
#ifndef QN_GROWTH_AMOUNTS_H
#define QN_GROWTH_AMOUNTS_H

#include "growth/causes.h"
#include "growth/screen.h"

/* Its suspect is a cost that follows the number, and is not known to. */
void qn_screen_amount(qn_screen *screen);

/* Raises the number until a member passes a limit, and returns whether one does. That is then a
 * family, unless its cause has one. `saved` is the pattern's file, or NULL. */
bool qn_consider_amount(qn_causes *causes, const qn_tree *pattern, const qn_saved_case *saved);

/* Whether a case passed a limit only because of a number in it. */
bool qn_is_member_of_amount(qn_causes *causes, const qn_findings *failure);

#endif
