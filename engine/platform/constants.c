#include "platform/constants.h"

#include "platform/symbols.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* More than this is tables of data. */
    MOST_BYTES = 4 << 20
};

static bool read_at(int file, void *bytes, size_t len, uint64_t offset) {
    return pread(file, bytes, len, (off_t)offset) == (ssize_t)len;
}

static bool find_section(int file, ElfW(Shdr) * section) {
    static const char wanted[] = ".rodata";
    ElfW(Ehdr) head;
    ElfW(Shdr) names;
    if (!read_at(file, &head, sizeof head, 0) || memcmp(head.e_ident, ELFMAG, SELFMAG) != 0 ||
        head.e_shentsize != sizeof names ||
        !read_at(file, &names, sizeof names, head.e_shoff + head.e_shstrndx * sizeof names)) {
        return false;
    }
    for (size_t i = 0; i < head.e_shnum; i++) {
        char name[sizeof wanted];
        if (read_at(file, section, sizeof *section, head.e_shoff + i * sizeof *section) &&
            read_at(file, name, sizeof name, names.sh_offset + section->sh_name) &&
            memcmp(name, wanted, sizeof name) == 0) {
            return true;
        }
    }
    return false;
}

void qn_visit_constants_of(const char *path, qn_constants_visitor *visit, void *context) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    ElfW(Shdr) section;
    if (file >= 0 && find_section(file, &section) && section.sh_size <= MOST_BYTES) {
        char *bytes = malloc(section.sh_size + 1);
        if (bytes != NULL && read_at(file, bytes, section.sh_size, section.sh_offset)) {
            visit(context, bytes, section.sh_size);
        }
        free(bytes);
    }
    close(file);
}

static bool is_runtime(const char *path) {
    static const char *const names[] = {"/ld-",         "/libc.",     "/libm.", "/libstdc++.",
                                        "/libc++",      "/libgcc_s",  "san.so", "/libgsl",
                                        "/libpicosat.", "/libquench."};
    bool is = false;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        is |= strstr(path, names[i]) != NULL;
    }
    return is;
}

void qn_visit_own_constants(qn_constants_visitor *visit, void *context) {
    qn_module module;
    for (size_t number = 0; qn_module_numbered(number, &module); number++) {
        if (!is_runtime(module.path)) {
            qn_visit_constants_of(number == 0 ? "/proc/self/exe" : module.path, visit, context);
        }
    }
}
