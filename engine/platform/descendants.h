/* A supervisor's view of the processes that it has started, and of theirs. It leads their session,
 * and gets those whose parents die. */
#ifndef QN_PLATFORM_DESCENDANTS_H
#define QN_PLATFORM_DESCENDANTS_H

#include "platform/scratch.h"

#include <sys/types.h>

typedef struct qn_usage {
    double resident_bytes;  /* with each shared page counted once */
    bool has_outsized_file; /* open, even if it has been deleted */
} qn_usage;

/* Makes this process a supervisor. It keeps only its standard streams and these two descriptors. */
void qn_adopt_descendants(int kept, int also_kept);
/* Memory that cannot be more than `least_bytes` is given as 0, which is far quicker. */
qn_usage qn_usage_of_descendants(const qn_scratch *scratch, double least_bytes);
/* Whether it has any child but this one. */
bool qn_has_other_children(pid_t child);
/* Kills and reaps all. */
void qn_end_descendants(void);

#endif
