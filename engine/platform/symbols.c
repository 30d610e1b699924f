#include "platform/symbols.h"

#include "platform/sockets.h"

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
    /* Addresses that addr2line is sent at once. A socket holds them all. */
    BATCH = 2048,
    KEPT_TOOLS = 8,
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

/* A running addr2line. */
typedef struct tool {
    pid_t process;
    FILE *socket;
    uintptr_t base; /* of the module that it has open */
} tool;

static bool keeps_tools;
static tool kept_tools[KEPT_TOOLS];

void qn_keep_symbol_tools(void) {
    keeps_tools = true;
}

/* Its socket is NULL if it could not be started. */
static tool start_tool(const qn_module *module) {
    tool self = {.base = module->base};
    char program[32];
    (void)snprintf(program, sizeof program, "/proc/%ld/exe", (long)getpid());
    char *path = module->path[0] != '\0' ? (char *)module->path : program;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return self;
    }
    /* A debug link is looked for beside the file itself. */
    char *real_path = realpath(path, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    /* GNU's misreads DWARF 5: it loses clang's inlined functions, and the files of some of gcc's.
     */
    char *const names[] = {"llvm-addr2line", "addr2line"};
    for (size_t i = 0; i < sizeof names / sizeof *names && self.socket == NULL; i++) {
        char *const command[] = {names[i], "-aCfie", real_path != NULL ? real_path : path, NULL};
        if (posix_spawnp(&self.process, names[i], &actions, NULL, command, environ) == 0) {
            self.socket = fdopen(ends[0], "r");
        }
    }
    posix_spawn_file_actions_destroy(&actions);
    free(real_path);
    close(ends[1]);
    if (self.socket == NULL) {
        close(ends[0]);
    }
    return self;
}

static void stop_tool(const tool *self) {
    shutdown(fileno(self->socket), SHUT_RDWR);
    (void)fclose(self->socket);
    while (waitpid(self->process, NULL, 0) < 0 && errno == EINTR) {
    }
}

static bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static void take_function(qn_symbol *symbol, const char *line) {
    symbol->is_named = line[0] != '?';
    symbol->calls_bodies = starts_with(line, "qn_call_guarded");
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

/* For each address, addr2line writes that, and then pairs of lines: a function and its place. One
 * more address than was wanted marks the end, and its lines are skipped at the next start. */
static void read_answer(lookup *self, FILE *answer, size_t end) {
    char *line = NULL;
    size_t capacity = 0;
    size_t index = end;
    size_t depth = 0;
    for (size_t left = end - self->next + 1; left > 0 && getline(&line, &capacity, answer) > 0;) {
        if (starts_with(line, "0x")) {
            index = self->next;
            depth = 0;
            left--;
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
    tool *kept = kept_tools;
    while (kept < kept_tools + KEPT_TOOLS && kept->socket != NULL &&
           kept->base != self->module.base) {
        kept++;
    }
    const bool keeps = keeps_tools && kept < kept_tools + KEPT_TOOLS;
    const tool own = keeps && kept->socket != NULL ? *kept : start_tool(&self->module);
    if (own.socket == NULL) {
        return;
    }
    char offsets[(BATCH + 1) * HEX_BYTES + 1];
    size_t len = 0;
    for (size_t i = self->next; i <= end; i++) {
        len += (size_t)snprintf(offsets + len, HEX_BYTES + 1, "%" PRIxPTR "\n",
                                i < end ? self->addresses[i] - self->module.base : 0);
    }
    if (qn_send_all(fileno(own.socket), offsets, len)) {
        read_answer(self, own.socket, end);
    }
    if (keeps) {
        *kept = own;
    } else {
        stop_tool(&own);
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
