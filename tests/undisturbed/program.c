/* Programs that come near the limits of limits_test.c: `program WHAT`. */
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MB = 1 << 20,
    HELD_BYTES = 60 * MB,
    CHILDREN = 4,
    /* Several of the looks that are taken at a program. */
    WAIT_US = 300000
};

static void hold_with_children(bool is_shared) {
    char *held = mmap(NULL, HELD_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(held, 1, HELD_BYTES);
    for (int i = 0; i < CHILDREN; i++) {
        if (fork() == 0) {
            if (!is_shared) {
                memset(held, 2, HELD_BYTES);
                pause();
            }
            usleep(WAIT_US);
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
}

static bool fill_file(bool is_deleted) {
    static char bytes[MB];
    const int file = open("large", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (is_deleted) {
        unlink("large");
    }
    for (int i = 0; i < 260; i++) {
        if (write(file, bytes, sizeof bytes) < 0) {
            return false;
        }
    }
    return !is_deleted || pause() == 0;
}

int main(int argc, char **argv) {
    const char *what = argc > 1 && getchar() != EOF ? argv[1] : "";
    const off_t large = (off_t)4096 * MB;
    if (strcmp(what, "memfd") == 0) {
        return ftruncate(memfd_create("heap", MFD_CLOEXEC), large) != 0;
    }
    if (strcmp(what, "sparse") == 0) {
        return ftruncate(open("sparse", O_WRONLY | O_CREAT | O_CLOEXEC, 0600), large) != 0;
    }
    if (strcmp(what, "file") == 0 || strcmp(what, "deleted-file") == 0) {
        return !fill_file(what[0] == 'd');
    }
    if (strcmp(what, "shared") == 0 || strcmp(what, "copied") == 0) {
        hold_with_children(what[0] == 's');
    }
    return 0;
}
