/* What `./dev demo` shows: the properties of quicksort.c, regex.c and real/markdown.c, which are
 * linked in, and how far each strategy gets on their subjects. Given flags, it is an ordinary test
 * program. */
#include "subjects/sort.h"
#include "subjects/words.h"

#include <quench/quench.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct act {
    const char *title;
    char *property;
    void (*cost)(void *user); /* the property's target, with no assertion to end the search */
    const char *unit;
    int64_t steps;
    double ceiling; /* the most that the cost can be */
    const char *ceiling_text;
} act;

static void sort_cost(void *user) {
    (void)user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-1000, 1000), 0, 1000));
    qn_maximize(quicksort(xs.items, xs.len));
}

#ifdef HAVE_PCRE2
static void regex_cost(void *user) {
    (void)user;
    QN_DRAW(char *, text, qn_string(0, 40));
    qn_maximize(words_callouts(text));
}
#endif

static const act acts[] = {
    {"Which list of up to 1000 integers makes a naive quicksort quadratic?", "quicksort_stays_fast",
     sort_cost, "comparisons", 2000, 1000 * 999 / 2.0, "the worst case"},
#ifdef HAVE_PCRE2
    {"Which printable text makes PCRE2 backtrack on " WORDS_PATTERN " ?", "regex_stays_fast",
     regex_cost, "callouts", 2000, WORDS_MAX_CALLOUTS, "the match was abandoned"},
#endif
};

static bool show_best(const act *shown, const char *strategy) {
    const qn_options options = {.steps = shown->steps,
                                .strategy = strategy,
                                .stop_at = QN_AT(shown->ceiling),
                                .max_shrinks = QN_NONE};
    qn_result *result = qn_run(shown->property, shown->cost, NULL, &options);
    const bool has_run = qn_result_status(result) == QN_PASSED;
    const double best = qn_result_best(result, NULL);
    if (has_run) {
        printf("    %-10s %8.0f %s after %4" PRIu64 " steps%s%s\n", strategy, best, shown->unit,
               qn_result_cases(result), best >= shown->ceiling ? ": " : "",
               best >= shown->ceiling ? shown->ceiling_text : "");
    } else {
        printf("%s", qn_result_report(result));
    }
    qn_result_free(result);
    return has_run;
}

/* Returns whether the property failed, as it is meant to. */
static bool perform(const act *shown, char *program) {
    printf("\n== %s\n\nThe best of each strategy, given %" PRId64 " steps:\n", shown->title,
           shown->steps);
    if (!show_best(shown, "random") || !show_best(shown, "annealing")) {
        return false;
    }
    printf("\nWith an assertion, the search stops at the first failure and shrinks it:\n\n");
    (void)fflush(stdout); /* shrinking a slow case takes seconds */
    char *flags[] = {program, "--filter", shown->property, NULL};
    return qn_main(3, flags) == 1;
}

#ifdef HAVE_MD4C
/* Later versions of md4c have fixed what this finds, so it may pass. */
static bool hunt_families(char *program) {
    printf("\n== Is the Markdown parser md4c ever quadratic?\n\n");
    (void)fflush(stdout);
    char *flags[] = {program, "--filter", "time_is_linear", "--time-limit-ms", "4000", NULL};
    return qn_main(5, flags) <= 1;
}
#endif

int main(int argc, char **argv) {
    if (argc != 1) {
        return qn_main(argc, argv);
    }
    bool has_found_all = true;
    for (size_t i = 0; i < sizeof acts / sizeof acts[0]; i++) {
        has_found_all &= perform(&acts[i], argv[0]);
    }
#ifdef HAVE_MD4C
    has_found_all &= hunt_families(argv[0]);
#else
    printf("\nThe last part needs md4c (libmd4c-html0-dev), which this build did not find.\n");
#endif
#ifndef HAVE_PCRE2
    printf("\nThe second part needs PCRE2 (libpcre2-dev), which this build did not find.\n");
#endif
    printf("\n%s\n", has_found_all
                         ? "Failing is what these properties are for. Next: docs/tutorial.md."
                         : "A search missed what it should have found.");
    return has_found_all ? 0 : 1;
}
