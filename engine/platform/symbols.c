#include "platform/symbols.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void read_answer(FILE *answer, qn_symbol *symbol) {
    static const char body[] = "qn_body_";
    char line[PATH_MAX];
    symbol->is_named = fgets(line, sizeof line, answer) != NULL && line[0] != '?';
    if (symbol->is_named && strncmp(line, body, strlen(body)) != 0) {
        (void)snprintf(symbol->function, QN_SYMBOL_BYTES, "%.*s", (int)strcspn(line, "\n"), line);
    }
    const char *colon = fgets(line, sizeof line, answer) != NULL ? strrchr(line, ':') : NULL;
    symbol->line = colon != NULL ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (symbol->line > 0) {
        (void)snprintf(symbol->file, QN_SYMBOL_BYTES, "%.*s", (int)(colon - line), line);
    }
}

/* Starts a command, and gives what it writes; NULL if it cannot. */
static FILE *start(char *const *command, pid_t *child) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return NULL;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const bool has_started = posix_spawnp(child, command[0], &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *output = has_started ? fdopen(ends[0], "r") : NULL;
    if (output == NULL) {
        close(ends[0]);
    }
    return output;
}

qn_symbol qn_symbol_at(uintptr_t address) {
    qn_symbol symbol = {0};
    Dl_info unused;
    struct link_map *module = NULL;
    if (dladdr1((const void *)address, &unused, (void **)&module, RTLD_DL_LINKMAP) == 0) {
        return symbol;
    }
    symbol.offset = address - module->l_addr;
    char program[32];
    char offset[32];
    (void)snprintf(program, sizeof program, "/proc/%ld/exe", (long)getpid());
    (void)snprintf(offset, sizeof offset, "%" PRIxPTR, symbol.offset);
    char *const command[] = {
        "addr2line", "-C", "-f", "-e", module->l_name[0] != '\0' ? module->l_name : program,
        offset,      NULL};
    pid_t child = 0;
    FILE *answer = start(command, &child);
    if (answer != NULL) {
        read_answer(answer, &symbol);
        (void)fclose(answer);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    return symbol;
}
