/* The read-only data of programs and libraries, where their string constants are. */
#ifndef QN_PLATFORM_CONSTANTS_H
#define QN_PLATFORM_CONSTANTS_H

#include <stddef.h>

typedef void qn_constants_visitor(void *context, const char *bytes, size_t len);

/* Of an ELF file. Any other file has none. */
void qn_visit_constants_of(const char *path, qn_constants_visitor *visit, void *context);
/* Of this program, and of its libraries but for the runtimes of languages and sanitizers. */
void qn_visit_own_constants(qn_constants_visitor *visit, void *context);

#endif
