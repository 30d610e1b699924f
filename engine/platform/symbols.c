#include "platform/symbols.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Addresses for one run of addr2line. */
    BATCH = 2048,
    HEX_BYTES = 2 * sizeof(uintptr_t) + 1
};

typedef struct module_query {
    size_t number; /* counts down to the module that is wanted */
    uintptr_t address;
    qn_module *module;
} module_query;

static int is_wanted_module(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    module_query *query = context;
    qn_module *module = query->module;
    *module = (qn_module){info->dlpi_name, info->dlpi_addr, UINTPTR_MAX, 0};
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X) != 0) {
            module->start = MIN(module->start, module->base + segment->p_vaddr);
            module->end = MAX(module->end, module->base + segment->p_vaddr + segment->p_memsz);
        }
    }
    return query->number-- == 0 ||
           (query->address >= module->start && query->address < module->end);
}

bool qn_module_numbered(size_t number, qn_module *module) {
    return dl_iterate_phdr(is_wanted_module, &(module_query){number, 0, module}) != 0;
}

bool qn_module_at(uintptr_t address, qn_module *module) {
    return dl_iterate_phdr(is_wanted_module, &(module_query){SIZE_MAX, address, module}) != 0;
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

static bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static void take_function(qn_symbol *symbol, const char *line) {
    symbol->is_named = line[0] != '?';
    symbol->calls_bodies = starts_with(line, "call_guarded");
    if (symbol->is_named && !starts_with(line, "qn_body_")) {
        (void)snprintf(symbol->function, QN_SYMBOL_BYTES, "%.*s", (int)strcspn(line, "\n"), line);
    }
}

static void take_line(qn_symbol *symbol, const char *line) {
    const char *colon = strrchr(line, ':');
    symbol->line = colon != NULL ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (symbol->line > 0) {
        (void)snprintf(symbol->file, QN_SYMBOL_BYTES, "%.*s", (int)(colon - line), line);
    }
}

typedef struct lookup {
    const uintptr_t *addresses;
    qn_symbol_visitor *visit;
    void *context;
    qn_module module;
    size_t next; /* the first address that has not been visited */
} lookup;

/* For each address, addr2line writes that, and then pairs of lines: a function and its place. */
static void read_answer(lookup *self, FILE *answer, size_t end) {
    char *line = NULL;
    size_t capacity = 0;
    size_t index = end;
    size_t depth = 0;
    while (getline(&line, &capacity, answer) > 0) {
        if (starts_with(line, "0x")) {
            index = self->next;
            depth = 0;
        } else if (index < end) {
            qn_symbol symbol = {.offset = self->addresses[index] - self->module.base};
            take_function(&symbol, line);
            take_line(&symbol, getline(&line, &capacity, answer) > 0 ? line : "");
            self->visit(self->context, index, depth++, &symbol);
            self->next = index + 1;
        }
    }
    free(line);
}

static void ask_addr2line(lookup *self, size_t end) {
    enum {
        FIRST_OFFSET = 3
    };
    char program[32];
    (void)snprintf(program, sizeof program, "/proc/%ld/exe", (long)getpid());
    struct {
        char *words[FIRST_OFFSET + BATCH + 1];
        char offsets[BATCH][HEX_BYTES];
    } *command = calloc(1, sizeof *command);
    if (command == NULL) {
        return;
    }
    command->words[1] = "-aCfie";
    command->words[2] = self->module.path[0] != '\0' ? (char *)self->module.path : program;
    for (size_t i = 0; i < end - self->next; i++) {
        (void)snprintf(command->offsets[i], HEX_BYTES, "%" PRIxPTR,
                       self->addresses[self->next + i] - self->module.base);
        command->words[FIRST_OFFSET + i] = command->offsets[i];
    }
    /* A debug link is looked for beside the file itself. */
    char *real_path = realpath(command->words[2], NULL);
    command->words[2] = real_path != NULL ? real_path : command->words[2];
    pid_t child = 0;
    /* GNU's misreads DWARF 5: it loses clang's inlined functions, and the files of some of gcc's.
     */
    command->words[0] = "llvm-addr2line";
    FILE *answer = start(command->words, &child);
    command->words[0] = "addr2line";
    answer = answer != NULL ? answer : start(command->words, &child);
    free(real_path);
    free(command);
    if (answer != NULL) {
        read_answer(self, answer, end);
        (void)fclose(answer);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}

void qn_visit_symbols(const uintptr_t *addresses, size_t count, qn_symbol_visitor *visit,
                      void *context) {
    lookup self = {.addresses = addresses, .visit = visit, .context = context};
    while (self.next < count) {
        size_t end = self.next + 1;
        const bool has_module = qn_module_at(addresses[self.next], &self.module);
        while (has_module && end < MIN(count, self.next + BATCH) &&
               addresses[end] >= self.module.start && addresses[end] < self.module.end) {
            end++;
        }
        if (has_module) {
            ask_addr2line(&self, end);
        }
        for (; self.next < end; self.next++) {
            const uintptr_t offset = has_module ? addresses[self.next] - self.module.base : 0;
            visit(context, self.next, 0, &(qn_symbol){.offset = offset});
        }
    }
}

static void keep_innermost(void *kept, size_t index, size_t depth, const qn_symbol *symbol) {
    (void)index;
    if (depth == 0) {
        *(qn_symbol *)kept = *symbol;
    }
}

qn_symbol qn_symbol_at(uintptr_t address) {
    qn_symbol symbol = {0};
    qn_visit_symbols(&address, 1, keep_innermost, &symbol);
    return symbol;
}
