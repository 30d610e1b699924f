#include "harness.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_THREADS = 32
};

typedef struct tasks {
    void (*work)(size_t index, void *shared);
    void *shared;
    size_t count;
    atomic_size_t next;
} tasks;

static void *take_tasks(void *shared) {
    tasks *self = shared;
    for (size_t index = self->next++; index < self->count; index = self->next++) {
        self->work(index, self->shared);
    }
    return NULL;
}

void in_parallel(size_t count, void (*work)(size_t index, void *shared), void *shared) {
    tasks self = {.work = work, .shared = shared, .count = count};
    pthread_t threads[MOST_THREADS];
    const long others = MIN(sysconf(_SC_NPROCESSORS_ONLN), MOST_THREADS) - 1;
    long started = 0;
    while (started < others && pthread_create(&threads[started], NULL, take_tasks, &self) == 0) {
        started++;
    }
    take_tasks(&self);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

qn_result *run_passing(const char *name, void (*body)(void *user), void *user,
                       const qn_options *options) {
    qn_result *result = qn_run(name, body, user, options);
    if (qn_result_status(result) != QN_PASSED) {
        (void)fputs(qn_result_report(result), stderr);
        exit(2);
    }
    return result;
}

void run_quietly(const char *first, ...) {
    char *words[32] = {"quench-bench", "--no-store"};
    int count = 2;
    va_list arguments;
    va_start(arguments, first);
    for (const char *word = first; word != NULL; word = va_arg(arguments, const char *)) {
        words[count++] = (char *)word;
    }
    va_end(arguments);
    (void)fflush(stdout);
    FILE *const terminal = stdout;
    stdout = fopen("/dev/null", "we");
    const int status = qn_main(count, words);
    (void)fclose(stdout);
    stdout = terminal;
    if (status != 0) {
        exit(status);
    }
}

const char *written(const char *path, const char *format, ...) {
    FILE *file = fopen(path, "we");
    va_list arguments;
    va_start(arguments, format);
    if (file == NULL || vfprintf(file, format, arguments) < 0 || fclose(file) != 0) {
        perror(path);
        exit(2);
    }
    va_end(arguments);
    return path;
}

typedef struct batch {
    experiment plan;
    double results[MOST_SEEDS];
    double steps[MOST_SEEDS];
} batch;

static void pose(void *user) {
    give_utility(((const experiment *)user)->posed);
}

run_summary run_one_seed(const experiment *plan, uint64_t seed) {
    const problem *posed = plan->posed;
    const qn_options options = {
        .steps = plan->steps,
        .strategy = plan->strategy,
        .config = plan->config,
        .seed = seed,
        .max_shrinks = QN_NONE,
        .stop_at = QN_AT(plan->enough != 0 ? plan->enough : posed->optimum),
    };
    experiment own = *plan;
    qn_result *result = run_passing(posed->name, pose, &own, &options);
    const run_summary got = {result_of(posed, qn_result_best(result, NULL)),
                             (double)qn_result_cases(result)};
    qn_result_free(result);
    return got;
}

double merit_of(const problem *posed, double result, double steps) {
    /* Nobody waits for so few steps, so to save some of them is worth little. */
    static const double few_steps = 300;
    return (is_minimized(posed) ? -log2(result + 0.5) : log2(fmax(result, 0) + 0.05)) -
           log2(steps + few_steps);
}

static void run_seed(size_t index, void *shared) {
    batch *self = shared;
    const run_summary got = run_one_seed(&self->plan, index + 1);
    self->results[index] = got.result;
    self->steps[index] = got.steps;
}

summary run_experiment(experiment plan) {
    plan.seeds = plan.seeds != 0 ? plan.seeds : SEEDS;
    batch self = {.plan = plan};
    in_parallel(plan.seeds, run_seed, &self);
    return (summary){.median = median_of(self.results, plan.seeds),
                     .mean = gsl_stats_mean(self.results, 1, plan.seeds),
                     .error = gsl_stats_sd(self.results, 1, plan.seeds) / sqrt((double)plan.seeds),
                     .mean_steps = gsl_stats_mean(self.steps, 1, plan.seeds)};
}

double number_after(const char *report, const char *words) {
    const char *told = strstr(report, words);
    return told != NULL ? strtod(told + strlen(words), NULL) : NAN;
}

double median_of(double *values, size_t count) {
    return gsl_stats_median(values, 1, count);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
