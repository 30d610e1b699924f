/* Making any list of edges a graph of the kind that was asked for. */
#ifndef QN_GEN_GRAPH_REPAIR_H
#define QN_GEN_GRAPH_REPAIR_H

#include "case/running.h"

#include <quench/graph.h>

/* One more than the greatest vertex that has an edge. */
int qn_used_vertices(const qn_graph *graph);

/* Gives a graph whose edges are in the case's memory. One of that kind already stays as it is.
 * Others lose the edges that they may not have, and get edges from vertex 0 to what it cannot
 * reach. In `kind`, a tree is connected and acyclic too. */
qn_graph qn_repair_graph(qn_running *run, const qn_graph_options *kind, qn_graph graph);

#endif
