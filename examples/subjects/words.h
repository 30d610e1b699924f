/* Code under test: a check, by the system's PCRE2, that a text is words with spaces between. */
#ifndef EXAMPLES_SUBJECTS_WORDS_H
#define EXAMPLES_SUBJECTS_WORDS_H

#include <stddef.h>

#define WORDS_PATTERN "^(\\w+\\s?)*$"

enum {
    /* A match is abandoned here, since a few dozen letters would keep it busy for days. */
    WORDS_MAX_CALLOUTS = 1100000
};

/* Matches the text, and returns how many items of the pattern PCRE2 tried on the way. */
size_t words_callouts(const char *text);

#endif
