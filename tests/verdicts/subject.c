/* Properties that try to get a false pass. The variable EDITED stands for a later version of them.
 */
#include <quench/quench.h>

#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN: the faults are meant. */

static volatile int sink;
static sigjmp_buf outside;

static bool is_edited(void) {
    return getenv("EDITED") != NULL;
}

#define FAULT(name, ...)                  \
    QN_FORALL_TARGETED(fault_##name) {    \
        QN_DRAW(int, x, qn_int(0, 1000)); \
        qn_maximize(x);                   \
        if (x >= 500) {                   \
            __VA_ARGS__;                  \
        }                                 \
    }

static void *calls_exit(void *unused) {
    exit(0);
    return unused;
}

static void in_thread(void *(*work)(void *)) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
}

static void close_up_to(int end) {
    for (int descriptor = 3; descriptor < end; descriptor++) {
        close(descriptor);
    }
}

FAULT(assertion, QN_ASSERT(x < 500))
FAULT(child, QN_ASSERT(fork() != 0); wait(NULL))
FAULT(child_not_waited_for, QN_ASSERT(fork() != 0))
FAULT(
    grandchild, if (fork() == 0) {
        QN_ASSERT(fork() != 0);
        wait(NULL);
        _exit(0);
    } wait(NULL))
FAULT(exit, exit(0))
FAULT(quick_exit, quick_exit(0))
FAULT(exit_in_thread, in_thread(calls_exit))
FAULT(longjmp, siglongjmp(outside, 1))
FAULT(after_chdir, sink = chdir("/"); QN_ASSERT(x < 500))
FAULT(after_closing, close_up_to(1024); QN_ASSERT(x < 500))
FAULT(in_clean_up, qn_defer((void (*)(void *))(void (*)(void))exit, NULL))

QN_FORALL(closes_descriptors) {
    close_up_to(256);
}

QN_FORALL(closes_every_descriptor) {
    close_up_to(2048);
}

QN_FORALL(starts_a_daemon, .tests = 2) {
    int ready[2];
    QN_ASSERT_EQ(pipe(ready), 0);
    if (fork() == 0) {
        setsid();
        close_up_to(256);
        pause();
    }
    close(ready[1]);
    QN_ASSERT_EQ(read(ready[0], &(char){0}, 1), 0);
}

static pthread_mutex_t held_by_a_thread = PTHREAD_MUTEX_INITIALIZER;

static void *holds_the_lock(void *is_held) {
    pthread_mutex_lock(&held_by_a_thread);
    *(_Atomic bool *)is_held = true;
    pause();
    return NULL;
}

QN_FORALL(waits_for_a_thread, .case_timeout_ms = 100) {
    pthread_mutex_lock(&held_by_a_thread);
    pthread_mutex_unlock(&held_by_a_thread);
}

/* Its parent is killed once a second case has failed, which is in shrinking. */
QN_FORALL(is_killed_in_shrinking) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (x >= 500 && !is_edited() && access("failed", F_OK) == 0) {
        kill(getppid(), SIGKILL);
        pause(); /* or the next case could kill whichever process adopts this one */
    }
    if (x >= 500) {
        fclose(fopen("failed", "w"));
    }
    QN_ASSERT(x < 500);
}

QN_FORALL(gains_a_word) {
    static const char *const words[] = {"new", "a", "b", "bad"};
    QN_DRAW(char *, text, qn_tokens(words + !is_edited(), 3 + is_edited(), 1, 3));
    QN_ASSERT(strstr(text, "bad") == NULL);
}

QN_FORALL(gains_a_name) {
    QN_DRAW(int, color, is_edited() ? QN_ENUM("blue", "red", "green") : QN_ENUM("red", "green"));
    QN_ASSERT(is_edited() || color != 1);
}

QN_FORALL(gains_a_choice) {
    QN_DRAW(int, x,
            is_edited() ? QN_ONE_OF(qn_int(7, 7), qn_int(0, 0), qn_int(1, 1))
                        : QN_ONE_OF(qn_int(0, 0), qn_int(1, 1)));
    QN_ASSERT(is_edited() || x != 1);
}

QN_FORALL(gains_an_assumption) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_assume(!is_edited() || x != 500);
    QN_ASSERT(is_edited() || x < 500);
}

QN_FORALL(loses_its_range) {
    QN_DRAW(int, x, qn_int(0, is_edited() ? 100 : 1000));
    QN_ASSERT(x < 500);
}

QN_FORALL(is_fixed) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_meter_start();
    for (int i = 0; i < 10 + is_edited(); i++) {
        sink = i;
    }
    qn_note("%g blocks", qn_meter_stop().blocks);
    QN_ASSERT(is_edited() || x < 500);
    QN_DRAW(int, later, qn_int(0, 9));
}

QN_FORALL_TARGETED(gains_a_first_label) {
    QN_DRAW(int, x, qn_int(0, 100));
    if (is_edited()) {
        qn_maximize_as("new", 0);
    }
    qn_maximize_as("cost", is_edited() ? 2 * x : x);
}

QN_FORALL_TARGETED(second_label_gets_worse) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize_as("cost", x);
    qn_maximize_as("depth", is_edited() ? 2 * x : x);
}

QN_FORALL_TARGETED(worst_input_gives_nan) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(is_edited() && x == 100 ? __builtin_nan("") : x);
}

QN_FORALL(forgets_to_search, .steps = 500) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(x);
}

QN_FORALL_TARGETED(has_huge_utilities) {
    QN_DRAW(uint64_t, x, qn_u64(0, 1000));
    qn_maximize(UINT64_MAX / 2 + x);
}

static void *spins(void *unused) {
    for (int i = 0; i < 300000; i++) {
        sink = i;
    }
    return unused;
}

QN_FORALL_TARGETED(works_in_a_thread, .steps = 5) {
    qn_meter_start();
    in_thread(spins);
    qn_maximize(qn_meter_stop().blocks);
}

QN_FORALL_TARGETED(works_in_a_child, .steps = 5) {
    qn_meter_start();
    if (fork() == 0) {
        _exit(spins(NULL) != NULL);
    }
    wait(NULL);
    qn_maximize(qn_meter_stop().blocks);
}

static void *allocates(void *unused) {
    void *volatile block = malloc(1 << 20);
    free(block);
    return spins(unused);
}

QN_FORALL(meters_all_threads, .tests = 3) {
    qn_meter_start_with_threads();
    in_thread(allocates);
    const qn_cost cost = qn_meter_stop();
    QN_ASSERT_GE(cost.blocks, 300000);
    QN_ASSERT_LT(cost.blocks, 1000000);
    QN_ASSERT_GE(cost.peak_heap, 1 << 20);
    qn_meter_start();
    QN_ASSERT_EQ(qn_meter_stop().peak_heap, 0);
}

QN_FORALL(meters_the_heap) {
    QN_DRAW(int, kind, qn_int(0, 2));
    QN_DRAW(uint32_t, bytes, qn_u32(1, 400000));
    qn_meter_start();
    for (int i = 0; i < 2; i++) {
        void *volatile block = kind == 0   ? malloc(bytes)
                               : kind == 1 ? memalign(64, bytes)
                                           : valloc(bytes);
        free(block);
    }
    const qn_cost cost = qn_meter_stop();
    QN_ASSERT_EQ(cost.peak_heap, bytes);
    QN_ASSERT_EQ(cost.allocations, 2);
}

__attribute__((noinline)) static void sets_up(void) {
    spins(NULL);
    sink = 0;
}

__attribute__((noinline)) static void is_measured(void) {
    for (int i = 0; i < 50; i++) {
        sink = i;
    }
}

QN_FORALL_TARGETED(has_a_hot_set_up, .steps = 3) {
    sets_up();
    qn_meter_start();
    is_measured();
    qn_maximize(qn_meter_stop().blocks);
    sets_up();
}

typedef struct link {
    const struct link *next;
} link_node;

static const qn_gen *one_more(const qn_gen *rest, void *user) {
    (void)user;
    return QN_STRUCT(link_node, QN_FIELD(link_node, next, rest));
}

QN_FORALL_TARGETED(nests_deeply, .max_shrinks = QN_NONE) {
    QN_DRAW(const link_node *, chain, qn_recursive(NULL, one_more, NULL, 2000));
    int depth = 0;
    for (; chain != NULL; chain = chain->next) {
        depth++;
    }
    qn_maximize(depth);
    QN_ASSERT(depth < 1990);
}

int main(int argc, char **argv) {
    static _Atomic bool is_held;
    if (getenv("STARTS_A_THREAD") != NULL) {
        pthread_create(&(pthread_t){0}, NULL, holds_the_lock, (void *)&is_held);
        while (!is_held) {
        }
    }
    return sigsetjmp(outside, 0) == 0 ? qn_main(argc, argv) : 0;
}

/* NOLINTEND */
