#include "platform/system.h"

#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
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
#include <unistd.h>

/* The death signal reaches only this process. When the pipe loses its writer, the kernel signals
 * its owner, which can be a group, and so what the property has spawned goes too. */
void qn_die_with_parent(pid_t parent, int lifeline) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    fcntl(lifeline, F_SETOWN, -getpid());
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
}

/* This takes nothing from the heap, which the code under test may have ruined. */
uint64_t qn_resident_bytes(pid_t process) {
    char text[128];
    (void)snprintf(text, sizeof text, "/proc/%ld/statm", (long)process);
    const int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    const ssize_t len = read(file, text, sizeof text - 1);
    close(file);
    text[MAX(len, 0)] = '\0';
    return strtoull(text + strcspn(text, " "), NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t qn_peak_resident_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss * 1024 : 0;
}

int qn_memory_file(void) {
    return memfd_create("quench", MFD_CLOEXEC);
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

void qn_on_exit(void (*handler)(int status, void *unused)) {
    on_exit(handler, NULL);
}

bool qn_fault_has_address(const siginfo_t *fault) {
    return fault->si_code != SI_KERNEL;
}

void qn_wipe(char *bytes, size_t len) {
    explicit_bzero(bytes, len);
}

int qn_call_stack(void **frames, int most) {
    return backtrace(frames, most);
}

uintptr_t qn_entry_point(void) {
    return getauxval(AT_ENTRY);
}
