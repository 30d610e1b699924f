#include "platform/hooks/callers.h"

#include "platform/hooks/counters.h"

#include <link.h>
#include <string.h>

#if defined(__x86_64__) || defined(__aarch64__)

/* Some linkers put constants among the code, where ASan poisons the bytes between them. So has_call
 * is unchecked, and calls nothing of libc's. */
#ifdef __x86_64__

enum {
    SLOT_IN_PLT = R_X86_64_JUMP_SLOT,
    SLOT_IN_GOT = R_X86_64_GLOB_DAT
};

/* A call is one byte, and then the distance from its own end. */
QN_NOT_TRACED static bool has_call(const uint8_t *code, size_t len, uintptr_t callee) {
    enum {
        CALL = 0xE8,
        CALL_BYTES = 5
    };
    for (size_t at = 0; at + CALL_BYTES <= len; at++) {
        int32_t distance = 0;
        __builtin_memcpy(&distance, code + at + 1, sizeof distance);
        if ((uintptr_t)(code + at) + CALL_BYTES + (uintptr_t)distance == callee &&
            code[at] == CALL) {
            return true;
        }
    }
    return false;
}

#else

enum {
    SLOT_IN_PLT = R_AARCH64_JUMP_SLOT,
    SLOT_IN_GOT = R_AARCH64_GLOB_DAT
};

/* A call is the word BL, whose low bits are the distance in words. */
QN_NOT_TRACED static bool has_call(const uint8_t *code, size_t len, uintptr_t callee) {
    static const uint32_t call = 0x94000000;
    static const uint32_t distance_bits = 0x03FFFFFF;
    for (size_t at = 0; at + sizeof call <= len; at += sizeof call) {
        uint32_t word = 0;
        __builtin_memcpy(&word, code + at, sizeof word);
        if (word == (call | ((callee - (uintptr_t)(code + at)) / sizeof call & distance_bits))) {
            return true;
        }
    }
    return false;
}

#endif

/* What a module's dynamic section has under a tag, or 0. */
static uintptr_t value_of(const Elf64_Dyn *entry, Elf64_Sxword tag) {
    while (entry->d_tag != DT_NULL && entry->d_tag != tag) {
        entry++;
    }
    return entry->d_tag == tag ? entry->d_un.d_val : 0;
}

/* Some loaders add the module's base to these addresses, and some do not. */
static const void *table_of(const Elf64_Dyn *dynamic, Elf64_Sxword tag, uintptr_t base) {
    const uintptr_t address = value_of(dynamic, tag);
    return (const void *)(address < base ? base + address : address);
}

/* A call to another module goes through a slot, which the loader fills by the callee's name. */
static bool has_slot(const Elf64_Dyn *dynamic, uintptr_t base, const char *name) {
    static const Elf64_Sxword lists[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    const Elf64_Sym *symbols = table_of(dynamic, DT_SYMTAB, base);
    const char *names = table_of(dynamic, DT_STRTAB, base);
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        const Elf64_Rela *slots = table_of(dynamic, lists[list][0], base);
        for (size_t i = value_of(dynamic, lists[list][1]) / sizeof *slots; i-- > 0;) {
            const Elf64_Xword kind = ELF64_R_TYPE(slots[i].r_info);
            if ((kind == SLOT_IN_PLT || kind == SLOT_IN_GOT) &&
                strcmp(names + symbols[ELF64_R_SYM(slots[i].r_info)].st_name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool calls(const struct dl_phdr_info *module, const qn_callee *callee) {
    bool does = false;
    for (size_t i = 0; i < module->dlpi_phnum && !does; i++) {
        const Elf64_Phdr *segment = &module->dlpi_phdr[i];
        const uintptr_t start = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC) {
            does = has_slot((const Elf64_Dyn *)start, module->dlpi_addr, callee->name);
        } else if (segment->p_type == PT_LOAD && callee->address - start < segment->p_filesz) {
            does = has_call((const uint8_t *)start, segment->p_filesz, callee->address);
        }
    }
    return does;
}

typedef struct look {
    const qn_callee *callee;
    unsigned long long loads;
    bool has_found;
} look;

static int look_in(struct dl_phdr_info *module, size_t size, void *context) {
    (void)size;
    look *self = context;
    self->loads = module->dlpi_adds;
    const bool has_news = self->loads != self->callee->loads_seen;
    self->has_found = has_news && calls(module, self->callee);
    return self->has_found || !has_news;
}

bool qn_has_new_caller(qn_callee *callee) {
    look self = {.callee = callee};
    dl_iterate_phdr(look_in, &self);
    callee->loads_seen = self.loads;
    return self.has_found;
}

#else

bool qn_has_new_caller(qn_callee *callee) {
    (void)callee;
    return false;
}

#endif
