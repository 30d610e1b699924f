/* Failing allocations, to test error paths. docs/failures.md has a whole example.
 *
 *     qn_fail_allocations(true);
 *     document *parsed = parse(text);
 *     qn_fail_allocations(false);
 *
 * Which of this thread's calls of malloc and its kin fail in between is drawn, under the name
 * failing_allocations. Quench's own never do, nor those that libc makes for itself. */
#ifndef QUENCH_ALLOCATION_H
#define QUENCH_ALLOCATION_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* The end of the case is as good as `false`. */
QN_API_ void qn_fail_allocations(bool may_fail);
/* As `true`, but only for the calls from the shared library whose file's name has this in it. */
QN_API_ void qn_fail_allocations_in(const char *library);

QN_API_ void qn_choose_refusals_(bool may_fail, const char *library);

QN_END_DECLS_

#endif
