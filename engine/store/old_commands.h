/* Formats 1 and 2 have a machine's commands by their places, but their `values` show the names. */
#ifndef QN_STORE_OLD_COMMANDS_H
#define QN_STORE_OLD_COMMANDS_H

#include "choice/tree.h"

/* Names the commands of a case's one machine, if its values list them all. */
void qn_name_old_commands(qn_tree *tree, const char *values);

#endif
