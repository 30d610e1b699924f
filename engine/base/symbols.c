#include "base/symbols.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

static void read_answer(FILE *answer, qn_symbol *symbol) {
    static const char body[] = "qn_body_";
    char line[PATH_MAX];
    symbol->is_named = fgets(line, sizeof line, answer) != NULL && line[0] != '?';
    if (symbol->is_named && strncmp(line, body, strlen(body)) != 0) {
        qn_text_add_bytes(&symbol->function, line, strcspn(line, "\n"));
    }
    const char *colon = fgets(line, sizeof line, answer) != NULL ? strrchr(line, ':') : NULL;
    symbol->line = colon != NULL ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (symbol->line > 0) {
        qn_text_add_bytes(&symbol->file, line, (size_t)(colon - line));
    }
}

qn_symbol qn_symbol_at(uintptr_t address) {
    qn_symbol symbol = {0};
    Dl_info unused;
    struct link_map *module = NULL;
    if (dladdr1((const void *)address, &unused, (void **)&module, RTLD_DL_LINKMAP) == 0) {
        return symbol;
    }
    symbol.offset = address - module->l_addr;
    qn_text command = {0};
    qn_text_format(&command, "addr2line -C -f %" PRIxPTR " 2>/dev/null -e ", symbol.offset);
    if (module->l_name[0] != '\0') {
        qn_text_add_shell_word(&command, module->l_name);
    } else {
        qn_text_format(&command, "/proc/%ld/exe", (long)getpid());
    }
    FILE *answer = popen(command.items, "re");
    if (answer != NULL) {
        read_answer(answer, &symbol);
        pclose(answer);
    }
    QN_RELEASE(&command);
    return symbol;
}

void qn_symbol_release(qn_symbol *symbol) {
    QN_RELEASE(&symbol->function);
    QN_RELEASE(&symbol->file);
}
