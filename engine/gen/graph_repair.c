#include "gen/graph_repair.h"

#include "gen/set.h"

typedef enum role {
    PLAIN,
    SPANNING, /* the search first came to a vertex by it */
    CLOSING   /* it leads back to a vertex on the search's path */
} role;

typedef enum progress {
    UNSEEN,
    ON_PATH,
    DONE
} progress;

/* A depth-first search. An arc is twice an edge's index, plus one if it is followed backwards. */
typedef struct walker {
    const qn_graph *graph;
    int *first_arcs; /* of each vertex, that it has yet to follow; or -1 */
    int *next_arcs;
    int *path;
    uint8_t *progress;
    uint8_t *roles;
} walker;

static void *zeros(qn_running *run, size_t count, size_t size) {
    return memset(qn_case_take(run, count * size), 0, count * size);
}

int qn_used_vertices(const qn_graph *graph) {
    int count = 0;
    for (size_t i = 0; i < graph->edge_count; i++) {
        count = QN_MAX(count, QN_MAX(graph->edges[i].from, graph->edges[i].to) + 1);
    }
    return count;
}

/* Has room for an edge to each vertex. */
static qn_graph allowed_edges(qn_running *run, const qn_graph_options *kind, qn_graph graph) {
    qn_graph kept = {
        graph.vertex_count,
        qn_case_take(run, (graph.edge_count + (size_t)graph.vertex_count) * sizeof(qn_edge)), 0};
    qn_set seen = {0};
    for (size_t i = 0; i < graph.edge_count; i++) {
        const qn_edge edge = graph.edges[i];
        const bool turns = !kind->directed && edge.from > edge.to;
        const uint64_t ends =
            (uint64_t)(turns ? edge.to : edge.from) << 32 | (uint32_t)(turns ? edge.from : edge.to);
        const bool closes = kind->directed && kind->connected && kind->acyclic && edge.to == 0;
        if (!closes &&
            (kind->multi || (edge.from != edge.to && qn_set_add(&seen, run, ends, run)))) {
            kept.edges[kept.edge_count++] = edge;
        }
    }
    return kept;
}

/* In a connected graph, a vertex goes with its last edge. */
static void close_gaps(qn_running *run, const qn_graph_options *kind, qn_graph *graph) {
    int *numbers = zeros(run, (size_t)graph->vertex_count + 1, sizeof *numbers);
    numbers[0] = graph->vertex_count > 0;
    for (size_t i = 0; i < graph->edge_count; i++) {
        numbers[graph->edges[i].from] = numbers[graph->edges[i].to] = 1;
    }
    int count = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        count += numbers[vertex];
        numbers[vertex] = count - 1;
    }
    for (qn_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        *edge = (qn_edge){numbers[edge->from], numbers[edge->to], edge->weight};
    }
    graph->vertex_count = QN_MAX(count, (int)kind->min_vertices);
}

static walker walker_of(qn_running *run, const qn_graph *graph, bool is_directed) {
    const size_t vertices = (size_t)graph->vertex_count;
    walker self = {graph,
                   memset(zeros(run, vertices, sizeof(int)), 0xFF, vertices * sizeof(int)),
                   zeros(run, 2 * graph->edge_count, sizeof(int)),
                   zeros(run, vertices, sizeof(int)),
                   zeros(run, vertices, 1),
                   zeros(run, graph->edge_count + vertices, 1)};
    for (int arc = 2 * (int)graph->edge_count; arc-- > 0;) {
        const int tail = arc % 2 == 0 ? graph->edges[arc / 2].from : graph->edges[arc / 2].to;
        if (arc % 2 == 0 || !is_directed) {
            self.next_arcs[arc] = self.first_arcs[tail];
            self.first_arcs[tail] = arc;
        }
    }
    return self;
}

static void walk_from(const walker *self, int root) {
    self->path[0] = root;
    self->progress[root] = ON_PATH;
    for (int depth = 0; depth >= 0;) {
        const int vertex = self->path[depth];
        const int arc = self->first_arcs[vertex];
        if (arc < 0) {
            self->progress[vertex] = DONE;
            depth--;
            continue;
        }
        self->first_arcs[vertex] = self->next_arcs[arc];
        const qn_edge *edge = &self->graph->edges[arc / 2];
        const int head = arc % 2 == 0 ? edge->to : edge->from;
        if (self->progress[head] == UNSEEN) {
            self->roles[arc / 2] = SPANNING;
            self->progress[head] = ON_PATH;
            self->path[++depth] = head;
        } else if (self->progress[head] == ON_PATH && self->roles[arc / 2] != SPANNING) {
            self->roles[arc / 2] = CLOSING;
        }
    }
}

qn_graph qn_repair_graph(qn_running *run, const qn_graph_options *kind, qn_graph graph) {
    graph = allowed_edges(run, kind, graph);
    if (!kind->connected && !kind->acyclic) {
        return graph;
    }
    if (kind->connected) {
        close_gaps(run, kind, &graph);
    }
    const walker self = walker_of(run, &graph, kind->directed);
    for (int root = 0; root < graph.vertex_count; root++) {
        if (self.progress[root] != UNSEEN) {
            continue;
        }
        walk_from(&self, root);
        if (kind->connected && root > 0) {
            self.roles[graph.edge_count] = SPANNING;
            graph.edges[graph.edge_count++] =
                (qn_edge){0, root, QN_MIN(QN_MAX(0, kind->min_weight), kind->max_weight)};
        }
    }
    size_t room =
        kind->max_edges - (kind->connected ? (size_t)QN_MAX(graph.vertex_count, 1) - 1 : 0);
    size_t kept = 0;
    for (size_t i = 0; i < graph.edge_count; i++) {
        const bool is_allowed = !kind->tree && !(kind->acyclic && self.roles[i] == CLOSING);
        if (self.roles[i] == SPANNING || (is_allowed && room > 0)) {
            room -= self.roles[i] != SPANNING;
            graph.edges[kept++] = graph.edges[i];
        }
    }
    graph.edge_count = kept;
    return graph;
}
