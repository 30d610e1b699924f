#include "words.h"

#include <quench/verdict.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static int count_callout(pcre2_callout_block *block, void *user) {
    size_t *callouts = user;
    (void)block;
    return ++*callouts < WORDS_MAX_CALLOUTS ? 0 : PCRE2_ERROR_CALLOUT;
}

size_t words_callouts(const char *text) {
    /* Made once, and kept until the program ends. */
    static pcre2_code *pattern;
    static pcre2_match_data *match;
    static pcre2_match_context *context;
    if (pattern == NULL) {
        int error = 0;
        PCRE2_SIZE offset = 0;
        pattern = pcre2_compile((PCRE2_SPTR)WORDS_PATTERN, PCRE2_ZERO_TERMINATED,
                                PCRE2_AUTO_CALLOUT, &error, &offset, NULL);
        match = pcre2_match_data_create(1, NULL);
        context = pcre2_match_context_create(NULL);
    }
    QN_ASSERTF(pattern != NULL && match != NULL && context != NULL, "PCRE2 could not be set up");

    size_t callouts = 0;
    pcre2_set_callout(context, count_callout, &callouts);
    (void)pcre2_match(pattern, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, match, context);
    return callouts;
}
