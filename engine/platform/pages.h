/* Address space that costs memory only where it is touched. */
#ifndef QN_PLATFORM_PAGES_H
#define QN_PLATFORM_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* Zeros, with pages on either side that fault. If `is_shared`, they are shared with the processes
 * that are forked later. Returns NULL and sets errno on failure. */
void *qn_pages_map(size_t bytes, bool is_shared);
/* `pages` may be NULL. */
void qn_pages_unmap(void *pages, size_t bytes);

#endif
