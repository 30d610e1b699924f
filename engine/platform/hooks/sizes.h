/* The bytes that were asked for in each block that a meter has seen made. What malloc made of a
 * request depends on what came before, so it would not repeat. */
#ifndef QN_PLATFORM_HOOKS_SIZES_H
#define QN_PLATFORM_HOOKS_SIZES_H

#include <stdbool.h>
#include <stddef.h>

/* None of these calls malloc. */
void qn_sizes_clear(void);
void qn_sizes_put(const void *block, size_t bytes);
/* Returns false if it is not known. */
bool qn_sizes_take(const void *block, size_t *bytes);

#endif
