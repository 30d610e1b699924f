#include "platform/supervisor.h"

#include "platform/clock.h"
#include "platform/pages.h"
#include "platform/system.h"
#include "platform/working_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MS = 40,
    OPEN_FOLDERS = 16,
    READ_BYTES = 1 << 16,
    /* The places of what is watched. */
    DEATHS = 2,
    LIFELINE = 3,
    SOURCES = 4
};

static const uint64_t most_output_bytes = (uint64_t)QN_MOST_OUTPUT_MB << 20;

/* All of this runs in a process of its own, which frees nothing. */
typedef struct supervisor {
    const qn_program_call *call;
    qn_program_report *report;
    char *folder;
    char *input_path;
    pid_t program;
    pid_t inspected;                /* the process whose descriptors are being visited */
    double resident_bytes;          /* of the processes that have been visited */
    struct pollfd sources[SOURCES]; /* its two streams come first */
} supervisor;

/* Whether a file in the scratch folder has been seen to take more of the disk than a program may
 * write. It is here because nftw passes no context. */
static bool has_outsized_file;

static void note_file(const struct stat *about) {
    has_outsized_file |= (uint64_t)about->st_blocks * S_BLKSIZE > most_output_bytes;
}

/* Calls a function with each number that names an entry of a folder of /proc. */
static void visit_numbers(const char *path, void (*visit)(supervisor *self, int number),
                          supervisor *self) {
    struct dirent **entries = NULL;
    for (int left = scandir(path, &entries, NULL, NULL); left > 0; left--) {
        const int number = (int)strtol(entries[left - 1]->d_name, NULL, 10);
        if (number > 0) {
            visit(self, number);
        }
        free(entries[left - 1]);
    }
    free(entries);
}

static void close_if_inherited(supervisor *self, int descriptor) {
    if (descriptor > STDERR_FILENO && descriptor != self->sources[LIFELINE].fd) {
        close(descriptor);
    }
}

static pid_t parent_of(pid_t process) {
    char text[512];
    (void)snprintf(text, sizeof text, "/proc/%d/stat", process);
    const int file = open(text, O_RDONLY | O_CLOEXEC);
    const ssize_t len = read(file, text, sizeof text - 1);
    close(file);
    text[MAX(len, 0)] = '\0';
    const char *name_end = strrchr(text, ')');
    return name_end != NULL ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

static void kill_if_child(supervisor *self, int process) {
    (void)self;
    if (parent_of(process) == getpid()) {
        kill(process, SIGKILL);
    }
}

/* Going by descriptors finds a growing file even if it has been deleted. */
static void inspect_descriptor(supervisor *self, int descriptor) {
    char link[64];
    char path[PATH_MAX] = "";
    struct stat about;
    (void)snprintf(link, sizeof link, "/proc/%d/fd/%d", self->inspected, descriptor);
    if (readlink(link, path, sizeof path - 1) > 0 &&
        strncmp(path, self->folder, strlen(self->folder)) == 0 &&
        strcmp(path, self->input_path) != 0 && stat(link, &about) == 0) {
        note_file(&about);
    }
}

static void inspect_process(supervisor *self, int process) {
    if (process == getpid() || getsid(process) != getpid()) {
        return;
    }
    /* A child of vfork has no memory of its own, nor has LeakSanitizer's checker. */
    if (!qn_have_same_memory(process, parent_of(process))) {
        self->resident_bytes += (double)qn_share_of_resident_bytes(process);
    }
    char descriptors[32];
    (void)snprintf(descriptors, sizeof descriptors, "/proc/%d/fd", process);
    self->inspected = process;
    visit_numbers(descriptors, inspect_descriptor, self);
}

static bool prepare_folder(supervisor *self) {
    const char *base = getenv("TMPDIR");
    char *made = NULL;
    if (asprintf(&made, "%s/quench-XXXXXX", base != NULL && base[0] != '\0' ? base : P_tmpdir) <
            0 ||
        mkdtemp(made) == NULL) {
        return false;
    }
    self->folder = realpath(made, NULL);
    FILE *file = self->folder != NULL && asprintf(&self->input_path, "%s/input", self->folder) > 0
                     ? fopen(self->input_path, "wbe")
                     : NULL;
    const size_t len = self->call->input_len;
    return file != NULL && (len == 0 || fwrite(self->call->input, len, 1, file) == 1) &&
           fclose(file) == 0;
}

/* The path of a file is made whole, so that a script finds the files that are beside it. */
static char *word_for(const supervisor *self, const char *word, bool is_first) {
    const char *mark = is_first ? NULL : strstr(word, "@@");
    char here[PATH_MAX];
    struct stat about;
    char *whole = (char *)word;
    if (mark != NULL) {
        return asprintf(&whole, "%.*s%s%s", (int)(mark - word), word, self->input_path, mark + 2) >
                       0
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
    size_t count = 0;
    bool takes_file = false;
    for (; command[count] != NULL; count++) {
        takes_file |= count > 0 && strstr(command[count], "@@") != NULL;
    }
    char *words[count + 1];
    for (size_t i = 0; i <= count; i++) {
        words[i] = i < count ? word_for(self, command[i], i == 0) : NULL;
    }
    int output[2];
    int errors[2];
    if (words[0] == NULL || !qn_enter_working_folder(self->folder, command + 1) ||
        setenv("TMPDIR", self->folder, 1) != 0 || !make_reports_fatal() ||
        pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) {
        return errno;
    }
    qn_leave_no_core();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                     takes_file ? "/dev/null" : self->input_path, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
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
    self->sources[0] = (struct pollfd){output[0], POLLIN, 0};
    self->sources[1] = (struct pollfd){errors[0], POLLIN, 0};
    return error;
}

static void read_stream(supervisor *self, int which) {
    static char unkept[READ_BYTES];
    struct qn_stream *stream = &self->report->streams[which];
    const ssize_t got = stream->len < QN_KEPT_OUTPUT_BYTES
                            ? read(self->sources[which].fd, stream->kept + stream->len,
                                   QN_KEPT_OUTPUT_BYTES - stream->len)
                            : read(self->sources[which].fd, unkept, sizeof unkept);
    stream->len += (uint64_t)MAX(got, 0);
    self->sources[which].fd = got > 0 ? self->sources[which].fd : -1;
}

/* The program is left unreaped, so that its number still names its group. */
static bool has_ended(const supervisor *self) {
    struct signalfd_siginfo news;
    siginfo_t death = {0};
    return read(self->sources[DEATHS].fd, &news, sizeof news) > 0 &&
           waitid(P_PID, (id_t)self->program, &death, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           death.si_pid != 0;
}

static double inspect_all(supervisor *self) {
    self->resident_bytes = 0;
    visit_numbers("/proc", inspect_process, self);
    return self->resident_bytes;
}

/* A process that ends during a look leaves its share to others, which may then count it again. So
 * a new peak must be seen twice. */
static void look_at_program(supervisor *self) {
    const double first = inspect_all(self);
    if (first > self->report->peak_bytes) {
        const double second = inspect_all(self);
        self->report->peak_bytes = MAX(self->report->peak_bytes, MIN(first, second));
    }
}

static qn_program_ending watch(supervisor *self) {
    const qn_program_report *report = self->report;
    const double started_ms = qn_now_ms();
    for (double looked_ms = started_ms;;) {
        poll(self->sources, SOURCES, TICK_MS);
        for (int which = 0; which < 2; which++) {
            if (self->sources[which].revents != 0) {
                read_stream(self, which);
            }
        }
        if (self->sources[DEATHS].revents != 0 && has_ended(self)) {
            return QN_PROGRAM_ENDED;
        }
        if (self->sources[LIFELINE].revents != 0 ||
            qn_now_ms() - started_ms > self->call->timeout_ms) {
            return QN_PROGRAM_HUNG;
        }
        if (report->streams[0].len + report->streams[1].len > most_output_bytes ||
            has_outsized_file) {
            return QN_PROGRAM_OVER_OUTPUT;
        }
        if (qn_now_ms() - looked_ms >= TICK_MS) {
            look_at_program(self);
            looked_ms = qn_now_ms();
        }
        if (report->peak_bytes > self->call->memory_bytes) {
            return QN_PROGRAM_OVER_MEMORY;
        }
    }
}

static double nanoseconds(struct timeval time) {
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

/* What has left the program's group becomes our child when its parent dies. */
static void reap_all(supervisor *self) {
    qn_program_report *report = self->report;
    kill(-self->program, SIGKILL);
    kill(self->program, SIGKILL);
    waitpid(self->program, &report->status, 0);
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped == 0) {
            visit_numbers("/proc", kill_if_child, self);
            poll(NULL, 0, 1);
        }
    }
    for (int which = 0; which < 2; which++) {
        while (self->sources[which].fd >= 0 && poll(&self->sources[which], 1, 0) > 0) {
            read_stream(self, which);
        }
    }
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    report->cpu_ns = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
    report->peak_bytes = MAX(report->peak_bytes, (double)usage.ru_maxrss * 1024);
    report->least_peak_bytes = (double)qn_resident_bytes(getpid());
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)place;
    if (kind == FTW_F) {
        note_file(about);
    }
    (void)remove(path);
    return 0;
}

static qn_program_ending supervise(supervisor *self) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    visit_numbers("/proc/self/fd", close_if_inherited, self);
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    (void)signal(SIGCHLD, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    self->sources[DEATHS] = (struct pollfd){signalfd(-1, &signals, SFD_CLOEXEC), POLLIN, 0};
    if (!prepare_folder(self)) {
        self->report->error = errno;
        return QN_PROGRAM_HAD_NO_FOLDER;
    }
    self->report->error = start(self);
    if (self->report->error != 0) {
        return QN_PROGRAM_DID_NOT_START;
    }
    const qn_program_ending ending = watch(self);
    reap_all(self);
    return ending;
}

qn_program_report *qn_supervise(const qn_program_call *call) {
    qn_program_report *report = qn_pages_map(sizeof *report, true);
    int lifeline[2] = {-1, -1};
    const pid_t child = report != NULL && pipe2(lifeline, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) {
        supervisor self = {call, report, .sources[LIFELINE] = {lifeline[0], POLLIN, 0}};
        report->ending = supervise(&self);
        if (self.input_path != NULL) {
            unlink(self.input_path); /* its size is not the program's doing */
        }
        if (self.folder != NULL) {
            nftw(self.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
        }
        if (has_outsized_file && report->ending == QN_PROGRAM_ENDED) {
            report->ending = QN_PROGRAM_OVER_OUTPUT;
        }
        _exit(EXIT_SUCCESS);
    }
    const int cause = errno;
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    close(lifeline[0]);
    close(lifeline[1]);
    if (child < 0) {
        qn_program_report_free(report);
        errno = cause;
        return NULL;
    }
    return report;
}

void qn_program_report_free(qn_program_report *report) {
    qn_pages_unmap(report, sizeof *report);
}
