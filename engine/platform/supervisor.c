#include "platform/supervisor.h"

#include "platform/clock.h"
#include "platform/descendants.h"
#include "platform/fork_point.h"
#include "platform/pages.h"
#include "platform/sockets.h"
#include "platform/system.h"
#include "platform/working_folder.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MS = 40,
    READ_BYTES = 1 << 16,
    /* The places of what is watched. */
    DEATHS = 2,
    CALLER = 3,
    LIBRARY = 4,
    SOURCES = 5
};

/* All of this runs in a process of its own, which frees nothing. */
typedef struct supervisor {
    const qn_program_call *call;
    qn_program_report *report;
    qn_scratch scratch;
    int programs_socket; /* its end, if it has one */
    pid_t program;
    bool takes_file;
    bool is_starting;               /* it has yet to reach its fork point */
    struct pollfd sources[SOURCES]; /* its two streams come first */
} supervisor;

/* The path of a file is made whole, so that a script finds the files that are beside it. */
static char *word_for(const supervisor *self, const char *word, bool is_first) {
    const char *mark = is_first ? NULL : strstr(word, "@@");
    char here[PATH_MAX];
    struct stat about;
    char *whole = (char *)word;
    if (mark != NULL) {
        return asprintf(&whole, "%.*s%s%s", (int)(mark - word), word, self->scratch.input_path,
                        mark + 2) > 0
                   ? whole
                   : NULL;
    }
    const bool is_path = word[0] != '/' && strpbrk(word, is_first ? "/" : "/.") != NULL &&
                         stat(word, &about) == 0 && S_ISREG(about.st_mode);
    return !is_path ||
                   (getcwd(here, sizeof here) != NULL && asprintf(&whole, "%s/%s", here, word) > 0)
               ? whole
               : NULL;
}

/* A sanitizer would end its program with an ordinary status, or let it go on. Of two settings of an
 * option the later holds, so the user's other options stay. */
static bool make_reports_fatal(void) {
    static const char *const options[][2] = {
        {"ASAN_OPTIONS", "halt_on_error=1:"},   {"UBSAN_OPTIONS", "halt_on_error=1:"},
        {"TSAN_OPTIONS", "halt_on_error=1:"},   {"MSAN_OPTIONS", "halt_on_error=1:"},
        {"HWASAN_OPTIONS", "halt_on_error=1:"}, {"LSAN_OPTIONS", ""}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        const char *users = getenv(options[i][0]);
        char *all = NULL;
        /* With an exitcode of 0, a leak does not end the program at all. */
        if (asprintf(&all, "%s%s%sexitcode=1:abort_on_error=1", users != NULL ? users : "",
                     users != NULL ? ":" : "", options[i][1]) < 0 ||
            setenv(options[i][0], all, 1) != 0) {
            return false;
        }
    }
    return true;
}

/* Returns an errno, or 0. */
static int start(supervisor *self) {
    const char *const *command = self->call->command;
    const qn_program_mode mode = self->call->mode;
    size_t count = 0;
    for (; command[count] != NULL; count++) {
        self->takes_file |= count > 0 && strstr(command[count], "@@") != NULL;
    }
    char *words[count + 1];
    for (size_t i = 0; i <= count; i++) {
        words[i] = i < count ? word_for(self, command[i], i == 0) : NULL;
    }
    int output[2];
    int errors[2];
    if (words[0] == NULL || !qn_enter_working_folder(self->scratch.folder, command + 1) ||
        setenv("TMPDIR", self->scratch.folder, 1) != 0 || !make_reports_fatal() ||
        pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) {
        return errno;
    }
    qn_leave_no_core();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    /* A pipe that is open for writing too never ends. */
    posix_spawn_file_actions_addopen(
        &actions, STDIN_FILENO,
        self->takes_file || mode == QN_SPEAKING ? "/dev/null" : self->scratch.input_path,
        mode == QN_FORKED ? O_RDWR : O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
    if (mode != QN_STARTED) {
        posix_spawn_file_actions_adddup2(&actions, self->programs_socket,
                                         mode == QN_FORKED ? QN_FORK_DESCRIPTOR
                                                           : QN_SPEAKER_DESCRIPTOR);
    }
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&self->program, words[0], &actions, &attributes, words, environ);
    close(output[1]);
    close(errors[1]);
    close(self->programs_socket);
    self->sources[0] = (struct pollfd){output[0], POLLIN, 0};
    self->sources[1] = (struct pollfd){errors[0], POLLIN, 0};
    return error;
}

static void read_stream(supervisor *self, int which) {
    static char unkept[READ_BYTES];
    struct qn_stream *stream = &self->report->streams[which];
    if (atomic_exchange(&self->report->is_output_stale, false)) {
        self->report->streams[0].len = self->report->streams[1].len = 0;
    }
    const ssize_t got = stream->len < QN_KEPT_OUTPUT_BYTES
                            ? read(self->sources[which].fd, stream->kept + stream->len,
                                   QN_KEPT_OUTPUT_BYTES - stream->len)
                            : read(self->sources[which].fd, unkept, sizeof unkept);
    stream->len += (uint64_t)MAX(got, 0);
    self->sources[which].fd = got > 0 ? self->sources[which].fd : -1;
}

static void drain_streams(supervisor *self) {
    for (int which = 0; which < 2; which++) {
        while (self->sources[which].fd >= 0 && poll(&self->sources[which], 1, 0) > 0) {
            read_stream(self, which);
        }
    }
}

/* The program is left unreaped, so that its number still names its group. */
static bool has_ended(const supervisor *self) {
    struct signalfd_siginfo news;
    siginfo_t death = {0};
    return read(self->sources[DEATHS].fd, &news, sizeof news) > 0 &&
           waitid(P_PID, (id_t)self->program, &death, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           death.si_pid != 0;
}

/* A process that ends during a look leaves its share to others, which may then count it again. So
 * a new peak must be seen twice. Returns whether its files are within their limit. */
static bool look_at_program(supervisor *self) {
    const double least =
        self->call->mode == QN_SPEAKING ? self->call->memory_bytes : self->report->peak_bytes;
    const qn_usage first = qn_usage_of_descendants(&self->scratch, least);
    if (first.resident_bytes > self->report->peak_bytes) {
        const qn_usage second = qn_usage_of_descendants(&self->scratch, least);
        self->report->peak_bytes =
            MAX(self->report->peak_bytes, MIN(first.resident_bytes, second.resident_bytes));
    }
    return !first.has_outsized_file;
}

/* Waits for the end of a run; or while the program is starting, for its fork point. */
static qn_program_ending watch(supervisor *self) {
    const qn_program_report *report = self->report;
    const double started_ms = qn_now_ms();
    const double timeout_ms = self->call->mode == QN_SPEAKING ? INFINITY : self->call->timeout_ms;
    for (double looked_ms = started_ms;;) {
        poll(self->sources, SOURCES, self->is_starting ? 1 : TICK_MS);
        for (int which = 0; which < 2; which++) {
            if (self->sources[which].revents != 0) {
                read_stream(self, which);
            }
        }
        if (self->sources[DEATHS].revents != 0 && has_ended(self)) {
            return self->call->mode == QN_FORKED ? QN_PROGRAM_CANNOT_FORK : QN_PROGRAM_ENDED;
        }
        if (self->sources[LIBRARY].revents != 0 ||
            (self->is_starting && qn_waits_for_input(self->program, self->scratch.input_path))) {
            return QN_PROGRAM_ENDED;
        }
        if (self->sources[CALLER].revents != 0 || qn_now_ms() - started_ms > timeout_ms) {
            return QN_PROGRAM_HUNG;
        }
        const bool looks = qn_now_ms() - looked_ms >= TICK_MS;
        if (report->streams[0].len + report->streams[1].len > (uint64_t)QN_MOST_OUTPUT_MB << 20 ||
            (looks && !look_at_program(self))) {
            return QN_PROGRAM_OVER_OUTPUT;
        }
        looked_ms = looks ? qn_now_ms() : looked_ms;
        if (report->peak_bytes > self->call->memory_bytes) {
            return QN_PROGRAM_OVER_MEMORY;
        }
    }
}

static double nanoseconds(struct timeval time) {
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

static void report_usage(qn_program_report *report, const struct rusage *usage) {
    report->cpu_ns = nanoseconds(usage->ru_utime) + nanoseconds(usage->ru_stime);
    report->peak_bytes = MAX(report->peak_bytes, (double)usage->ru_maxrss * 1024);
}

static void reap_all(supervisor *self) {
    qn_program_report *report = self->report;
    kill(-self->program, SIGKILL);
    kill(self->program, SIGKILL);
    int status = 0;
    waitpid(self->program, &status, 0);
    qn_end_descendants();
    drain_streams(self);
    if (self->call->mode != QN_FORKED) {
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        report_usage(report, &usage);
        report->status = status;
        report->least_peak_bytes = (double)qn_resident_bytes(getpid());
    }
}

/* Returns false if the caller has gone, or if the input cannot be written, which it reports. */
static bool take_input(supervisor *self) {
    const int caller = self->sources[CALLER].fd;
    size_t len = 0;
    char *input = qn_receive_all(caller, &len, sizeof len) ? malloc(len + 1) : NULL;
    const bool has_input = input != NULL && qn_receive_all(caller, input, len);
    const bool is_written = has_input && qn_scratch_put_input(&self->scratch, input, len);
    if (has_input && !is_written) {
        self->report->error = errno;
        self->report->ending = QN_PROGRAM_HAD_NO_FOLDER;
    }
    free(input);
    return is_written;
}

static bool reach_fork_point(supervisor *self, int library) {
    qn_fork_setup setup = {""};
    (void)snprintf(setup.standard_input, PATH_MAX, "%s",
                   self->takes_file ? "" : self->scratch.input_path);
    self->is_starting = true;
    const bool waits = watch(self) == QN_PROGRAM_ENDED;
    self->is_starting = false;
    self->sources[LIBRARY].fd = library;
    bool can_fork = false;
    return waits && kill(self->program, QN_FORK_SIGNAL) == 0 && watch(self) == QN_PROGRAM_ENDED &&
           qn_receive_all(library, &can_fork, sizeof can_fork) && can_fork &&
           qn_send_all(library, &setup, sizeof setup);
}

static qn_program_ending run_fork(supervisor *self, int library) {
    qn_program_report *report = self->report;
    const int reads = self->call->checks_reading ? inotify_init1(IN_CLOEXEC) : -1;
    if (reads >= 0) {
        inotify_add_watch(reads, self->scratch.input_path, IN_ACCESS);
    }
    report->peak_bytes = 0;
    const qn_program_ending ending =
        qn_send_all(library, "", 1) ? watch(self) : QN_PROGRAM_CANNOT_FORK;
    qn_fork_result result = {0};
    if (ending == QN_PROGRAM_ENDED && !qn_receive_all(library, &result, sizeof result)) {
        return QN_PROGRAM_CANNOT_FORK;
    }
    if (ending == QN_PROGRAM_ENDED) {
        drain_streams(self);
    }
    report->status = result.status;
    report_usage(report, &result.usage);
    if (reads >= 0) {
        report->has_read = poll(&(struct pollfd){reads, POLLIN, 0}, 1, 0) > 0;
        close(reads);
    }
    return ending;
}

/* Each run must find all as a fresh start would leave it. So the first that leaves a trace is the
 * last. */
static void serve_forks(supervisor *self, int library) {
    qn_program_report *report = self->report;
    const bool can_fork = reach_fork_point(self, library);
    const qn_scratch_contents fresh = qn_scratch_survey(&self->scratch);
    report->ending = QN_PROGRAM_CANNOT_FORK;
    if (!can_fork || fresh.files > 0) {
        return;
    }
    drain_streams(self);
    const uint64_t written[] = {report->streams[0].len, report->streams[1].len};
    for (bool goes_on = true; goes_on && take_input(self);) {
        report->streams[0].len = written[0];
        report->streams[1].len = written[1];
        report->ending = run_fork(self, library);
        const qn_scratch_contents left = qn_scratch_survey(&self->scratch);
        goes_on = report->ending == QN_PROGRAM_ENDED && left.files == 0 &&
                  left.others == fresh.others && !qn_has_other_children(self->program) &&
                  qn_send_all(self->sources[CALLER].fd, "", 1);
    }
}

static void supervise(supervisor *self) {
    qn_program_report *report = self->report;
    const qn_program_mode mode = self->call->mode;
    qn_adopt_descendants(self->sources[CALLER].fd, self->programs_socket);
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    (void)signal(SIGCHLD, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    self->sources[DEATHS] = (struct pollfd){signalfd(-1, &signals, SFD_CLOEXEC), POLLIN, 0};
    self->sources[LIBRARY] = (struct pollfd){-1, POLLIN, 0};
    if (!qn_scratch_make(&self->scratch)) {
        report->error = errno;
        report->ending = QN_PROGRAM_HAD_NO_FOLDER;
        return;
    }
    int library[2] = {-1, -1};
    if (mode == QN_FORKED && (mkfifo(self->scratch.input_path, S_IRUSR | S_IWUSR) != 0 ||
                              socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, library) != 0 ||
                              !qn_preload(self->call->fork_library))) {
        report->ending = QN_PROGRAM_CANNOT_FORK;
        return;
    }
    self->programs_socket = mode == QN_FORKED ? library[1] : self->programs_socket;
    if (mode == QN_STARTED && !take_input(self)) {
        return;
    }
    report->error = start(self);
    if (report->error != 0) {
        report->ending = QN_PROGRAM_DID_NOT_START;
        return;
    }
    if (mode == QN_FORKED) {
        serve_forks(self, library[0]);
    } else {
        report->ending = watch(self);
    }
    reap_all(self);
    if (report->ending == QN_PROGRAM_ENDED && qn_scratch_survey(&self->scratch).has_outsized_file) {
        report->ending = QN_PROGRAM_OVER_OUTPUT;
    }
}

/* The rest runs in the caller's process. */

bool qn_is_supervising(const qn_supervisor *supervisor) {
    return supervisor->process != 0 && supervisor->owner == getpid();
}

bool qn_supervisor_start(qn_supervisor *self, const qn_program_call *call) {
    qn_supervisor_release(self);
    qn_program_report *report = qn_pages_map(sizeof *report, true);
    int channel[2] = {-1, -1};
    int speaker[2] = {-1, -1};
    const int type = SOCK_STREAM | SOCK_CLOEXEC;
    const bool is_ready = report != NULL && socketpair(AF_UNIX, type, 0, channel) == 0 &&
                          (call->mode != QN_SPEAKING || socketpair(AF_UNIX, type, 0, speaker) == 0);
    const pid_t child = is_ready ? fork() : -1;
    if (child == 0) {
        supervisor own = {call, report, .programs_socket = speaker[1],
                          .sources[CALLER] = {channel[1], POLLRDHUP, 0}};
        supervise(&own);
        qn_scratch_remove(&own.scratch);
        _exit(EXIT_SUCCESS);
    }
    const int cause = errno;
    close(channel[1]);
    close(speaker[1]);
    *self = (qn_supervisor){getpid(), child, channel[0], speaker[0], report};
    if (child < 0) {
        qn_supervisor_release(self);
    }
    errno = cause;
    return child > 0;
}

void qn_supervisor_run(qn_supervisor *supervisor, const void *input, size_t len) {
    char goes_on = 0;
    if (!qn_send_all(supervisor->channel, &len, sizeof len) ||
        !qn_send_all(supervisor->channel, input, len) ||
        !qn_receive_all(supervisor->channel, &goes_on, 1)) {
        qn_supervisor_stop(supervisor, 0);
    }
}

void qn_supervisor_stop(qn_supervisor *supervisor, int patience_ms) {
    if (supervisor->process > 0 && supervisor->owner == getpid()) {
        poll(&(struct pollfd){supervisor->channel, POLLIN, 0}, 1, patience_ms);
        shutdown(supervisor->channel, SHUT_RDWR); /* which a fork's copy cannot keep open */
        while (waitpid(supervisor->process, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    if (supervisor->process != 0) {
        close(supervisor->channel);
        close(supervisor->speaker);
    }
    supervisor->process = 0;
}

void qn_supervisor_release(qn_supervisor *supervisor) {
    qn_supervisor_stop(supervisor, 0);
    qn_pages_unmap(supervisor->report, sizeof *supervisor->report);
    supervisor->report = NULL;
}
