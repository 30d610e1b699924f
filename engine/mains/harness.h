/* What the two files of quench::harness share. */
#ifndef QN_MAINS_HARNESS_H
#define QN_MAINS_HARNESS_H

#include "cli/entries.h"

/* Returns the exit status. */
int qn_run_harness_(int *argc, char ***argv, qn_test_one_input *test, bool has_own_main);

#endif
