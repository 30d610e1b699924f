/* A supervised program's scratch folder, which has its input and its working directory. These are
 * for the supervisor's own process, which frees nothing. On failure, errno is set. */
#ifndef QN_PLATFORM_SCRATCH_H
#define QN_PLATFORM_SCRATCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct qn_scratch {
    char *folder;
    char *input_path;
} qn_scratch;

typedef struct qn_scratch_contents {
    size_t files; /* plain ones, but for the input */
    size_t others;
    bool has_outsized_file;
} qn_scratch_contents;

bool qn_scratch_make(qn_scratch *scratch);
bool qn_scratch_put_input(const qn_scratch *scratch, const void *input, size_t len);
qn_scratch_contents qn_scratch_survey(const qn_scratch *scratch);
void qn_scratch_remove(const qn_scratch *scratch);

/* Whether this leads to a file in it that takes more of the disk than a program may write. */
bool qn_is_outsized_file(const qn_scratch *scratch, const char *link);

#endif
