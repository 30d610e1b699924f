/* Properties as tests of a cmocka suite, with cmocka's own assertions. docs/projects.md has a whole
 * one.
 *
 *     QN_CMOCKA_TEST(sort_stays_fast, .steps = 2000) {
 *         ...
 *     }
 *
 * That declares a function for cmocka_unit_test. The body gets the fixture as `void **state`. */
#ifndef QUENCH_CMOCKA_H
#define QUENCH_CMOCKA_H

#include <quench/quench.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

QN_BEGIN_DECLS_

#include <cmocka.h>

/* A failed assertion of cmocka's would leave by its own longjmp, through Quench. So the cases run
 * in a worker, where this has it abort instead, which is a failure like any other. */
QN_API_ void qn_cmocka_aborts_(void);

/* In a property, skip() discards the case. */
QN_API_ void qn_cmocka_skips_(const char *file, int line);
#undef skip
#define skip() (qn_cmocka_skips_(__FILE__, __LINE__), _skip(__FILE__, __LINE__))

/* The report is the text of an assertion, since only that gets into cmocka's XML. It is kept until
 * the next, as the assertion does not return. */
static inline void qn_cmocka_judge_(qn_result *result, const char *file, int line) {
    static qn_result *last;
    qn_result_free(last);
    last = result;
    _assert_true(qn_result_status(result) == QN_PASSED, qn_result_report(result), file, line);
    /* cmocka prints no more than a kilobyte at once. */
    for (const char *at = qn_result_report(result); qn_result_has_warning(result) && *at != '\0';
         at++) {
        print_error("%c", *at);
    }
}

#define QN_CMOCKA_TEST(...) QN_CMOCKA_TEST_(__VA_ARGS__, QN_NO_OPTIONS_)
#define QN_CMOCKA_TEST_(name, ...)                                                        \
    static void qn_body_##name##_(void **state);                                          \
    static void qn_case_##name##_(void *state) {                                          \
        qn_cmocka_aborts_();                                                              \
        qn_body_##name##_((void **)state);                                                \
    }                                                                                     \
    static void name(void **state) {                                                      \
        static qn_options qn_options_;                                                    \
        qn_options_.isolation = "worker";                                                 \
        QN_ASSIGN_(qn_options_, __VA_ARGS__);                                             \
        qn_cmocka_judge_(qn_run(#name, qn_case_##name##_, state, &qn_options_), __FILE__, \
                         __LINE__);                                                       \
    }                                                                                     \
    static void qn_body_##name##_(__attribute__((unused)) void **state)

QN_END_DECLS_

#endif
