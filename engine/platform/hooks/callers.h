/* Whether any code calls a function. A link cannot tell: the hooks are in every program, for the
 * sake of the libraries that come later on its link line, or are loaded as it runs. */
#ifndef QN_PLATFORM_HOOKS_CALLERS_H
#define QN_PLATFORM_HOOKS_CALLERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct qn_callee {
    const char *name;
    uintptr_t address;
    _Atomic unsigned long long loads_seen; /* starts as 0 */
} qn_callee;

/* Looks only if a module has been loaded since the last look, and is otherwise quick and false. It
 * knows the code of x86-64 and aarch64, and elsewhere finds no caller. */
bool qn_has_new_caller(qn_callee *callee);

#endif
