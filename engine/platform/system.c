#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int qn_put_out_of_reach(int descriptor) {
    enum {
        USUAL_LIMIT = 1024,
        ROOM = 64
    };
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    const struct rlimit raised = {MIN(MAX(limit.rlim_cur, USUAL_LIMIT + ROOM), limit.rlim_max),
                                  limit.rlim_max};
    setrlimit(RLIMIT_NOFILE, &raised);
    const int moved =
        fcntl(descriptor, F_DUPFD_CLOEXEC, (int)MIN(raised.rlim_cur - ROOM, USUAL_LIMIT));
    setrlimit(RLIMIT_NOFILE, &limit);
    if (moved < 0) {
        return descriptor;
    }
    close(descriptor);
    return moved;
}

static char lifeline_path[32];

/* When the pipe loses its writer, the kernel signals its owner, which can be a group. */
static int tie_group_to(int lifeline) {
    const int tied = qn_put_out_of_reach(lifeline);
    fcntl(tied, F_SETOWN, -getpid());
    fcntl(tied, F_SETSIG, SIGKILL);
    fcntl(tied, F_SETFL, O_ASYNC);
    return tied;
}

/* In case it leaves for a group of its own, as a daemon does, even in another program. */
static void tie_child(void) {
    const int cause = errno;
    const int lifeline = open(lifeline_path, O_RDONLY | O_NONBLOCK);
    if (lifeline >= 0) {
        fcntl(tie_group_to(lifeline), F_SETFD, 0);
    }
    errno = cause;
}

/* The death signal reaches only this process, and the lifeline what the property has spawned. */
void qn_die_with_parent(pid_t parent, int lifeline) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (lifeline_path[0] == '\0') {
        pthread_atfork(NULL, NULL, tie_child);
    }
    (void)snprintf(lifeline_path, sizeof lifeline_path, "/proc/self/fd/%d", tie_group_to(lifeline));
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
}

unsigned qn_thread_count(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 2 ? (unsigned)tasks.st_nlink - 2
                                                                      : 1;
}

/* Gives the start of one of a process's files in /proc, or "". This takes nothing from the heap,
 * which the code under test may have ruined. */
static void read_about(pid_t process, const char *name, char *text, size_t size) {
    (void)snprintf(text, size, "/proc/%ld/%s", (long)process, name);
    const int file = open(text, O_RDONLY | O_CLOEXEC);
    const ssize_t len = read(file, text, size - 1);
    close(file);
    text[MAX(len, 0)] = '\0';
}

double qn_core_wait_ms(pid_t process) {
    char text[128];
    read_about(process, "schedstat", text, sizeof text);
    return (double)strtoull(text + strcspn(text, " "), NULL, 10) / 1e6;
}

uint64_t qn_resident_bytes(pid_t process) {
    char text[128];
    read_about(process, "statm", text, sizeof text);
    return strtoull(text + strcspn(text, " "), NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t qn_share_of_resident_bytes(pid_t process) {
    char text[256];
    read_about(process, "smaps_rollup", text, sizeof text);
    const char *field = strstr(text, "Pss:");
    /* A process may keep its mappings secret, as one that holds keys does. */
    return field != NULL ? strtoull(field + strlen("Pss:"), NULL, 10) * 1024
                         : qn_resident_bytes(process);
}

bool qn_have_same_memory(pid_t a, pid_t b) {
    enum {
        ADDRESS_SPACES = 1
    };
    return syscall(SYS_kcmp, a, b, ADDRESS_SPACES, 0, 0) == 0;
}

void qn_leave_no_core(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_CORE, &limit);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, limit.rlim_max});
}

uint64_t qn_peak_resident_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss * 1024 : 0;
}

int qn_memory_file(void) {
    enum {
        CLOSES_ON_EXEC = 1
    };
    return (int)syscall(SYS_memfd_create, "quench", CLOSES_ON_EXEC);
}

int qn_open_unnamed_file(const char *folder) {
    return open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
}

bool qn_name_file(int descriptor, const char *path) {
    char unnamed[32];
    (void)snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void qn_lock_file(int descriptor) {
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

unsigned qn_terminal_columns(int descriptor) {
    struct winsize window = {0};
    ioctl(descriptor, TIOCGWINSZ, &window);
    return window.ws_col;
}

#ifdef __GLIBC__

void qn_on_exit(void (*handler)(int status, void *unused)) {
    on_exit(handler, NULL);
}

#else

static void (*exit_handler)(int status, void *unused);

static void call_exit_handler(void) {
    exit_handler(QN_UNTOLD_EXIT, NULL);
}

void qn_on_exit(void (*handler)(int status, void *unused)) {
    exit_handler = handler;
    (void)atexit(call_exit_handler);
}

#endif

bool qn_fault_has_address(const siginfo_t *fault) {
    return fault->si_code != SI_KERNEL;
}

void qn_wipe(char *bytes, size_t len) {
    void *(*volatile set)(void *to, int byte, size_t count) = memset;
    set(bytes, 0, len);
}

unsigned qn_usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? (unsigned)CPU_COUNT(&cores)
               : (unsigned)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

void qn_keep_on_this_core(bool keeps) {
    static _Thread_local cpu_set_t allowed;
    const int core = sched_getcpu();
    if (!keeps) {
        sched_setaffinity(0, sizeof allowed, &allowed);
    } else if (core >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET((size_t)core, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
}

bool qn_is_traced(void) {
    char text[1024];
    const int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    const ssize_t len = read(file, text, sizeof text - 1);
    close(file);
    text[MAX(len, 0)] = '\0';
    const char *field = strstr(text, "TracerPid:");
    return field != NULL && strtol(field + strlen("TracerPid:"), NULL, 10) != 0;
}

void qn_get_entropy(void *bytes, size_t len) {
    syscall(SYS_getrandom, bytes, len, 0);
}

uintptr_t qn_entry_point(void) {
    return getauxval(AT_ENTRY);
}
