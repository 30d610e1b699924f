#include "paths.h"

#include <quench/case.h>

/* Each vertex's edges, as lists of their numbers from 1. */
typedef struct adjacency {
    size_t *first;
    size_t *next;
} adjacency;

static adjacency begin(qn_graph graph, int64_t *distances) {
    const adjacency lists = {qn_alloc((size_t)graph.vertex_count * sizeof(size_t)),
                             qn_alloc((graph.edge_count + 1) * sizeof(size_t))};
    for (size_t edge = graph.edge_count; edge > 0; edge--) {
        lists.next[edge] = lists.first[graph.edges[edge - 1].from];
        lists.first[graph.edges[edge - 1].from] = edge;
    }
    for (int vertex = 0; vertex < graph.vertex_count; vertex++) {
        distances[vertex] = vertex == 0 ? 0 : NO_PATH;
    }
    return lists;
}

static bool shortens(const qn_edge *edge, int64_t *distances) {
    const bool does = distances[edge->from] + edge->weight < distances[edge->to];
    distances[edge->to] = does ? distances[edge->from] + edge->weight : distances[edge->to];
    return does;
}

size_t paths_by_queue(qn_graph graph, int64_t *distances) {
    const adjacency lists = begin(graph, distances);
    const size_t room = (size_t)graph.vertex_count + 1;
    int *queue = qn_alloc(room * sizeof *queue);
    bool *is_queued = qn_alloc(room * sizeof *is_queued);
    size_t steps = 0;
    for (size_t head = 0, tail = 1; head != tail; head = (head + 1) % room) {
        is_queued[queue[head]] = false;
        for (size_t at = lists.first[queue[head]]; at != 0; at = lists.next[at], steps++) {
            const qn_edge *edge = &graph.edges[at - 1];
            if (shortens(edge, distances) && !is_queued[edge->to]) {
                is_queued[edge->to] = true;
                queue[tail] = edge->to;
                tail = (tail + 1) % room;
            }
        }
    }
    return steps;
}

typedef struct entry {
    int64_t distance;
    int vertex;
} entry;

typedef struct heap {
    entry *entries;
    size_t len;
    size_t steps;
} heap;

static void push(heap *self, entry added) {
    size_t at = self->len++;
    for (; at > 0 && self->entries[(at - 1) / 2].distance > added.distance; at = (at - 1) / 2) {
        self->entries[at] = self->entries[(at - 1) / 2];
        self->steps++;
    }
    self->entries[at] = added;
}

static entry pop(heap *self) {
    entry *entries = self->entries;
    const entry nearest = entries[0];
    const entry last = entries[--self->len];
    size_t at = 0;
    for (size_t child = 1; child < self->len; at = child, child = 2 * at + 1, self->steps++) {
        child += child + 1 < self->len && entries[child + 1].distance < entries[child].distance;
        if (last.distance <= entries[child].distance) {
            break;
        }
        entries[at] = entries[child];
    }
    entries[at] = last;
    return nearest;
}

size_t paths_by_heap(qn_graph graph, int64_t *distances) {
    const adjacency lists = begin(graph, distances);
    heap open = {qn_alloc((graph.edge_count + 1) * sizeof(entry)), 1, 0};
    while (open.len > 0) {
        const entry nearest = pop(&open);
        size_t at = nearest.distance == distances[nearest.vertex] ? lists.first[nearest.vertex] : 0;
        for (; at != 0; at = lists.next[at], open.steps++) {
            const qn_edge *edge = &graph.edges[at - 1];
            if (shortens(edge, distances)) {
                push(&open, (entry){distances[edge->to], edge->to});
            }
        }
    }
    return open.steps;
}
