/* Is a regular expression ever slower than linear on PCRE2?
 *
 *     slow_regex '^(\w+\s?)*$' [FLAGS]
 *
 * If so, it prints the pattern of the slow texts and exits with 1. The cost is counted, so a seed
 * repeats the verdict. */
#include <quench/quench.h>

#include <stdio.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static const char *pattern;
static pcre2_code *compiled;
static pcre2_match_data *match;
static pcre2_match_context *context;

typedef struct progress {
    size_t steps;
    size_t position;
} progress;

/* PCRE2 calls this before each item. A repeat of one character runs with no call, so the characters
 * that it passed over count too. */
static int count_step(pcre2_callout_block *block, void *user) {
    progress *made = user;
    const size_t position = block->current_position;
    made->steps += 1 + (position > made->position ? position - made->position : 0);
    made->position = position;
    return 0;
}

QN_FORALL_TARGETED(matching_is_linear, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_with_near_misses(qn_regex(pattern, 0, qn_size())));
    progress made = {0};
    pcre2_set_callout(context, count_step, &made);
    (void)pcre2_match(compiled, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, match, context);
    qn_maximize(made.steps);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        (void)fprintf(stderr, "Usage: %s PATTERN [FLAGS]\n", argv[0]);
        return 2;
    }
    pattern = argv[1];
    int error = 0;
    PCRE2_SIZE offset = 0;
    compiled = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                             PCRE2_UTF | PCRE2_AUTO_CALLOUT, &error, &offset, NULL);
    if (compiled == NULL) {
        PCRE2_UCHAR message[200];
        pcre2_get_error_message(error, message, sizeof message);
        (void)fprintf(stderr, "PCRE2, at column %zu: %s\n", offset + 1, (const char *)message);
        return 2;
    }
    match = pcre2_match_data_create(1, NULL);
    context = pcre2_match_context_create(NULL);
    /* The pattern gives way to a flag: what was saved for another one would mean nothing here. */
    argv[1] = (char[]){"--no-store"};
    return qn_main(argc, argv);
}
