/* `./dev fit`: fits the search's constants to the benchmark problems, but for those held out.
 *
 * In each round, every constant is moved up or down at random, and the search is measured that way
 * and the opposite way on one seed. All then drift towards the better side. A constant keeps its
 * new value only if its pull was beyond chance. */
#include "fit/constants.h"
#include "harness.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_ROUNDS = 800,
    CHECKING_SEEDS = 100,
    SENSING_SEEDS = 20,
    MOST_RUNS = 256
};

static const int64_t budgets[] = {1000, 3000};
/* In natural logarithms: how far a constant is moved to be measured, and how far it drifts for each
 * unit of merit. */
static const double probing_shift = 0.4;
static const double drift = 0.08;
/* In standard errors. */
static const double beyond_chance = 2;
/* A constant that may be this many times greater or smaller, to no effect, earns nothing. */
static const double idle_factor = 8;

static const problem *const fitted_sets[] = {classic_problems, awkward_problems, field_problems,
                                             hostile_problems, needy_problems,   NULL};
static const problem *const held_out_sets[] = {held_out_problems, NULL};

typedef struct sweep {
    uint64_t seed;
    size_t count;
    experiment plans[MOST_RUNS];
    double merits[MOST_RUNS];
} sweep;

static void rate(size_t index, void *shared) {
    sweep *self = shared;
    const experiment *plan = &self->plans[index];
    const run_summary got = run_one_seed(plan, self->seed);
    self->merits[index] = merit_of(plan->posed, got.result, got.steps);
}

/* The mean merit of one search of each problem at each budget. */
static double measure(const problem *const *sets, const double *shifts, uint64_t seed) {
    sweep self = {.seed = seed};
    for (size_t budget = COUNT(budgets); budget-- > 0;) {
        for (const problem *const *set = sets; *set != NULL; set++) {
            for (const problem *posed = *set; posed->name != NULL; posed++) {
                self.plans[self.count++] = (experiment){.posed = posed, .steps = budgets[budget]};
            }
        }
    }
    shift_constants(shifts);
    in_parallel(self.count, rate, &self);
    return gsl_stats_mean(self.merits, 1, self.count);
}

/* Its seeds are none of the benchmarks', and none of the rounds'. */
static void measure_seeds(const problem *const *sets, const double *shifts, double *merits,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        merits[i] = measure(sets, shifts, UINT32_MAX + i);
    }
}

typedef struct gain {
    double mean;
    double error;
} gain;

static gain gain_over(const double *unshifted, const problem *const *sets, const double *shifts,
                      size_t seeds) {
    double gains[CHECKING_SEEDS];
    measure_seeds(sets, shifts, gains, seeds);
    for (size_t i = 0; i < seeds; i++) {
        gains[i] -= unshifted[i];
    }
    return (gain){gsl_stats_mean(gains, 1, seeds),
                  gsl_stats_sd(gains, 1, seeds) / sqrt((double)seeds)};
}

static gain check(const char *title, const problem *const *sets, const double *shifts) {
    double unshifted[CHECKING_SEEDS];
    measure_seeds(sets, (const double[MOST_CONSTANTS]){0}, unshifted, CHECKING_SEEDS);
    const gain got = gain_over(unshifted, sets, shifts, CHECKING_SEEDS);
    printf("On the %s problems, the search is %.3f +/- %.3f times as good.\n", title,
           exp2(got.mean), exp2(got.mean + got.error) - exp2(got.mean));
    return got;
}

static void fit(long rounds, double *shifts) {
    const size_t count = constant_count();
    uint64_t state = 1;
    double squares = 0;
    for (long round = 0; round < rounds; round++) {
        double signs[MOST_CONSTANTS];
        double sides[2][MOST_CONSTANTS];
        for (size_t i = 0; i < count; i++) {
            signs[i] = 2 * instance_number(&state, 2) - 1;
            sides[0][i] = shifts[i] + probing_shift * signs[i];
            sides[1][i] = shifts[i] - probing_shift * signs[i];
        }
        const uint64_t seed = MOST_SEEDS + 1 + (uint64_t)round;
        const double pull =
            drift * (measure(fitted_sets, sides[0], seed) - measure(fitted_sets, sides[1], seed));
        squares += pull * pull;
        for (size_t i = 0; i < count; i++) {
            shifts[i] += pull * signs[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        shifts[i] = fabs(shifts[i]) > beyond_chance * sqrt(squares) ? shifts[i] : 0;
    }
}

static double with_two_digits(double value) {
    const double unit = pow(10, floor(log10(value)) - 1);
    return round(value / unit) * unit;
}

static int refit(long rounds) {
    double shifts[MOST_CONSTANTS] = {0};
    fit(rounds, shifts);
    for (size_t i = 0; i < constant_count(); i++) {
        if (shifts[i] != 0) {
            printf("%-28s %8g -> %g\n", constant_name(i), constant_value(i),
                   with_two_digits(constant_value(i) * exp(shifts[i])));
        }
    }
    const gain fitted = check("fitted", fitted_sets, shifts);
    const gain held_out = check("held-out", held_out_sets, shifts);
    if (fitted.mean <= beyond_chance * fitted.error || held_out.mean < 0) {
        printf("That is no clear gain, so the source is left as it is.\n");
        return 0;
    }
    for (size_t i = 0; i < constant_count(); i++) {
        if (shifts[i] != 0) {
            rewrite_constant(i, with_two_digits(constant_value(i) * exp(shifts[i])));
        }
    }
    printf("The source has the new values. Check them with ./dev bench.\n");
    return 0;
}

/* The moves' weights are left to the suite `ablation`. */
static int find_idle(void) {
    double shifts[MOST_CONSTANTS] = {0};
    double unshifted[SENSING_SEEDS];
    measure_seeds(fitted_sets, shifts, unshifted, SENSING_SEEDS);
    printf("How many times as good the search is with a constant divided and multiplied by %g.\n",
           idle_factor);
    for (size_t i = 0; i < constant_count(); i++) {
        if (strstr(constant_name(i), "weight_of_") != NULL) {
            continue;
        }
        bool matters = false;
        printf("%-28s", constant_name(i));
        for (int sign = -1; sign <= 1; sign += 2) {
            shifts[i] = sign * log(idle_factor);
            const gain got = gain_over(unshifted, fitted_sets, shifts, SENSING_SEEDS);
            matters |= fabs(got.mean) > beyond_chance * got.error;
            printf(" %6.3f", exp2(got.mean));
        }
        printf("%s\n", matters ? "" : "  within chance");
        shifts[i] = 0;
    }
    return 0;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 2 && strcmp(argv[1], "idle") == 0) {
        return find_idle();
    }
    char *end = "";
    const long rounds = argc == 2 ? strtol(argv[1], &end, 10) : USUAL_ROUNDS;
    if (argc > 2 || *end != '\0' || rounds < 1) {
        (void)fputs("Usage: ./dev fit [ROUNDS | idle]\n", stderr);
        return 2;
    }
    return refit(rounds);
}
