/* The program that program_test.c searches: `program FAULT [FILE]`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_BYTES = 1 << 16,
    HOARDED_BYTES = 200 << 20,
    PAGE_BYTES = 4096
};

/* Leaves a file, and a process in a session of its own. */
static void litter(void) {
    FILE *file = fopen("litter", "we");
    if (file != NULL) {
        (void)fclose(file);
    }
    if (fork() == 0) {
        setsid();
        for (;;) {
            pause();
        }
    }
}

static int misbehave(const char *fault) {
    if (strcmp(fault, "crash") == 0) {
        (void)fputs("last words\n", stderr);
        abort();
    }
    while (strcmp(fault, "hang") == 0) {
        pause();
    }
    static char hoard[HOARDED_BYTES];
    for (size_t i = 0; i < sizeof hoard && strcmp(fault, "memory") == 0; i += PAGE_BYTES) {
        ((volatile char *)hoard)[i] = 1;
    }
    return strcmp(fault, "status") == 0 ? 70 : 0;
}

int main(int argc, char **argv) {
    static char input[MOST_BYTES + 1];
    FILE *file = argc > 2 ? fopen(argv[2], "rbe") : stdin;
    if (argc < 2 || file == NULL) {
        (void)fputs("usage: program FAULT [FILE]\n", stderr);
        return 2;
    }
    const size_t len = fread(input, 1, MOST_BYTES, file);
    if (strcmp(argv[1], "litter") == 0 || strcmp(argv[1], "hang") == 0) {
        litter();
    }
    for (size_t i = 0; i < len && strcmp(argv[1], "echo") == 0; i++) {
        (void)fwrite(input, 1, input[i] == ']' ? i : 1, stdout);
    }
    return len > 1 && memchr(input, '!', len) != NULL ? misbehave(argv[1]) : 0;
}
