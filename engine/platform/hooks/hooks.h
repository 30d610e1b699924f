/* What must be linked into the program itself, even if Quench is a shared library: the functions
 * that sanitizers look for there, and the calls to its coverage runtime, whose symbols are hidden.
 * The engine refers to qn_hooks_, which makes the linker take hooks.c. They use nothing of the
 * engine's. */
#ifndef QN_PLATFORM_HOOKS_HOOKS_H
#define QN_PLATFORM_HOOKS_HOOKS_H

#include <quench/base.h>

/* For code that stands in front of libc's. It may run before a sanitizer is ready, and has a
 * section of its own so that a crash in it is put down to its caller. */
#define QN_STANDS_IN \
    __attribute__((section("qn_stand_ins"), no_sanitize("address", "undefined", "thread")))

enum {
    QN_COUNTER_REGIONS = 256
};

/* The 8-bit counters of one module. They wrap, so they show what is reached, and not its cost. */
typedef struct qn_counter_region {
    uint8_t *counters;
    size_t count;
    const uintptr_t *places; /* for each, its address and some flags; may be NULL */
} qn_counter_region;

typedef struct qn_hooks {
    /* The engine sets these. `caller` is an address in the sanitizer's code. */
    void (*on_address_error)(void *caller);
    void (*on_undefined_behavior)(void);
    void (*on_race)(void);
    void (*on_unmetered_work)(void);

    /* Writes out the counts of gcov or llvm-cov, which _exit would lose. */
    void (*save_coverage)(void);

    /* Whether any code that is loaded by now counts its blocks. */
    bool (*counts_blocks)(void);

    /* Whether an address is in code that is marked QN_STANDS_IN. */
    bool (*is_stand_in)(uintptr_t address);

    _Atomic bool has_guidance; /* some code has counters, or has told of a comparison */
    size_t region_count;
    qn_counter_region regions[QN_COUNTER_REGIONS];
} qn_hooks;

QN_API_ extern qn_hooks qn_hooks_;

#endif
