#include "exec/process.h"

#include "choice/key_names.h"
#include "platform/sockets.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16
};

/* A job has only one, so it goes by what its parent had. */
static atomic_uint most_threads;

unsigned qn_threads_left_behind(void) {
    return QN_MAX(most_threads, 1U) - 1;
}

static void close_both(const int ends[2]) {
    const int cause = errno;
    close(ends[0]);
    close(ends[1]);
    errno = cause;
}

static void become_child(pid_t parent, const int channel[2], const int lifeline[2]) {
    setpgid(0, 0);
    close(channel[0]);
    close(lifeline[1]);
    qn_die_with_parent(parent, lifeline[0]);
    /* Its group is in the background, and may still write to the terminal. */
    (void)signal(SIGTTOU, SIG_IGN);
    const int nothing = open("/dev/null", O_RDONLY);
    if (nothing > STDIN_FILENO) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
}

void qn_fill_standard_streams(void) {
    int descriptor = 0;
    do {
        descriptor = open("/dev/null", O_RDWR);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    close(descriptor);
}

bool qn_process_start(qn_process *process, void (*main)(int channel, void *context),
                      void *context) {
    int channel[2];
    int lifeline[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0) {
        return false;
    }
    if (pipe2(lifeline, O_CLOEXEC) != 0) {
        close_both(channel);
        return false;
    }
    qn_all_key_names();
    most_threads = QN_MAX(most_threads, qn_thread_count());
    (void)fflush(NULL);
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        become_child(parent, channel, lifeline);
        main(qn_put_out_of_reach(channel[1]), context);
        _exit(EXIT_SUCCESS);
    }
    if (pid < 0) {
        close_both(channel);
        close_both(lifeline);
        return false;
    }
    setpgid(pid, pid);
    close(channel[1]);
    close(lifeline[0]);
    *process = (qn_process){.pid = pid, .channel = channel[0], .lifeline = lifeline[1]};
    return true;
}

/* A message is its length and then its bytes. Each side waits for the other's before its next. */
static bool take_message(int channel, qn_wire *inbox, int flags, bool *has_hung_up) {
    if (inbox->is_reading) {
        qn_wire_begin_writing(inbox);
    }
    qn_text *bytes = &inbox->bytes;
    size_t len = SIZE_MAX;
    while (bytes->len < sizeof len || bytes->len - sizeof len < len) {
        QN_RESERVE(bytes, bytes->len + READ_BYTES);
        const ssize_t got = recv(channel, bytes->items + bytes->len, READ_BYTES, flags);
        if (got <= 0 && (got == 0 || errno != EINTR)) {
            *has_hung_up = got == 0 || errno != EAGAIN;
            return false;
        }
        bytes->len += (size_t)QN_MAX(got, 0);
        if (bytes->len >= sizeof len) {
            memcpy(&len, bytes->items, sizeof len);
        }
    }
    qn_wire_begin_reading(inbox);
    inbox->at = sizeof len;
    return true;
}

bool qn_process_has_answered(qn_process *process) {
    return take_message(process->channel, &process->inbox, MSG_DONTWAIT, &process->has_hung_up);
}

bool qn_receive(int channel, qn_wire *message) {
    bool has_hung_up = false;
    return take_message(channel, message, 0, &has_hung_up);
}

bool qn_send(int channel, const qn_wire *message) {
    return qn_send_all(channel, &message->bytes.len, sizeof message->bytes.len) &&
           qn_send_all(channel, message->bytes.items, message->bytes.len);
}

/* The child is left unreaped, so that its number still names its group when that is killed. */
bool qn_process_has_died(const qn_process *process) {
    siginfo_t death = {0};
    return waitid(P_PID, (id_t)process->pid, &death, WEXITED | WNOHANG | WNOWAIT) != 0
               ? errno == ECHILD
               : death.si_pid != 0;
}

int qn_process_stop(qn_process *process) {
    int status = QN_UNKNOWN_STATUS;
    if (process->pid != 0) {
        kill(-process->pid, SIGKILL);
        if (!qn_process_has_died(process)) {
            kill(process->pid, SIGKILL); /* it may have left its group */
        }
        while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR) {
        }
        close(process->channel);
        close(process->lifeline);
    }
    QN_RELEASE(&process->inbox.bytes);
    *process = (qn_process){0};
    return status;
}
