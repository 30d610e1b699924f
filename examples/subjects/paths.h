/* Shortest paths from vertex 0, in two ways. Each fills `distances`, with NO_PATH for what cannot
 * be reached, and returns its steps. */
#ifndef EXAMPLES_SUBJECTS_PATHS_H
#define EXAMPLES_SUBJECTS_PATHS_H

#include <quench/graph.h>

#define NO_PATH INT64_MAX

/* Bellman-Ford with a queue, which is quick on nearly every graph. */
size_t paths_by_queue(qn_graph graph, int64_t *distances);
/* Dijkstra's, with a binary heap. */
size_t paths_by_heap(qn_graph graph, int64_t *distances);

#endif
