/* What quench/cmocka.h needs of POSIX and of the engine. */
#include "case/running.h"

#include <quench/verdict.h>

QN_API_ void qn_cmocka_aborts_(void);
QN_API_ void qn_cmocka_skips_(const char *file, int line);

void qn_cmocka_aborts_(void) {
    const char *setting = getenv("CMOCKA_TEST_ABORT");
    if (setting == NULL || strcmp(setting, "1") != 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
    }
}

void qn_cmocka_skips_(const char *file, int line) {
    if (qn_current != NULL) {
        qn_discard_(file, line, "it was not skipped");
    }
}
