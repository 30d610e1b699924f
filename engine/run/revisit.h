/* Running a property's saved cases. */
#ifndef QN_RUN_REVISIT_H
#define QN_RUN_REVISIT_H

#include "exec/runner.h"
#include "store/store.h"

typedef QN_VEC(qn_tree) qn_trees;

void qn_trees_release(qn_trees *trees);

/* A case that fails, finds what is looked for, or is a finding and cannot be read, ends the
 * findings. Otherwise `starts` gets what the best cases now draw, for a search to go on from.
 * Either way, the findings' remarks say what ran. */
void qn_revisit(const char *store, const char *property, const qn_setup *setup,
                qn_findings *findings, qn_trees *starts);

/* The same for the saved failures alone, before the search or after it. */
void qn_revisit_failures(const char *store, const char *property, const qn_setup *setup,
                         bool is_first, qn_findings *findings);

#endif
