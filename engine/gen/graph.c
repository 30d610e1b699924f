/* quench/graph.h. A graph's choices are a plain list of edges, so moves, passes and patterns treat
 * it as they do a user's own. What they make of it is repaired, and recorded as it is then. */
#include "gen/gen.h"

#include "gen/graph_repair.h"

enum {
    EDGES_PER_VERTEX = 4
};

/* The vertices are those up to the last that has an edge, so that a pattern need not count them. */
typedef struct drawn_graph {
    qn_native_list edges;
    int lone_vertices; /* after those */
} drawn_graph;

typedef struct graph_gen {
    qn_gen gen;
    const qn_gen *inner;  /* of a drawn_graph */
    const qn_gen *weight; /* or NULL */
    qn_graph_options kind;
} graph_gen;

static qn_graph graph_of(const graph_gen *self, drawn_graph drawn) {
    qn_graph graph = {0, drawn.edges.items, drawn.edges.len};
    for (size_t i = 0; i < graph.edge_count && self->weight == NULL; i++) {
        graph.edges[i].weight = 1;
    }
    const size_t count = (size_t)qn_used_vertices(&graph) + (size_t)drawn.lone_vertices;
    graph.vertex_count =
        (int)QN_MIN(QN_MAX(count, self->kind.min_vertices), self->kind.max_vertices);
    return graph;
}

static drawn_graph drawn_of(const graph_gen *self, qn_graph graph) {
    const bool is_least = (size_t)graph.vertex_count == self->kind.min_vertices;
    return (drawn_graph){{graph.edges, graph.edge_count},
                         is_least ? 0 : graph.vertex_count - qn_used_vertices(&graph)};
}

static bool are_same(qn_graph a, qn_graph b) {
    return a.vertex_count == b.vertex_count && a.edge_count == b.edge_count &&
           (a.edge_count == 0 || memcmp(a.edges, b.edges, a.edge_count * sizeof *a.edges) == 0);
}

static size_t fresh_count(qn_running *run, size_t min, size_t max) {
    const qn_shape counts = qn_span_shape(QN_NODE_LIST, 0, min, max);
    return qn_fresh_length(&run->filler, run->record, &counts, UINT64_MAX);
}

/* The vertices are counted first, or else few graphs would be both small and dense. A connected one
 * begins with a tree, which may be deep or bushy. */
static qn_graph fresh_graph(const graph_gen *self, qn_running *run) {
    const qn_graph_options *kind = &self->kind;
    const size_t vertices = fresh_count(run, kind->min_vertices, kind->max_vertices);
    const size_t spanning = kind->connected ? QN_MAX(vertices, 1) - 1 : 0;
    const size_t pairs = vertices * QN_MIN(vertices + kind->multi, (size_t)QN_MAX_LENGTH);
    const size_t count =
        kind->tree ? spanning : fresh_count(run, spanning, QN_MIN(pairs, kind->max_edges));
    qn_rng *rng = qn_filler_rng(&run->filler);
    int *names = qn_case_take(run, vertices * sizeof *names);
    for (uint32_t i = 0; i < vertices; i++) {
        const uint32_t other = i > 0 ? 1 + qn_rng_below(rng, i) : 0;
        names[i] = (int)i;
        QN_SWAP(&names[i], &names[other]);
    }
    const uint64_t reach = qn_rng_magnitude(rng, vertices + 1);
    const qn_graph graph = {(int)vertices, qn_case_take(run, count * sizeof(qn_edge)), count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = i < spanning ? i - qn_rng_below(rng, (uint32_t)QN_MIN(reach, i + 1))
                                     : qn_rng_below(rng, (uint32_t)vertices);
        uint32_t to = i < spanning ? i + 1 : qn_rng_below(rng, (uint32_t)vertices);
        if (kind->directed ? kind->acyclic && from > to : qn_rng_one_in(rng, 2)) {
            QN_SWAP(&from, &to);
        }
        const qn_value weight =
            self->weight != NULL ? qn_fresh_scalar(&run->filler, run->record, &self->weight->shape)
                                 : qn_integer(1);
        const uint32_t place = qn_rng_below(rng, i + 1);
        graph.edges[i] = (qn_edge){names[from], names[to], (int)weight.integer};
        QN_SWAP(&graph.edges[i], &graph.edges[place]);
    }
    return graph;
}

static void draw_graph(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const graph_gen *self = (const graph_gen *)gen;
    const qn_checkpoint before = qn_checkpoint_of(run);
    const bool is_fresh = qn_is_gap(run, slot) && !run->filler.simplest;
    qn_printed *printed = run->printed;
    run->printed = NULL;
    drawn_graph drawn = {0};
    if (!is_fresh) {
        qn_gen_draw(self->inner, run, slot, &drawn);
    }
    const qn_graph given = is_fresh ? fresh_graph(self, run) : graph_of(self, drawn);
    const qn_graph graph = qn_repair_graph(run, &self->kind, given);
    const drawn_graph repaired = drawn_of(self, graph);
    if (is_fresh || !are_same(graph, given) || repaired.lone_vertices != drawn.lone_vertices) {
        qn_rewind_record(run, before);
        qn_gen_draw_value(self->inner, run, slot, &repaired, &drawn);
    }
    run->printed = printed;
    memcpy(out, &graph, sizeof graph);
}

static void print_integer(qn_printed *printed, const char *name, int value) {
    qn_print_token(printed, QN_TOKEN_NAME, name);
    qn_print_number(&QN_TYPE(int), &value, printed);
}

static void print_graph(const qn_gen *gen, const void *value, qn_printed *printed) {
    const graph_gen *self = (const graph_gen *)gen;
    qn_graph graph;
    memcpy(&graph, value, sizeof graph);
    qn_print_token(printed, QN_TOKEN_RECORD, self->kind.directed ? "digraph" : QN_UNDIRECTED_GRAPH);
    print_integer(printed, "vertices", graph.vertex_count);
    qn_print_token(printed, QN_TOKEN_NAME, "edges");
    qn_print_token(printed, QN_TOKEN_LIST, "");
    for (size_t i = 0; i < graph.edge_count; i++) {
        qn_print_token(printed, QN_TOKEN_EDGE, self->kind.directed ? "->" : "--");
        print_integer(printed, "from", graph.edges[i].from);
        print_integer(printed, "to", graph.edges[i].to);
        if (self->weight != NULL) {
            print_integer(printed, "weight", graph.edges[i].weight);
        }
        qn_print_end(printed);
    }
    qn_print_end(printed);
    qn_print_end(printed);
}

static bool encode_graph(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const graph_gen *self = (const graph_gen *)gen;
    qn_graph graph;
    memcpy(&graph, value, sizeof graph);
    const size_t count = (size_t)graph.vertex_count;
    if (graph.vertex_count < 0 || count < self->kind.min_vertices ||
        count > self->kind.max_vertices) {
        return qn_refuse_value(run, "%d vertices are not from %zu to %zu", graph.vertex_count,
                               self->kind.min_vertices, self->kind.max_vertices);
    }
    if (graph.edge_count > self->kind.max_edges || (graph.edges == NULL && graph.edge_count > 0)) {
        return qn_refuse_value(run, "its edges are NULL, or more than %zu", self->kind.max_edges);
    }
    for (size_t i = 0; i < graph.edge_count; i++) {
        if ((size_t)graph.edges[i].from >= count || (size_t)graph.edges[i].to >= count) {
            return qn_refuse_value(run, "edge %zu has an end that is no vertex", i + 1);
        }
    }
    const drawn_graph drawn = drawn_of(self, graph);
    return are_same(graph, qn_repair_graph(run, &self->kind, graph))
               ? qn_gen_encode(self->inner, run, key, &drawn)
               : qn_refuse_value(run, "the graph is not of the kind that its options ask for");
}

static const qn_gen_ops graph_ops = {draw_graph, print_graph, encode_graph};

static const qn_gen *refuse_options(const qn_graph_options *kind) {
    const qn_gen *refusal =
        qn_gen_refuse_lengths(kind->min_vertices, kind->max_vertices, "QN_GRAPH");
    if (refusal != NULL) {
        return refusal;
    }
    if (kind->min_weight > kind->max_weight) {
        return qn_gen_invalid("QN_GRAPH: .min_weight, %d, is above .max_weight, %d",
                              kind->min_weight, kind->max_weight);
    }
    if (kind->connected && kind->max_edges + 1 < kind->max_vertices) {
        return qn_gen_invalid("QN_GRAPH: %zu edges cannot connect %zu vertices", kind->max_edges,
                              kind->max_vertices);
    }
    return qn_gen_refuse_lengths(0, kind->max_edges, "QN_GRAPH's .max_edges");
}

const qn_gen *qn_graphs(qn_graph_options options) {
    qn_graph_options kind = options;
    kind.tree |= kind.connected && kind.acyclic && !kind.directed;
    kind.connected |= kind.tree;
    kind.acyclic |= kind.tree;
    if (kind.max_edges == 0) {
        kind.max_edges =
            QN_MIN(kind.max_vertices * (kind.tree ? 1 : EDGES_PER_VERTEX), (size_t)QN_MAX_LENGTH);
    }
    const qn_gen *refusal = refuse_options(&kind);
    if (refusal != NULL) {
        return refusal;
    }
    const bool has_weights = kind.min_weight != 0 || kind.max_weight != 0;
    const qn_gen *vertex = qn_int(0, (int)QN_MAX(kind.max_vertices, 1) - 1);
    const qn_gen *weight = has_weights ? qn_int(kind.min_weight, kind.max_weight) : NULL;
    const qn_field ends[] = {QN_FIELD(qn_edge, from, vertex), QN_FIELD(qn_edge, to, vertex),
                             QN_FIELD(qn_edge, weight, weight)};
    const qn_gen *edges = qn_list(qn_struct(QN_TYPE(qn_edge), ends, has_weights ? 3 : 2), 0,
                                  kind.max_vertices > 0 ? kind.max_edges : 0);
    const qn_gen *inner = QN_STRUCT(
        drawn_graph, QN_FIELD(drawn_graph, edges, edges),
        QN_FIELD(drawn_graph, lone_vertices,
                 qn_int(0, kind.connected ? kind.max_vertices > 0 : (int)kind.max_vertices)));
    kind.min_weight = has_weights ? kind.min_weight : 1;
    kind.max_weight = has_weights ? kind.max_weight : 1;
    graph_gen *self = qn_gen_new(sizeof *self, &graph_ops, QN_TYPE(qn_graph), inner->shape);
    self->inner = inner;
    self->weight = weight;
    self->kind = kind;
    return &self->gen;
}
