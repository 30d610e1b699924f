#include "platform/interrupt.h"

#include "platform/clock.h"

#include <signal.h>

atomic_bool qn_interrupt_flag;

enum {
    SIGNALS = 2
};

static const int signals[SIGNALS] = {SIGINT, SIGTERM};
static struct sigaction host_actions[SIGNALS];
static bool are_caught;

static void on_interrupt(int number) {
    /* Tools such as timeout(1) send one request twice: to the process, and to its group. */
    static const double echo_ms = 1000;
    static double first_ms;
    if (!atomic_exchange(&qn_interrupt_flag, true)) {
        first_ms = qn_now_ms();
    } else if (qn_now_ms() - first_ms > echo_ms) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

void qn_interrupts_catch(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (int i = 0; i < SIGNALS; i++) {
        sigaction(signals[i], &action, &host_actions[i]);
    }
    are_caught = true;
}

void qn_interrupts_release(void) {
    for (int i = 0; are_caught && i < SIGNALS; i++) {
        sigaction(signals[i], &host_actions[i], NULL);
    }
    are_caught = false;
    qn_interrupt_flag = false;
}
