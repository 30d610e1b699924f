#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>

enum {
    FIRST_CAPACITY = 8
};

void (*qn_on_own_block)(const void *block);

_Thread_local volatile bool qn_is_allocating;

void qn_begin_allocation(void) {
    qn_is_allocating = true;
}

void *qn_check_allocation(void *memory) {
    qn_is_allocating = false;
    if (memory == NULL) {
        (void)fputs("quench: out of memory\n", stderr);
        abort();
    }
    if (qn_on_own_block != NULL) {
        qn_on_own_block(memory);
    }
    return memory;
}

char *qn_copy_string(const char *string) {
    return qn_allocated(strdup(string));
}

void *qn_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t bytes = 0;
    *capacity = QN_MAX(needed + needed / 2, (size_t)FIRST_CAPACITY);
    return qn_allocated(
        realloc(items, __builtin_mul_overflow(*capacity, item_size, &bytes) ? SIZE_MAX : bytes));
}
