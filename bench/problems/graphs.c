/* Small graphs whose best form no recipe gives at once, for the moves on vertices. */
#include "problem.h"

enum {
    VERTICES = 24,
    FAR = 1 << 20
};

/* Of each vertex, as bits. */
static void find_neighbors(qn_graph graph, uint32_t neighbors[VERTICES]) {
    memset(neighbors, 0, VERTICES * sizeof *neighbors);
    for (size_t i = 0; i < graph.edge_count; i++) {
        neighbors[graph.edges[i].from] |= 1U << graph.edges[i].to;
        neighbors[graph.edges[i].to] |= 1U << graph.edges[i].from;
    }
}

/* 45 edges make at most 120 triangles, as a clique of 10. */
static double triangles(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, VERTICES, .max_edges = 45));
    uint32_t neighbors[VERTICES];
    find_neighbors(graph, neighbors);
    int corners = 0;
    for (size_t i = 0; i < graph.edge_count; i++) {
        corners +=
            __builtin_popcount(neighbors[graph.edges[i].from] & neighbors[graph.edges[i].to]);
    }
    return corners / 3.0;
}

/* Colors that are given in the vertices' order. A binomial tree of 16 takes 5, and of 32 takes 6.
 */
static double greedy_colors(void) {
    QN_DRAW(qn_graph, tree, QN_GRAPH(1, VERTICES, .tree = true));
    uint32_t neighbors[VERTICES];
    uint32_t colored[VERTICES] = {0};
    find_neighbors(tree, neighbors);
    int most = 0;
    for (int vertex = 0; vertex < tree.vertex_count; vertex++) {
        int color = 0;
        while ((colored[color] & neighbors[vertex]) != 0) {
            color++;
        }
        colored[color] |= 1U << vertex;
        most = MAX(most, color + 1);
    }
    return most;
}

/* Rounds over the edges in their order, until all that vertex 0 reaches are marked. */
static double rounds_of_marking(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, VERTICES, .connected = true));
    uint32_t marked = 1;
    int rounds = 0;
    for (uint32_t before = 0; marked != before; rounds++) {
        before = marked;
        for (size_t i = 0; i < graph.edge_count; i++) {
            const uint32_t ends = 1U << graph.edges[i].from | 1U << graph.edges[i].to;
            marked |= (marked & ends) != 0 ? ends : 0;
        }
    }
    return rounds;
}

/* The shortest cycle through vertex 0, times the edges: a ring, with all other edges backwards.
 */
static double longest_girth(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, VERTICES, .directed = true, .connected = true));
    int distances[VERTICES];
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        distances[vertex] = vertex == 0 ? 0 : FAR;
    }
    int cycle = FAR;
    for (int round = 0; round < graph.vertex_count; round++) {
        for (const qn_edge *edge = graph.edges; edge < graph.edges + graph.edge_count; edge++) {
            int *own = edge->to == 0 ? &cycle : &distances[edge->to];
            *own = MIN(*own, distances[edge->from] + 1);
        }
    }
    return cycle < FAR ? (double)cycle * (double)graph.edge_count : 0;
}

const problem graph_problems[] = {
    {"triangles", triangles, 120, {0}},
    {"greedy-colors", greedy_colors, 5, {0}},
    {"marking", rounds_of_marking, VERTICES, {0}},
    {"girth", longest_girth, VERTICES * 4 * VERTICES, {0}},
    {0},
};
