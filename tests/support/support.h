/* What all the cmocka programs share: a main(), and ways to run a property or a command.
 *
 * A failed cmocka assertion leaves by its own longjmp, so a property's body must not make one. It
 * uses QN_ASSERT, or leaves what it saw in `user`. */
#ifndef QN_TESTS_SUPPORT_H
#define QN_TESTS_SUPPORT_H

#include <quench/quench.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

/* Declares a test, which main() runs. */
#define TEST(name)                                                  \
    static void name(void **state);                                 \
    __attribute__((constructor)) static void declare_##name(void) { \
        declare_test(#name, name);                                  \
    }                                                               \
    static void name(__attribute__((unused)) void **state)
void declare_test(const char *name, void (*test)(void **state));

/* Declares a property's body, which has `void *user`. */
#define BODY(name) static void name(__attribute__((unused)) void *user)
typedef void body_fn(void *user);

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define FOR_EACH(row, rows) \
    for (__typeof__(&(rows)[0]) row = rows; row < (rows) + COUNT(rows); row++)

/* A few seeds, or many if the program was given --many-seeds. */
#define FOR_SEEDS(seed) for (uint64_t seed = 1; seed <= seed_count; seed++)
extern uint64_t seed_count;

extern const char *const built_in_strategies[3];

/* Runs a body with these fields of qn_options. The result lives until the next run. */
#define RUN(body, user, ...) keep_result(qn_run("subject", body, user, &(qn_options){__VA_ARGS__}))
const qn_result *keep_result(qn_result *result);

/* These show the whole text, or the whole report, when they fail. */
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
#define assert_status(result, status) check_result(result, status, NULL, __FILE__, __LINE__)
#define assert_values(result, status, values) \
    check_result(result, status, values, __FILE__, __LINE__)
#define assert_between(value, least, most) \
    check_between((double)(value), (double)(least), (double)(most), #value, __FILE__, __LINE__)
#define assert_exactly(value, expected) assert_between(value, expected, expected)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);
void check_result(const qn_result *result, qn_status status, const char *values, const char *file,
                  int line);
void check_between(double value, double least, double most, const char *text, const char *file,
                   int line);

/* These write a file in the test's own directory, and return its path. */
const char *written_file(const char *path, const char *text);
const char *written_bytes(const char *path, const void *bytes, size_t len);
/* The text of a file, which lives until the next call. */
const char *file_text(const char *path);

typedef struct shell_result {
    int status;
    char *out;
    char *err;
} shell_result;

/* Runs a command of the shell. The result lives until the next call. */
const shell_result *shell(const char *format, ...) QN_PRINTF_(1, 2);

/* Skips the test if the shell cannot find a program. Where NEVER_SKIP is set, that fails it. */
void need(const char *program);

QN_LIST_TYPE(int_list, int);

#ifdef __cplusplus
}
#endif

#endif
