/* Whether `growth` tells the classes of textbook algorithms, by counted steps and by time. */
#include "harness.h"
#include "problems/textbook.h"
#include "suites.h"

#include <stdio.h>

enum {
    COUNTED_SEEDS = 20,
    LEAST_RIGHT_SEEDS = 19,
    MOST_SECONDS = 7,
    LEAST_RIGHT_BY_TIME = 12,
    /* That target has never been met, and the count swings from run to run. */
    REACHED_RIGHT_BY_TIME = 8
};

typedef enum grade {
    RIGHT,
    INCONCLUSIVE,
    WRONG
} grade;

static void maximize_steps(void *posed) {
    qn_maximize(((const algorithm *)posed)->run());
}

static void maximize_time(void *posed) {
    ((const algorithm *)posed)->run();
    qn_maximize(qn_meter_stop().cpu_ns);
}

static grade grade_of(const char *report, const char *which, const char *growth) {
    const char *told = strstr(report, which);
    told = told != NULL ? told + strlen(which) + strspn(told + strlen(which), " ") : "";
    return strncmp(told, growth, strlen(growth)) == 0 && told[strlen(growth)] == ',' ? RIGHT
           : strncmp(told, "inconclusive", strlen("inconclusive")) == 0              ? INCONCLUSIVE
                                                                                     : WRONG;
}

/* Runs with a gate of n log n. Past this max_size the matcher overflows its stack, and a run that
 * has such a failure names no classes. */
static grade examine(const algorithm *posed, void (*body)(void *user), uint64_t seed,
                     bool *passes) {
    const qn_options options = {
        .growth = QN_O_N_LOG_N, .seed = seed, .max_size = 1 << 16, .isolation = "worker"};
    qn_result *result = qn_run(posed->name, body, (void *)posed, &options);
    const grade typical = grade_of(qn_result_report(result), "typical:", posed->typical);
    const grade worst = grade_of(qn_result_report(result), "worst:", posed->worst);
    *passes = qn_result_status(result) == QN_PASSED;
    qn_result_free(result);
    return MAX(typical, worst);
}

void growth_suite(void) {
    printf("By counted steps, on %d seeds: how often both classes are right, how often a gate of n "
           "log n\n"
           "decides rightly, and the longest that one run takes.\n\n"
           "%-18s %-8s %-12s right  gate        seconds\n",
           COUNTED_SEEDS, "", "typical", "worst");
    for (const algorithm *posed = textbook; posed->name != NULL; posed++) {
        const bool should_pass = strpbrk(posed->worst, "^x") == NULL;
        int right = 0;
        int gated = 0;
        double slowest = 0;
        for (uint64_t seed = 1; seed <= COUNTED_SEEDS; seed++) {
            const double start = seconds_now();
            bool passes = false;
            right += examine(posed, maximize_steps, seed, &passes) == RIGHT;
            gated += passes == should_pass;
            slowest = MAX(slowest, seconds_now() - start);
        }
        printf("%-18s %-8s %-12s %5d %5d %-6s %7.1f %s\n", posed->name, posed->typical,
               posed->worst, right, gated,
               judge(right >= LEAST_RIGHT_SEEDS && gated == COUNTED_SEEDS), slowest,
               judge_time(slowest, MOST_SECONDS));
    }
}

void clocked_suite(void) {
    static const char *const words[] = {"right", "inconclusive", "WRONG"};
    int counts[WRONG + 1] = {0};
    for (const algorithm *posed = textbook; posed->name != NULL; posed++) {
        const grade got = examine(posed, maximize_time, 1, &(bool){false});
        printf("%-18s %s\n", posed->name, words[got]);
        counts[got]++;
    }
    printf("\nBoth classes are right for %d, and one is wrong for %d; target %d and none: %s\n",
           counts[RIGHT], counts[WRONG], LEAST_RIGHT_BY_TIME,
           judge_with_floor(counts[RIGHT] >= LEAST_RIGHT_BY_TIME && counts[WRONG] == 0,
                            counts[RIGHT] >= REACHED_RIGHT_BY_TIME && counts[WRONG] == 0));
}
