/* Graphs, as lists of edges. docs/generators.md has an example. */
#ifndef QUENCH_GRAPH_H
#define QUENCH_GRAPH_H

#include <quench/gen.h>

QN_BEGIN_DECLS_

typedef struct qn_edge {
    int from;
    int to;
    int weight; /* 1 if the graph has no weights */
} qn_edge;

/* Its vertices are numbered from 0. An undirected graph has each edge once, either way round. */
typedef struct qn_graph {
    int vertex_count;
    qn_edge *edges;
    size_t edge_count;
} qn_graph;

typedef struct qn_graph_options {
    size_t min_vertices;
    size_t max_vertices;
    size_t max_edges; /* 0 means 4 for each of max_vertices */
    int min_weight;   /* if both are 0, it has no weights */
    int max_weight;
    bool directed;
    bool acyclic;
    bool connected; /* every vertex can be reached from vertex 0 */
    bool tree;      /* and by one path only */
    bool multi;     /* it may have loops, and several edges between two vertices */
} qn_graph_options;

/* A qn_graph: QN_GRAPH(1, 50), or QN_GRAPH(1, qn_size(), .directed = true, .max_weight = 100). It
 * shrinks to fewer vertices and edges. In C++, call qn_graphs. */
#define QN_GRAPH(...) QN_GRAPH_(__VA_ARGS__, )
#define QN_GRAPH_(min, max, ...) \
    qn_graphs((qn_graph_options){.min_vertices = (min), .max_vertices = (max), __VA_ARGS__})
QN_API_ const qn_gen *qn_graphs(qn_graph_options options);

QN_END_DECLS_

#endif
