/* A failure that comes only sometimes: two threads add to a balance with no lock. */
#include <quench/quench.h>

#include <pthread.h>
#include <sched.h>

static _Atomic int balance;

static void *deposit(void *count) {
    for (int i = 0; i < *(const int *)count; i++) {
        const int before = balance;
        QN_ASSERT_GE(before, 0);
        sched_yield();
        balance = before + 1;
    }
    return NULL;
}

QN_FORALL(no_deposit_is_lost) {
    QN_DRAW(int, first, qn_int(0, 1000));
    QN_DRAW(int, second, qn_int(0, 1000));
    pthread_t threads[2];
    balance = 0;
    pthread_create(&threads[0], NULL, deposit, &first);
    pthread_create(&threads[1], NULL, deposit, &second);
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    QN_ASSERT_EQ(balance, first + second);
}
