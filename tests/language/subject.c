/* A property whose pattern can change between runs. */
#include <quench/quench.h>

#include <stdlib.h>
#include <string.h>

QN_FORALL(no_sevens, .tests = 5000) {
    QN_DRAW(char *, text, qn_regex(getenv("PATTERN"), 0, 20));
    QN_ASSERT(strstr(text, "77") == NULL);
}
