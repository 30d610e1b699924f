/* Correct code that a signal of ours would disturb. */
#include <quench/quench.h>

#include <signal.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t signals;

static void count_signal(int number) {
    (void)number;
    signals = signals + 1;
}

__attribute__((noinline)) static void spin(size_t len) {
    for (volatile size_t i = 0; i < len * len * 8; i = i + 1) {
    }
}

static void set_own_alarm(void) {
    (void)signal(SIGALRM, count_signal);
}

/* It is quadratic, so that the place of its time is looked for. */
QN_FORALL_TARGETED(waits_between_its_work, .growth = QN_O_N, .max_size = 4096, .steps = 10,
                   .set_up = set_own_alarm) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 0), 0, qn_size()));
    struct itimerval left;
    getitimer(ITIMER_REAL, &left);
    QN_ASSERT_EQ(left.it_interval.tv_usec, 0);
    QN_ASSERT(signal(SIGALRM, count_signal) == count_signal);
    qn_meter_start();
    spin(xs.len);
    qn_maximize(qn_meter_stop().cpu_ns);
    QN_ASSERT_EQ(nanosleep(&(struct timespec){.tv_nsec = 400000}, NULL), 0);
    QN_ASSERT_EQ(signals, 0);
}

QN_FORALL(fills_a_cache, .tests = 20, .memory_limit_mb = 20) {
    enum {
        ENTRY_BYTES = 4 << 20,
        WAIT_MS = 20
    };
    QN_DRAW(int, x, qn_int(1, 100));
    (void)signal(SIGCONT, count_signal);
    memset(mmap(NULL, ENTRY_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), x,
           ENTRY_BYTES);
    const int events = epoll_create1(EPOLL_CLOEXEC);
    QN_ASSERT_EQ(epoll_wait(events, &(struct epoll_event){0}, 1, WAIT_MS), 0);
    close(events);
    QN_ASSERT_EQ(signals, 0);
}
