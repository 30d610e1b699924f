/* What the program asks of its allocator while a meter counts. heap.c keeps it. */
#ifndef QN_PLATFORM_HOOKS_REQUESTS_H
#define QN_PLATFORM_HOOKS_REQUESTS_H

#include <quench/base.h>

/* The most bytes that one call has asked for, since this was last set to 0. */
QN_API_ extern _Atomic size_t qn_largest_request_;

#endif
