/* Looking at what a generator gives, from your own code or a debugger. The subcommand `sample` does
 * the same for a property or an expression. Each returns false, having printed why, on a mistake.
 */
#ifndef QUENCH_SAMPLE_H
#define QUENCH_SAMPLE_H

#include <quench/gen.h>

#include <stdio.h>

QN_BEGIN_DECLS_

#define QN_MAX_SAMPLE_DEPTH 100

/* Prints so many random values of growing size, one on each line. */
QN_API_ bool qn_sample(FILE *out, const qn_gen *gen, size_t count, uint64_t seed);

/* Prints a random value, and indented under it the first `count` candidates that shrinking would
 * try, and theirs, down to `depth`. Each is worked out only when it is printed. */
QN_API_ bool qn_sample_shrinks(FILE *out, const qn_gen *gen, size_t count, size_t depth,
                               uint64_t seed);

QN_END_DECLS_

#endif
