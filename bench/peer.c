#include "peer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COMMAND_BYTES = 1024
};

/* The paths reach the shell as variables, so that they need no quoting. */
__attribute__((constructor)) static void export_paths(void) {
    setenv("BUILT_PEERS", BUILT_PEERS, 1);
    setenv("PEER_SOURCES", PEER_SOURCES, 1);
}

static FILE *start(const char *command) {
    char line[2 * COMMAND_BYTES];
    (void)snprintf(line, sizeof line, "cd \"$BUILT_PEERS\" && %s", command);
    return popen(line, "re"); /* NOLINT(cert-env33-c): the commands are our own */
}

void read_peer(double *numbers, size_t count, const char *format, ...) {
    char command[COMMAND_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    FILE *output = start(command);
    size_t got = 0;
    for (char line[COMMAND_BYTES]; output != NULL && fgets(line, sizeof line, output) != NULL;) {
        if (got < count) {
            numbers[got++] = strtod(line, NULL);
        }
    }
    if (output == NULL || pclose(output) != 0 || got < count) {
        (void)fprintf(stderr, "A peer failed; ./dev bench builds them. It was: %s\n", command);
        exit(2);
    }
}

void print_peer_versions(void) {
    FILE *output = start("printf 'libFuzzer of clang %s, Hypothesis %s, RapidCheck %s\\n' "
                         "\"$(clang -dumpversion)\" \"$(" HYPOTHESIS "version)\" "
                         "\"$(dpkg-query -Wf '${Version}' librapidcheck-dev)\"");
    char line[COMMAND_BYTES];
    if (output != NULL) {
        printf("%s\n", fgets(line, sizeof line, output) != NULL ? line : "");
        pclose(output);
    }
}
