#include <quench/quench.h>

#include <pthread.h>
#include <unistd.h>

static int *volatile published;

static void publish_or_use(size_t thread, void *user) {
    if (thread == 0) {
        published = NULL;
        qn_yield();
        published = user;
    } else {
        *published += 1;
    }
}

QN_FORALL(crashes) {
    int value = 0;
    published = &value;
    qn_run_threads(2, publish_or_use, &value);
}

static void read_or_write(size_t thread, void *user) {
    const int *ends = user;
    char byte = 0;
    qn_yield();
    QN_ASSERT_EQ(thread == 0 ? read(ends[0], &byte, 1) : write(ends[1], &byte, 1), 1);
}

QN_FORALL(blocks_unseen, .case_timeout_ms = 1000, .max_shrinks = QN_NONE) {
    int ends[2];
    QN_ASSERT_EQ(pipe(ends), 0);
    qn_run_threads(2, read_or_write, ends);
}

static void spin_or_set(size_t thread, void *user) {
    volatile bool *flag = user;
    while (thread == 0 && !*flag) {
    }
    *flag = true;
}

QN_FORALL(spins_unseen, .case_timeout_ms = 1000, .max_shrinks = QN_NONE) {
    qn_run_threads(2, spin_or_set, &(bool){false});
}

static int balance;

static void deposit(size_t thread, void *user) {
    (void)thread;
    (void)user;
    QN_DRAW(int, amount, qn_int(0, 100));
    const int before = balance;
    qn_yield();
    balance = before + amount;
    *(int *)user += amount;
}

QN_FORALL(loses_a_deposit) {
    int paid = balance = 0;
    qn_run_threads(3, deposit, &paid);
    QN_ASSERT_EQ(balance, paid);
}
