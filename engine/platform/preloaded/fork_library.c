/* What is preloaded into a program that is to be forked: see fork_point.h. The program is blocked
 * in a system call when the handler runs, so it holds none of libc's locks that these calls take.
 */
#include "platform/fork_point.h"
#include "platform/sockets.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WATCHED_DESCRIPTORS = 1024
};

/* Of each open file. All children share it, so it is put back for each. */
static off_t offsets[WATCHED_DESCRIPTORS];

/* A fork lacks threads, children and timers, and would share a pipe with those before it. */
static bool can_fork(void) {
    struct stat tasks;
    struct itimerval timer;
    siginfo_t child;
    /* A folder has two links, and one for each folder in it. */
    bool can = stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3 &&
               waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0 &&
               getitimer(ITIMER_REAL, &timer) == 0 && !timerisset(&timer.it_value);
    for (int descriptor = STDERR_FILENO + 1; descriptor < WATCHED_DESCRIPTORS; descriptor++) {
        offsets[descriptor] = lseek(descriptor, 0, SEEK_CUR);
        can &= offsets[descriptor] >= 0 || errno == EBADF || descriptor == QN_FORK_DESCRIPTOR;
    }
    return can;
}

static void become_run(const qn_fork_setup *setup, const struct sigaction *on_child) {
    close(QN_FORK_DESCRIPTOR);
    setpgid(0, 0);
    sigaction(SIGCHLD, on_child, NULL);
    for (int descriptor = STDERR_FILENO + 1; descriptor < WATCHED_DESCRIPTORS; descriptor++) {
        if (offsets[descriptor] >= 0) {
            lseek(descriptor, offsets[descriptor], SEEK_SET);
        }
    }
    if (setup->standard_input[0] != '\0') {
        const int input = open(setup->standard_input, O_RDONLY | O_CLOEXEC);
        dup2(input, STDIN_FILENO);
        close(input);
    }
}

static void serve(int signal) {
    static qn_fork_setup setup;
    (void)signal;
    const int programs_errno = errno;
    struct sigaction on_child;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &on_child);
    const bool can = can_fork();
    bool goes_on = qn_send_all(QN_FORK_DESCRIPTOR, &can, sizeof can) && can &&
                   qn_receive_all(QN_FORK_DESCRIPTOR, &setup, sizeof setup);
    for (char request = 0; goes_on && qn_receive_all(QN_FORK_DESCRIPTOR, &request, 1);) {
        const pid_t child = fork();
        if (child == 0) {
            become_run(&setup, &on_child);
            errno = programs_errno;
            return;
        }
        qn_fork_result result = {0};
        goes_on = child > 0 && wait4(child, &result.status, 0, &result.usage) == child &&
                  qn_send_all(QN_FORK_DESCRIPTOR, &result, sizeof result);
    }
    _exit(1);
}

__attribute__((constructor)) static void await_signal(void) {
    struct sigaction action = {.sa_handler = serve, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(QN_FORK_SIGNAL, &action, NULL);
}
