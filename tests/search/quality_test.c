/* A gate on how good the default search is: floors on its mean result in so many steps.
 *
 * Each floor is about 4.5 standard errors short of the mean of many more seeds, so an equally good
 * search with other random numbers passes. To set one again, run this with --many-seeds, which
 * prints those means and errors. */
#include "support/support.h"

#include "moves.h"
#include "problems/problem.h"

typedef struct gate {
    const problem *set;
    const char *name;
    int64_t steps;
    uint64_t seeds;
    double floor;      /* a ceiling, if the problem is minimized */
    const char *needs; /* a family of moves without which the floor is missed, or NULL */
} gate;

/* The steps are few enough that most searches are still climbing, where a loss shows. */
static const gate gates[] = {
    {classic_problems, "isort-64", 50, 200, 0.83, NULL},
    {classic_problems, "qsort-1000", 100, 30, 0.81, NULL},
    {classic_problems, "median3-64", 1000, 80, 0.76, NULL},
    {classic_problems, "hash-64", 1500, 30, 0.18, NULL},
    {classic_problems, "bst-100", 50, 150, 0.86, "patterns"},
    {classic_problems, "path-200", 50, 200, 0.68, NULL},
    {classic_problems, "graph-42", 1000, 50, 0.65, NULL},
    {classic_problems, "prefix-32", 100, 200, 0.79, NULL},
    {classic_problems, "tree-50", 300, 50, 0.77, "spans"},
    {classic_problems, "rastrigin-10", 1000, 100, 4.9, NULL},
    {awkward_problems, "brackets-100", 300, 150, 0.82, "order"},
    {awkward_problems, "haystack-128", 300, 150, 0.59, NULL},
    {awkward_problems, "ledger-32", 2000, 80, 0.11, NULL},
    {field_problems, "knapsack-60", 1000, 50, 0.87, NULL},
    {field_problems, "probing-100", 1500, 30, 0.49, NULL},
    {field_problems, "queens-32", 1000, 80, 5.0, NULL},
    {field_problems, "request-24", 2000, 60, 0.135, NULL},
    {needy_problems, "dials-4", 150, 200, 790, "values"},
    {needy_problems, "arch-40", 1000, 80, 29, "order"},
    {needy_problems, "sieve-100", 1000, 60, 0.83, "items"},
    {needy_problems, "stride-100", 100, 150, 0.98, "patterns"},
    {graph_problems, "triangles", 1000, 20, 0.69, NULL},
    {graph_problems, "girth", 1000, 20, 0.68, "graphs"},
    {stall_problems, "spfa-200", 1500, 6, 0.15, "graphs"},
    {stall_problems, "chain-1000", 2000, 6, 0.04, "items"},
    {stall_problems, "bits-mask", 5000, 30, 0.9, "values"},
    {stall_problems, "band-bowl", 3000, 30, 0.95, "values"},
    {stall_problems, "euclid", 1500, 30, 0.9, "patterns"},
    {stall_problems, "kmp-delay", 3000, 20, 0.8, "patterns"},
    {stall_problems, "labyrinth-with", 6000, 20, 1.5, NULL},
    {needy_problems, "signed-1000", 50, 100, 0.98, "yours"},
};

enum {
    /* What `seed_count` is without --many-seeds. */
    USUAL_SEED_COUNT = 10
};

BODY(pose) {
    give_utility(user);
}

/* Prints the figure too. `config` may be NULL. */
static bool is_met(const gate *held, const char *config) {
    const problem *posed = problem_named(held->set, held->name);
    const uint64_t seeds = held->seeds * seed_count / USUAL_SEED_COUNT;
    double sum = 0;
    double squares = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        const qn_result *run =
            RUN(pose, (void *)posed, .steps = held->steps, .seed = seed, .config = config,
                .max_shrinks = QN_NONE, .stop_at = QN_AT(posed->optimum));
        assert_status(run, QN_PASSED);
        const double result = result_of(posed, qn_result_best(run, NULL));
        sum += result;
        squares += result * result;
    }
    const double mean = sum / (double)seeds;
    const double variance = fmax(squares / (double)seeds - mean * mean, 0);
    const bool meets = is_as_good(posed, mean, held->floor);
    print_message("%-13s mean %-7.4g standard error %-8.2g floor %-6g %s\n", held->name, mean,
                  sqrt(variance / (double)held->seeds), held->floor, meets ? "met" : "missed");
    return meets;
}

TEST(the_search_meets_every_floor) {
    size_t missed = 0;
    FOR_EACH (held, gates) {
        missed += !is_met(held, NULL);
    }
    assert_int_equal(missed, 0);
}

static const char *config_without(const move_family *family) {
    static const char path[] = "without.yaml";
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    (void)fputs("moves:\n", file);
    for (const char *const *move = family->moves; *move != NULL; move++) {
        (void)fprintf(file, "  %s: 0\n", *move);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

TEST(a_floor_is_missed_without_any_one_family_of_moves) {
    FOR_EACH (family, move_families) {
        print_message("without %s:\n", family->name);
        const char *config = config_without(family);
        size_t missed = 0;
        FOR_EACH (held, gates) {
            if (held->needs != NULL && strcmp(held->needs, family->name) == 0) {
                missed += !is_met(held, config);
            }
        }
        assert_int_not_equal(missed, 0);
    }
}
