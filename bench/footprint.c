#include "footprint.h"

#include "harness.h"

#include <ftw.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_WORDS = 32,
    SAMPLE_NS = 10000000
};

static _Noreturn void give_up(const char *what) {
    perror(what);
    exit(2);
}

/* Reads the start of a file of /proc, which is empty if the process has gone. */
static void read_process_file(pid_t process, const char *name, char *text, size_t size) {
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, process, name);
    FILE *file = fopen(path, "re");
    text[file != NULL ? fread(text, 1, size - 1, file) : 0] = '\0';
    if (file != NULL) {
        (void)fclose(file);
    }
}

static uint64_t peak_bytes_with_descendants(pid_t process) {
    char text[4096];
    read_process_file(process, "status", text, sizeof text);
    const double kilobytes = number_after(text, "VmHWM:");
    uint64_t bytes = isnan(kilobytes) ? 0 : 1024 * (uint64_t)kilobytes;
    read_process_file(process, "children", text, sizeof text);
    char *rest = text;
    for (long child = strtol(rest, &rest, 10); child > 0; child = strtol(rest, &rest, 10)) {
        bytes += peak_bytes_with_descendants((pid_t)child);
    }
    return bytes;
}

/* nftw passes no context. */
static uint64_t removed_bytes;

static int remove_entry(const char *path, const struct stat *entry, int kind, struct FTW *place) {
    (void)place;
    removed_bytes += kind == FTW_F ? (uint64_t)entry->st_size : 0;
    return remove(path);
}

/* Returns the bytes of the files that it held. */
static uint64_t remove_store(const char *store) {
    removed_bytes = 0;
    if (nftw(store, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0) {
        give_up(store);
    }
    return removed_bytes;
}

static pid_t spawn(const char *const *words, FILE *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t process = 0;
    if (posix_spawn(&process, words[0], &actions, NULL, (char *const *)words, environ) != 0) {
        give_up(words[0]);
    }
    posix_spawn_file_actions_destroy(&actions);
    return process;
}

footprint measure_footprint(const char *program, const char *property, const char *const *flags,
                            int expected_status) {
    /* Without this file, the workers' memory would go uncounted. */
    static const char children[] = "/proc/thread-self/children";
    if (access(children, R_OK) != 0) {
        give_up(children);
    }
    char store[] = BUILT_PEERS "/store-XXXXXX";
    FILE *output = tmpfile();
    if (output == NULL || mkdtemp(store) == NULL) {
        give_up(store);
    }
    const char *words[MOST_WORDS] = {program, "--filter", property, "--seed", "1", "--out", store};
    for (size_t count = 0; count + 1 < MOST_WORDS && *flags != NULL; count++) {
        words[count] = words[count] != NULL ? words[count] : *flags++;
    }

    footprint taken = {0};
    const double start = seconds_now();
    const pid_t process = spawn(words, output);
    int status = -1;
    while (waitpid(process, &status, WNOHANG) == 0) {
        const uint64_t bytes = peak_bytes_with_descendants(process);
        taken.memory_bytes = MAX(taken.memory_bytes, bytes);
        nanosleep(&(struct timespec){.tv_nsec = SAMPLE_NS}, NULL);
    }
    taken.seconds = seconds_now() - start;
    taken.saved_bytes = remove_store(store);

    const bool has_report = pread(fileno(output), taken.report, sizeof taken.report - 1, 0) > 0;
    (void)fclose(output);
    if (!has_report || !WIFEXITED(status) || WEXITSTATUS(status) != expected_status) {
        (void)fprintf(stderr, "%s\n%s did not end with status %d.\n", taken.report, property,
                      expected_status);
        exit(2);
    }
    return taken;
}
