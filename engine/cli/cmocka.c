/* What quench/cmocka.h needs of POSIX, which a header of plain C11 cannot call. */
#include <quench/base.h>

#include <stdlib.h>

QN_API_ void qn_cmocka_aborts_(void);

void qn_cmocka_aborts_(void) {
    if (getenv("CMOCKA_TEST_ABORT") == NULL) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
    }
}
