#include "platform/descendants.h"

#include "platform/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NAME_BYTES = 64,
    LINE_BYTES = 512
};

typedef struct visit {
    int kept[2];
    const qn_scratch *scratch;
    pid_t process; /* whose descriptors are being visited */
    uint64_t (*bytes_of)(pid_t process);
    qn_usage usage;
} visit;

/* Calls a function with each number that names an entry of a folder of /proc. */
static void visit_numbers(const char *path, void (*call)(visit *self, int number), visit *self) {
    struct dirent **entries = NULL;
    for (int left = scandir(path, &entries, NULL, NULL); left > 0; left--) {
        const int number = (int)strtol(entries[left - 1]->d_name, NULL, 10);
        if (number > 0) {
            call(self, number);
        }
        free(entries[left - 1]);
    }
    free(entries);
}

static void close_if_inherited(visit *self, int descriptor) {
    if (descriptor > STDERR_FILENO && descriptor != self->kept[0] && descriptor != self->kept[1]) {
        close(descriptor);
    }
}

void qn_adopt_descendants(int kept, int also_kept) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    visit_numbers("/proc/self/fd", close_if_inherited, &(visit){.kept = {kept, also_kept}});
}

/* Replaces a file's path by its start. Returns false if it cannot be read. */
static bool read_start(char text[LINE_BYTES]) {
    const int file = open(text, O_RDONLY | O_CLOEXEC);
    const ssize_t len = read(file, text, LINE_BYTES - 1);
    close(file);
    text[MAX(len, 0)] = '\0';
    return len >= 0;
}

static pid_t parent_of(pid_t process) {
    char text[LINE_BYTES];
    (void)snprintf(text, sizeof text, "/proc/%d/stat", process);
    const char *name_end = read_start(text) ? strrchr(text, ')') : NULL;
    return name_end != NULL ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

static void inspect_descriptor(visit *self, int descriptor) {
    char link[NAME_BYTES];
    (void)snprintf(link, sizeof link, "/proc/%d/fd/%d", self->process, descriptor);
    self->usage.has_outsized_file |= qn_is_outsized_file(self->scratch, link);
}

static void inspect_process(visit *self, int process) {
    if (process == getpid() || getsid(process) != getpid()) {
        return;
    }
    /* A child of vfork has no memory of its own, nor has LeakSanitizer's checker. */
    if (!qn_have_same_memory(process, parent_of(process))) {
        self->usage.resident_bytes += (double)self->bytes_of(process);
    }
    char descriptors[NAME_BYTES];
    (void)snprintf(descriptors, sizeof descriptors, "/proc/%d/fd", process);
    self->process = process;
    visit_numbers(descriptors, inspect_descriptor, self);
}

qn_usage qn_usage_of_descendants(const qn_scratch *scratch, double least_bytes) {
    visit self = {.scratch = scratch, .bytes_of = qn_resident_bytes};
    visit_numbers("/proc", inspect_process, &self);
    const bool may_be_more = self.usage.resident_bytes > least_bytes;
    self.usage.resident_bytes = 0;
    self.bytes_of = qn_share_of_resident_bytes;
    if (may_be_more) {
        visit_numbers("/proc", inspect_process, &self);
    }
    return self.usage;
}

/* A kernel that does not list children may have any. */
bool qn_has_other_children(pid_t child) {
    char text[LINE_BYTES];
    char alone[NAME_BYTES];
    (void)snprintf(text, sizeof text, "/proc/self/task/%d/children", getpid());
    (void)snprintf(alone, sizeof alone, "%d ", child);
    return !read_start(text) || strcmp(text, alone) != 0;
}

static void kill_if_child(visit *self, int process) {
    (void)self;
    if (parent_of(process) == getpid()) {
        kill(process, SIGKILL);
    }
}

void qn_end_descendants(void) {
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped == 0) {
            visit_numbers("/proc", kill_if_child, NULL);
            poll(NULL, 0, 1);
        }
    }
}
