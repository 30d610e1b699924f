/* How cases and findings go from one process to another. What is read into must start empty, or for
 * a tree or an outcome may be an old one. */
#ifndef QN_SEARCH_WIRES_H
#define QN_SEARCH_WIRES_H

#include "base/wire.h"
#include "search/findings.h"

/* It leaves the proposal out. */
void qn_wire_input(qn_wire *wire, qn_input *input);
void qn_wire_verdict(qn_wire *wire, qn_verdict *verdict);
void qn_wire_outcome(qn_wire *wire, qn_outcome *outcome);
void qn_wire_findings(qn_wire *wire, qn_findings *findings);

#endif
