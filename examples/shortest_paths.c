/* A gate on two algorithms for shortest paths. They agree, and on random graphs the queue is the
 * quicker. But it is meant to fail: some graphs make it quadratic. */
#include "subjects/paths.h"

#include <quench/quench.h>

static const qn_gen *road_maps(void) {
    return QN_GRAPH(1, qn_size() + 1, .directed = true, .max_weight = 1000000);
}

static int64_t *distances_for(qn_graph graph) {
    return qn_alloc((size_t)graph.vertex_count * sizeof(int64_t));
}

QN_FORALL(both_agree) {
    QN_DRAW(qn_graph, roads, road_maps());
    int64_t *by_queue = distances_for(roads);
    int64_t *by_heap = distances_for(roads);
    paths_by_queue(roads, by_queue);
    paths_by_heap(roads, by_heap);
    for (int vertex = 0; vertex < roads.vertex_count; vertex++) {
        QN_ASSERT_EQ(by_queue[vertex], by_heap[vertex]);
    }
}

QN_FORALL_TARGETED(queue_is_near_linear, .growth = QN_O_N_LOG_N) {
    QN_DRAW(qn_graph, roads, road_maps());
    qn_maximize(paths_by_queue(roads, distances_for(roads)));
}

QN_FORALL_TARGETED(heap_is_near_linear, .growth = QN_O_N_LOG_N) {
    QN_DRAW(qn_graph, roads, road_maps());
    qn_maximize(paths_by_heap(roads, distances_for(roads)));
}
