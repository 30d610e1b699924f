/* Generators by name, as in qn_arbitrary("list(pair(range(10, 30), boolean))"). docs/generators.md
 * lists the names that are built in. */
#ifndef QUENCH_REGISTRY_H
#define QUENCH_REGISTRY_H

#include <quench/gen.h>

QN_BEGIN_DECLS_

/* How deep an expression's brackets may nest, and how many arguments one pair may hold. */
#define QN_MAX_NESTING 32
#define QN_MAX_ARGUMENTS 16

/* A bad expression gives a generator that is an error to draw from, with the column and what was
 * expected. The expression is parsed at each call, so build it once with QN_GEN. */
QN_API_ const qn_gen *qn_arbitrary(const char *expression);

/* What stands between a name's brackets. */
typedef struct qn_arguments qn_arguments;

QN_API_ bool qn_has_argument(const qn_arguments *arguments);
/* Each of these takes the next argument. If that is missing or of another kind, or if one is left
 * over, the expression is refused; the constructor need not check. */
QN_API_ const qn_gen *qn_take_gen(qn_arguments *arguments);
QN_API_ int64_t qn_take_integer(qn_arguments *arguments, int64_t min, int64_t max);
QN_API_ double qn_take_real(qn_arguments *arguments);
/* Text in double or single quotes. It lives as a generator does. */
QN_API_ const char *qn_take_text(qn_arguments *arguments);

typedef const qn_gen *qn_constructor(qn_arguments *arguments);

/* Call this before any property runs, from main() or a constructor function. The name is a C
 * identifier, and must last for good; it may replace a built-in one. Returns NULL, or else why it
 * was refused. */
QN_API_ const char *qn_register(const char *name, qn_constructor *constructor);

QN_END_DECLS_

#endif
