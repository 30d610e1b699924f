/* How time grows with the properties of a run and the size of a case, and memory with the steps. */
#include "harness.h"
#include "suites.h"

#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LEAST_ITEMS = 100,
    MOST_ITEMS = 1000000,
    MANY_PROPERTIES = 2000,
    LONG_SEARCH = 10000000,
    /* Not a share of the heap, which holds what earlier suites left. */
    MOST_GROWTH_BYTES = 4096
};

static void maximize_sum(void *user) {
    const size_t len = *(const size_t *)user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 255), len, len));
    int64_t total = 0;
    for (size_t i = 0; i < xs.len; i++) {
        total += xs.items[i];
    }
    qn_maximize(total);
}

static void measure_time(void) {
    /* Quadratic work would make it 10,000; leaving the caches explains a few. */
    static const double most_growth = 4;
    static const double most_ns = 6;
    double slowest = 0;
    double first = 0;
    double last = 0;
    printf("%9s  ns for each item of a case\n", "items");
    for (size_t len = LEAST_ITEMS; len <= MOST_ITEMS; len *= 10) {
        const qn_options options = {
            .steps = MAX(100000000 / (int64_t)len, 1000), .seed = 1, .max_shrinks = QN_NONE};
        const double start = seconds_now();
        qn_result_free(run_passing("sum", maximize_sum, &len, &options));
        last = (seconds_now() - start) * 1e9 / (double)options.steps / (double)len;
        first = first > 0 ? first : last;
        slowest = MAX(slowest, last);
        printf("%9zu  %.2f\n", len, last);
    }
    printf("An item costs at most %.1f ns; target %g: %s\n", slowest, most_ns,
           judge_time(slowest, most_ns));
    printf("An item of the largest costs %.1f times one of the smallest; target under %g: %s\n",
           last / first, most_growth, judge(last / first < most_growth));
}

typedef struct watch {
    uint64_t steps;
    uint64_t next;
    size_t warm_bytes;
    size_t bytes;
} watch;

static void watch_memory(void *user) {
    watch *self = user;
    size_t len = 64;
    maximize_sum(&len);
    if (++self->steps == self->next) {
        const struct mallinfo2 heap = mallinfo2();
        self->bytes = heap.uordblks + heap.hblkhd;
        self->warm_bytes = self->warm_bytes > 0 ? self->warm_bytes : self->bytes;
        printf("%9" PRIu64 "  %zu\n", self->steps, self->bytes);
        self->next *= 10;
    }
}

static void measure_memory(void) {
    watch self = {.next = LONG_SEARCH / 100};
    const qn_options options = {.steps = LONG_SEARCH, .seed = 1, .max_shrinks = QN_NONE};
    printf("\n%9s  bytes of heap in use\n", "steps");
    qn_result_free(run_passing("sum", watch_memory, &self, &options));
    printf("Target, no more than %d bytes of growth: %s\n", MOST_GROWTH_BYTES,
           judge(self.bytes <= self.warm_bytes + MOST_GROWTH_BYTES));
}

static void draw_a_digit(void *user) {
    (void)user;
    QN_DRAW(int, digit, qn_int(0, 9));
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* The CPU time of a test program with so many trivial properties, and of its workers. */
static double seconds_for_properties(size_t count) {
    const double before = children_seconds();
    const pid_t child = fork();
    if (child == 0) {
        static char names[MANY_PROPERTIES][16];
        for (size_t i = 0; i < count; i++) {
            (void)snprintf(names[i], sizeof names[i], "trivial_%zu", i);
            qn_declare_(QN_KIND_FORALL_, names[i], "", (int)i, draw_a_digit, NULL, NULL, 0);
        }
        run_quietly("--filter", "trivial_*", "--seed", "1", "--no-store", NULL);
        _exit(0);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0 ? children_seconds() - before : NAN;
}

static void measure_many_properties(void) {
    static const double most_ratio = 12;
    const double few = seconds_for_properties(MANY_PROPERTIES / 10);
    const double many = seconds_for_properties(MANY_PROPERTIES);
    printf(
        "%d properties take %.2f s of CPU, which is %.1f times a tenth of them; target %g: %s\n\n",
        MANY_PROPERTIES, many, many / few, most_ratio, judge_time(many / few, most_ratio));
}

void scale_suite(void) {
    measure_many_properties();
    measure_time();
    measure_memory();
}
