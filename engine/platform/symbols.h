/* Names for places in the program's code, from addr2line. Linux only. */
#ifndef QN_PLATFORM_SYMBOLS_H
#define QN_PLATFORM_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The program, or a shared library that it has loaded. */
typedef struct qn_module {
    const char *path; /* empty for the program */
    uintptr_t base;   /* that offsets in its file are relative to */
    uintptr_t start;  /* of its code */
    uintptr_t end;
} qn_module;

/* These return false if there is no such module. The program is number 0. */
bool qn_module_numbered(size_t number, qn_module *module);
bool qn_module_at(uintptr_t address, qn_module *module);

enum {
    /* Longer names are cut. */
    QN_SYMBOL_BYTES = 512
};

/* Each member is empty, or 0, if it is not known. */
typedef struct qn_symbol {
    char function[QN_SYMBOL_BYTES]; /* also empty for a property's body */
    char file[QN_SYMBOL_BYTES];
    int line;
    uintptr_t offset; /* in its module */
    bool is_named;
    bool calls_bodies; /* it is the engine's function from which a property's body is called */
} qn_symbol;

/* `depth` is 0 for the function whose source has the address, and counts up through those that it
 * was inlined into. */
typedef void qn_symbol_visitor(void *context, size_t index, size_t depth, const qn_symbol *symbol);

/* Visits each address at least once, in order. Neighbors in one module are looked up together,
 * which is far quicker than one by one. */
void qn_visit_symbols(const uintptr_t *addresses, size_t count, qn_symbol_visitor *visit,
                      void *context);
qn_symbol qn_symbol_at(uintptr_t address);

/* From now on addr2line stays running, for a process that looks up often and never forks. */
void qn_keep_symbol_tools(void);

#endif
