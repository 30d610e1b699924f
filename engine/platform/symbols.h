/* Names for places in the program's code, from addr2line. Linux only. */
#ifndef QN_PLATFORM_SYMBOLS_H
#define QN_PLATFORM_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    /* Longer names are cut. */
    QN_SYMBOL_BYTES = 512
};

/* Each member is empty, or 0, if it is not known. */
typedef struct qn_symbol {
    char function[QN_SYMBOL_BYTES]; /* also empty for a property's body */
    char file[QN_SYMBOL_BYTES];
    int line;
    uintptr_t offset; /* in the program or library that has it */
    bool is_named;
} qn_symbol;

qn_symbol qn_symbol_at(uintptr_t address);

#endif
