#include "harness.h"

#include <gsl/gsl_statistics_double.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_THREADS = 32
};

typedef struct batch {
    experiment plan;
    atomic_size_t next;
    double results[MOST_SEEDS];
    double steps[MOST_SEEDS];
} batch;

static void give_utility(void *user) {
    const problem *posed = ((const experiment *)user)->posed;
    const double utility = posed->utility();
    if (is_minimized(posed)) {
        qn_minimize(utility);
    } else {
        qn_maximize(utility);
    }
}

static void *run_seeds(void *shared) {
    batch *self = shared;
    const problem *posed = self->plan.posed;
    for (size_t i; (i = self->next++) < self->plan.seeds;) {
        const qn_options options = {
            .steps = self->plan.steps,
            .strategy = self->plan.strategy,
            .config = self->plan.config,
            .seed = i + 1,
            .max_shrinks = QN_NONE,
            .stop_at = QN_AT(self->plan.enough != 0 ? self->plan.enough : posed->optimum),
        };
        qn_result *result = qn_run(posed->name, give_utility, &self->plan, &options);
        if (qn_result_status(result) != QN_PASSED) {
            (void)fputs(qn_result_report(result), stderr);
            exit(2);
        }
        self->results[i] =
            qn_result_best(result, NULL) / (is_minimized(posed) ? 1 : posed->optimum);
        self->steps[i] = (double)qn_result_cases(result);
        qn_result_free(result);
    }
    return NULL;
}

summary run_experiment(experiment plan) {
    plan.seeds = plan.seeds != 0 ? plan.seeds : SEEDS;
    batch self = {.plan = plan};
    pthread_t threads[MOST_THREADS];
    const long helpers = MIN(sysconf(_SC_NPROCESSORS_ONLN), MOST_THREADS) - 1;
    long started = 0;
    while (started < helpers && pthread_create(&threads[started], NULL, run_seeds, &self) == 0) {
        started++;
    }
    run_seeds(&self);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    return (summary){.median = median_of(self.results, plan.seeds),
                     .mean = gsl_stats_mean(self.results, 1, plan.seeds),
                     .mean_steps = gsl_stats_mean(self.steps, 1, plan.seeds)};
}

double median_of(double *values, size_t count) {
    return gsl_stats_median(values, 1, count);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int targets_met;
static int targets_missed;

const char *judge(bool is_met) {
    ++*(is_met ? &targets_met : &targets_missed);
    return is_met ? "met" : "MISSED";
}

bool print_verdict(void) {
    if (targets_met + targets_missed > 0) {
        printf("%d of %d targets met\n", targets_met, targets_met + targets_missed);
    }
    return targets_missed == 0;
}
