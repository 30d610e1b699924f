#include "platform/fork_point.h"

#include "platform/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

bool qn_preload(qn_embedded_file library) {
    const int file = qn_memory_file();
    const char *users = getenv("LD_PRELOAD");
    char *all = NULL;
    return file >= 0 && write(file, library.bytes, library.len) == (ssize_t)library.len &&
           asprintf(&all, "%s%s/proc/%d/fd/%d", users != NULL ? users : "",
                    users != NULL ? ":" : "", getpid(), file) > 0 &&
           setenv("LD_PRELOAD", all, 1) == 0;
}

/* Of a file under /proc/PID. What cannot be read is empty. */
static void read_about(pid_t process, const char *name, uintptr_t offset, char text[PATH_MAX]) {
    (void)snprintf(text, PATH_MAX, "/proc/%d/%s", process, name);
    const int file = open(text, O_RDONLY | O_CLOEXEC);
    const ssize_t len = pread(file, text, PATH_MAX - 1, (off_t)offset);
    close(file);
    text[len > 0 ? len : 0] = '\0';
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_ino == second.st_ino &&
           first.st_dev == second.st_dev;
}

bool qn_waits_for_input(pid_t process, const char *pipe_path) {
    char text[PATH_MAX];
    read_about(process, "syscall", 0, text);
    char *rest = NULL;
    const long call = strtol(text, &rest, 10);
    if (rest == text) {
        return false; /* it is running */
    }
    const uintptr_t first = strtoull(rest, &rest, 16);
    const uintptr_t second = strtoull(rest, &rest, 16);
    if (call == SYS_openat) {
        read_about(process, "mem", second, text);
        return strcmp(text, pipe_path) == 0;
    }
    (void)snprintf(text, sizeof text, "/proc/%d/fd/0", process);
    return (call == SYS_read || call == SYS_readv) && first == STDIN_FILENO &&
           is_same_file(text, pipe_path);
}
