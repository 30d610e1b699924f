/* What each sanitizer finds, and meters under it. It is built with one at a time. */
#include <quench/quench.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN: the faults are meant. */
static volatile int shared = INT_MAX;
static void *volatile kept;

static void *writes(void *unused) {
    shared = 1;
    return unused;
}

QN_FORALL(race) {
    QN_DRAW(int, x, qn_int(0, 1000));
    pthread_t thread;
    pthread_create(&thread, NULL, writes, NULL);
    usleep(1000);
    if (x >= 500) {
        shared = 2;
    }
    pthread_join(thread, NULL);
}

QN_FORALL(overflow) {
    QN_DRAW(int, x, qn_int(0, 1000));
    volatile int sum = shared + (x >= 500);
    (void)sum;
}

QN_FORALL(overflow_in_a_child) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (fork() == 0) {
        volatile int sum = shared + (x >= 500);
        _exit(sum == 0);
    }
    wait(NULL);
}

QN_FORALL(leak) {
    QN_DRAW(int, x, qn_int(0, 1000));
    kept = x >= 500 ? malloc(10) : NULL;
    kept = NULL;
}

static void leak_some(void *state) {
    (void)state;
    QN_DRAW(int, x, qn_int(0, 1000));
    kept = x >= 500 ? malloc(10) : NULL;
    kept = NULL;
}

QN_FORALL(leak_in_a_machine) {
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(leak_some)), .state_size = 1});
}

QN_FORALL_TARGETED(leak_in_a_labelled_search) {
    qn_label("any");
    qn_visit(1);
    qn_maximize_as("nothing", 0);
    leak_some(NULL);
}

static void leak_once(void) {
    for (int i = 0; i < 10; i++) {
        kept = malloc(10);
    }
    kept = NULL;
}

static void *volatile cached;

QN_FORALL(leak_across_cases) {
    QN_DRAW(bool, fills, qn_bool());
    cached = !fills ? NULL : cached != NULL ? cached : malloc(10);
}

QN_FORALL_TARGETED(keeps_a_cache, .steps = 100, .restarts = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    cached = cached != NULL ? cached : malloc(10);
    qn_maximize_as("x", x);
}

QN_FORALL(leak_after_the_last_growth) {
    static int cases;
    cached = cases++ == 0 ? malloc(10) : NULL;
}

QN_FORALL(leak_after_another, .set_up = leak_once) {
    leak_some(NULL);
}

#if __has_feature(address_sanitizer)
QN_FORALL(leak_on_failure) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_fail_allocations(true);
    kept = malloc(10);
    char *second = x >= 500 ? strdup("text") : kept;
    if (second != NULL && second != kept) {
        free(second);
    }
    if (second != NULL) {
        free(kept);
    }
    kept = NULL;
}
#endif

__attribute__((noinline)) static void recurse(int depth) {
    char frame[1000];
    kept = frame;
    if (depth > 0) {
        recurse(depth - 1);
    }
    kept = NULL;
}

QN_FORALL(meters, .tests = 2) {
    qn_meter_start_with_stack();
    recurse(100);
    kept = malloc(5000);
    free(kept);
    const qn_cost cost = qn_meter_stop();
    QN_ASSERT_GE(cost.peak_stack, 100000);
    QN_ASSERT_EQ(cost.peak_heap, 5000);
}
/* NOLINTEND */
