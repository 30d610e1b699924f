/* Sequences of calls that the user writes: a machine's starts, and what its neighbor makes. */
#ifndef QN_STATE_SCRIPT_H
#define QN_STATE_SCRIPT_H

#include "case/span.h"

#include <quench/machine.h>

/* The limit on a case's commands, which has room for each start. It ends the case if a start is
 * past the user's own limit. */
size_t qn_most_commands(qn_running *run, const qn_machine *machine, size_t usual);

/* Whether this case is to follow a script in place of the slot's calls. If so, it gives that. */
bool qn_find_script(qn_running *run, const qn_machine *machine, qn_slot slot, qn_sequence *script);
/* The place of a call's command among the machine's. It ends the case if there is none. */
size_t qn_command_of(qn_running *run, const qn_machine *machine, const qn_command_call *call);

#endif
