/* Loops that gain from wider vectors than every processor of their kind has. */
#ifndef QN_PLATFORM_WIDE_H
#define QN_PLATFORM_WIDE_H

#include <stdlib.h> /* for __GLIBC__ */

/* Marks a function to be compiled once more for AVX2. The loader picks the copy to use, before a
 * sanitizer is ready for that. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__) && \
    (!defined(__clang__) || __clang_major__ >= 15)
#define QN_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define QN_WIDE
#endif

#endif
