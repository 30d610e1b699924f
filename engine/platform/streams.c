/* The standard streams, for Quench's own copies of its libraries: see cmake/own-libraries.cmake. */
#include <stdio.h>

FILE *qn_own_stdin;
FILE *qn_own_stdout;
FILE *qn_own_stderr;

__attribute__((constructor)) static void find_streams(void) {
    qn_own_stdin = stdin;
    qn_own_stdout = stdout;
    qn_own_stderr = stderr;
}
