/* Finds a short text on which PCRE2 backtracks catastrophically. It is meant to fail.
 *
 * The generator knows nothing of the pattern: it gives any printable ASCII. */
#include "subjects/words.h"

#include <quench/quench.h>

QN_FORALL_TARGETED(regex_stays_fast, .steps = 2000) {
    QN_DRAW(char *, text, qn_string(0, 40));
    size_t callouts = words_callouts(text);
    qn_maximize(callouts);
    QN_ASSERT_LE(callouts, 1000000);
}
