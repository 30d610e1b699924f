/* Cases must run in a process that has what the harness set up. A forked worker inherits its memory
 * and its signal handlers, but not its threads. So if LLVMFuzzerInitialize starts any, the program
 * starts again without that call, and each worker makes it for itself. */
#include "cli/harness.h"

#include "exec/death.h"
#include "exec/inside.h"
#include "platform/program.h"
#include "platform/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Set in a program that was started again: so many of its arguments are those that it was first
 * given, and the rest are what LLVMFuzzerInitialize made of them. */
#define FIRST_ARGUMENTS "QN_FIRST_ARGUMENTS"

enum {
    /* What LLVMFuzzerInitialize opens gets the lowest free numbers. */
    WATCHED_DESCRIPTORS = 256
};

qn_harness_start qn_harness_started;

typedef QN_VEC(char *) arguments;

static struct {
    qn_initializer *initialize;
    bool is_due;     /* in this process */
    arguments given; /* ends with NULL */
    arguments lent;  /* a copy, which the harness may change and keep */

    /* As they were before any code of the user's ran. */
    unsigned threads;
    void (*handlers[NSIG])(int number);
    bool is_open[WATCHED_DESCRIPTORS];
} start;

static void (*handler_of(int number))(int) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    return action.sa_handler;
}

void qn_harness_begin_(qn_initializer *initialize, qn_custom_crossover *crossover) {
    start.initialize = initialize;
    start.threads = qn_thread_count();
    for (int number = 1; number < NSIG; number++) {
        start.handlers[number] = qn_is_fatal_signal(number) ? handler_of(number) : NULL;
    }
    for (int descriptor = 0; descriptor < WATCHED_DESCRIPTORS; descriptor++) {
        start.is_open[descriptor] = fcntl(descriptor, F_GETFD) >= 0;
    }
    qn_use_custom_crossover(crossover);
}

void qn_initialize_harness(void) {
    if (start.is_due) {
        start.is_due = false;
        QN_ASSIGN(&start.lent, &start.given);
        /* It may keep these addresses. */
        static int argc;
        static char **argv;
        argc = (int)start.lent.len - 1;
        argv = start.lent.items;
        start.initialize(&argc, &argv);
    }
}

/* Returns only on failure. */
static void start_again(int argc, char **argv) {
    arguments both = {0};
    QN_EXTEND(&both, start.given.items, start.given.len - 1);
    setenv(FIRST_ARGUMENTS, qn_real_numeral((double)both.len).text, 1);
    QN_EXTEND(&both, argv, (size_t)argc);
    *QN_PUSH(&both) = NULL;
    for (int descriptor = STDERR_FILENO + 1; descriptor < WATCHED_DESCRIPTORS; descriptor++) {
        if (!start.is_open[descriptor]) {
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        }
    }
    (void)fflush(NULL);
    qn_execute_own_program(both.items);
    unsetenv(FIRST_ARGUMENTS);
    QN_RELEASE(&both);
}

static void note_taken_arguments(int argc, char *const *argv) {
    for (size_t i = 1; i + 1 < start.given.len; i++) {
        bool is_left = false;
        for (int left = 1; left < argc && !is_left; left++) {
            is_left = strcmp(argv[left], start.given.items[i]) == 0;
        }
        if (!is_left) {
            *QN_PUSH(&qn_harness_started.taken) = start.given.items[i];
        }
    }
}

void qn_harness_initialize_(int *argc, char ***argv, bool has_own_main) {
    const char *variable = getenv(FIRST_ARGUMENTS);
    const long first = variable != NULL ? strtol(variable, NULL, 10) : 0;
    unsetenv(FIRST_ARGUMENTS);
    start.is_due = start.initialize != NULL && first > 0 && first < *argc;
    QN_EXTEND(&start.given, *argv, (size_t)(start.is_due ? first : *argc));
    *QN_PUSH(&start.given) = NULL;
    if (start.is_due) {
        *argc -= (int)first;
        *argv += first;
        qn_on_worker_start = qn_initialize_harness;
    } else if (start.initialize != NULL) {
        const unsigned threads_before = qn_thread_count();
        start.initialize(argc, argv);
        if (!has_own_main && threads_before <= start.threads &&
            qn_thread_count() > threads_before) {
            start_again(*argc, *argv);
        }
    }
    for (int number = 1; number < NSIG; number++) {
        if (qn_is_fatal_signal(number) && handler_of(number) != start.handlers[number]) {
            qn_death_spare_handler(number);
        }
    }
    note_taken_arguments(*argc, *argv);
    qn_harness_started.reads_arguments = has_own_main || start.initialize != NULL;
    qn_harness_started.needs_own_process = qn_thread_count() > start.threads;
    qn_harness_started.has_threads = start.is_due || qn_harness_started.needs_own_process;
}
