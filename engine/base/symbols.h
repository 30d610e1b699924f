/* Names for places in the program's code, from addr2line. Linux only. */
#ifndef QN_BASE_SYMBOLS_H
#define QN_BASE_SYMBOLS_H

#include "base/text.h"

/* Each member is empty, or 0, if it is not known. */
typedef struct qn_symbol {
    qn_text function; /* also empty for a property's body */
    qn_text file;
    int line;
    uintptr_t offset; /* in the program or library that has it */
    bool is_named;
} qn_symbol;

qn_symbol qn_symbol_at(uintptr_t address);
void qn_symbol_release(qn_symbol *symbol);

#endif
