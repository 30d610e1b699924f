/* Running properties from your own code. */
#ifndef QUENCH_RUN_H
#define QUENCH_RUN_H

#include <quench/property.h>

QN_BEGIN_DECLS_

/* The test program: reads the flags, runs the declared properties, prints their reports and returns
 * the exit status. The library quench::main is a main() that calls this. */
QN_API_ int qn_main(int argc, char **argv);

typedef enum qn_status {
    QN_PASSED,
    QN_FAILED,
    QN_FLAKY,   /* a case failed, and did not fail again */
    QN_GAVE_UP, /* nearly every case was discarded */
    QN_ERROR,   /* Quench was misused */
    QN_INTERRUPTED
} qn_status;

typedef struct qn_result qn_result;

/* qn_result *qn_run(const char *name, void (*body)(void *user), void *user,
 *                   const qn_options *options);
 *
 * Runs `body` as a property and prints nothing. `options` may be NULL. It is a search if the
 * options have `.steps` or `.strategy`, or as soon as the body gives a target; otherwise it runs
 * `.tests` random cases. A body that reaches qn_found() passes. The result is never NULL. */
#define qn_run(...) qn_run_(QN_LANGUAGE_, sizeof(qn_options), __VA_ARGS__)
QN_API_ qn_result *qn_run_(const qn_language_ *language, size_t options_size, const char *name,
                           void (*body)(void *user), void *user, const qn_options *options);

QN_API_ void qn_result_free(qn_result *result);

QN_API_ qn_status qn_result_status(const qn_result *result);
/* Whether its report says that less ran than was asked for. */
QN_API_ bool qn_result_has_warning(const qn_result *result);
/* The seed that repeats this run. */
QN_API_ uint64_t qn_result_seed(const qn_result *result);
/* How often the body ran, discarded cases included, before any shrinking. */
QN_API_ uint64_t qn_result_cases(const qn_result *result);
/* The best utility found for a label, or for the plain target if `label` is NULL. NaN if none. */
QN_API_ double qn_result_best(const qn_result *result, const char *label);

/* The strings below live as long as the result. */

/* Why the property did not pass; empty if it did. */
QN_API_ const char *qn_result_message(const qn_result *result);
/* The draws of the final case, whole, as "x = 10, y = [1, 2]": the counterexample, the case that
 * was found, or else the best case of the first target. Empty if there is none. */
QN_API_ const char *qn_result_values(const qn_result *result);
/* The report, as the test program prints it. */
QN_API_ const char *qn_result_report(const qn_result *result);

QN_END_DECLS_

#endif
