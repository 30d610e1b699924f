/* quench/graph.h: what each kind promises, under every move; and how graphs shrink and print. */
#include "support/support.h"

enum {
    MOST = 12
};

static qn_graph_options kind_numbered(unsigned bits) {
    return (qn_graph_options){.min_vertices = bits % 3,
                              .max_vertices = MOST,
                              .max_edges = bits % 5 == 0 ? MOST - 1 : 0,
                              .min_weight = bits % 7 == 0 ? 0 : 2,
                              .max_weight = bits % 7 == 0 ? 0 : 9,
                              .directed = (bits & 1) != 0,
                              .acyclic = (bits & 2) != 0,
                              .connected = (bits & 4) != 0,
                              .tree = (bits & 8) != 0,
                              .multi = (bits & 16) != 0};
}

/* Gives the edges between each two vertices, and whether there is a path of one edge or more. */
static void find_paths(qn_graph graph, bool is_directed, int edges[MOST][MOST],
                       bool paths[MOST][MOST]) {
    for (size_t i = 0; i < graph.edge_count; i++) {
        const qn_edge edge = graph.edges[i];
        QN_ASSERT(edge.from >= 0 && edge.from < graph.vertex_count);
        QN_ASSERT(edge.to >= 0 && edge.to < graph.vertex_count);
        edges[edge.from][edge.to]++;
        edges[edge.to][edge.from] += !is_directed;
    }
    for (int i = 0; i < MOST * MOST; i++) {
        paths[i / MOST][i % MOST] = edges[i / MOST][i % MOST] > 0;
    }
    for (int by = 0; by < MOST; by++) {
        for (int i = 0; i < MOST * MOST; i++) {
            paths[i / MOST][i % MOST] |= paths[i / MOST][by] && paths[by][i % MOST];
        }
    }
}

BODY(keeps_its_promises) {
    const qn_graph_options *kind = user;
    QN_DRAW(qn_graph, graph, qn_graphs(*kind));
    int edges[MOST][MOST] = {{0}};
    bool paths[MOST][MOST];
    QN_ASSERT(graph.vertex_count >= (int)kind->min_vertices && graph.vertex_count <= MOST);
    QN_ASSERT_LE(graph.edge_count, kind->max_edges > 0 ? kind->max_edges : (size_t)4 * MOST);
    find_paths(graph, kind->directed, edges, paths);
    size_t parts = 0;
    for (int vertex = 0; vertex < graph.vertex_count; vertex++) {
        bool is_first_of_part = true;
        for (int other = 0; other < MOST; other++) {
            QN_ASSERT(kind->multi || edges[vertex][other] <= (vertex != other));
            is_first_of_part &= other >= vertex || !paths[other][vertex];
        }
        parts += is_first_of_part;
        QN_ASSERT(!(kind->connected || kind->tree) || vertex == 0 || paths[0][vertex]);
        QN_ASSERT(!(kind->acyclic && kind->directed) || !paths[vertex][vertex]);
    }
    if (kind->tree || (kind->acyclic && !kind->directed)) {
        QN_ASSERT_EQ(graph.edge_count + (kind->tree ? graph.vertex_count > 0 : parts),
                     graph.vertex_count);
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < graph.edge_count; i++) {
        const qn_edge edge = graph.edges[i];
        QN_ASSERT(kind->max_weight == 0 ? edge.weight == 1 : edge.weight >= 2 && edge.weight <= 9);
        hash = hash * 31 + (uint64_t)(edge.from * MOST + edge.to);
    }
    qn_maximize(graph.edge_count + hash % 8);
}

TEST(every_kind_keeps_its_promises_at_random_and_in_a_search) {
    for (unsigned bits = 0; bits < 32; bits++) {
        qn_graph_options kind = kind_numbered(bits);
        assert_status(RUN(keeps_its_promises, &kind, .tests = 200, .seed = bits + 1), QN_PASSED);
        assert_status(RUN(keeps_its_promises, &kind, .steps = 1500, .seed = bits + 1), QN_PASSED);
    }
}

BODY(has_no_triangle) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, MOST, .connected = user != NULL));
    int edges[MOST][MOST] = {{0}};
    bool paths[MOST][MOST];
    find_paths(graph, false, edges, paths);
    for (int i = 0; i < MOST * MOST * MOST; i++) {
        const int a = i % MOST;
        const int b = i / MOST % MOST;
        const int c = i / MOST / MOST;
        QN_ASSERT(edges[a][b] * edges[b][c] * edges[c][a] == 0);
    }
}

typedef struct link {
    int from;
    int to;
} link;

BODY(has_no_cycle) {
    QN_DRAW_LIST(link, links,
                 qn_list(QN_STRUCT(link, QN_FIELD(link, from, qn_int(0, MOST - 1)),
                                   QN_FIELD(link, to, qn_int(0, MOST - 1))),
                         0, 20));
    qn_edge all[20];
    size_t count = 0;
    for (size_t i = 0; i < links.len; i++) {
        all[count] = (qn_edge){links.items[i].from, links.items[i].to, 1};
        count += links.items[i].from != links.items[i].to;
    }
    int edges[MOST][MOST] = {{0}};
    bool paths[MOST][MOST];
    find_paths((qn_graph){MOST, all, count}, true, edges, paths);
    for (int vertex = 0; vertex < MOST; vertex++) {
        QN_ASSERT(!paths[vertex][vertex]);
    }
}

TEST(a_failure_shrinks_by_vertices_and_by_edges) {
    for (uint64_t seed = 1; seed <= seed_count; seed++) {
        const qn_result *run = RUN(has_no_triangle, seed % 2 == 0 ? &seed : NULL, .seed = seed);
        assert_status(run, QN_FAILED);
        assert_contains(qn_result_values(run), "graph = graph{vertices = 3, edges = [0 -- ");
        assert_int_equal(strlen(qn_result_values(run)),
                         strlen("graph = graph{vertices = 3, edges = [0 -- 1, 0 -- 2, 1 -- 2]}"));
        assert_string_equal(qn_result_values(RUN(has_no_cycle, NULL, .seed = seed, .tests = 1000)),
                            "links = [{from = 0, to = 1}, {from = 1, to = 0}]");
    }
}

BODY(starts_from) {
    QN_DRAW(qn_graph, graph,
            qn_starting_from(QN_GRAPH(1, 5, .directed = true, .acyclic = true, .max_weight = 9),
                             (const qn_graph *)user, 1));
    QN_ASSERT(graph.vertex_count != 4 || graph.edge_count != 2 || graph.edges[1].weight != 7);
}

TEST(a_starting_graph_runs_as_it_is_or_is_refused) {
    qn_graph given = {4, (qn_edge[]){{2, 0, 3}, {0, 1, 7}}, 2};
    assert_string_equal(
        qn_result_values(RUN(starts_from, &given, .seed = 1, .max_shrinks = QN_NONE)),
        "graph = digraph{vertices = 4, edges = [2 -> 0 (3), 0 -> 1 (7)]}");
    given.edges[1].to = 2;
    assert_contains(qn_result_report(RUN(starts_from, &given, .seed = 1)), "not of the kind");
    given.edges[1].to = 4;
    assert_contains(qn_result_report(RUN(starts_from, &given, .seed = 1)), "edge 2 has an end");
}

TEST(wrong_options_are_named) {
    qn_graph_options kind = {.max_vertices = 9, .max_edges = 3, .connected = true};
    assert_contains(qn_result_report(RUN(keeps_its_promises, &kind, .seed = 1)),
                    "3 edges cannot connect 9 vertices");
    kind = (qn_graph_options){.max_vertices = 9, .min_weight = 1};
    assert_contains(qn_result_report(RUN(keeps_its_promises, &kind, .seed = 1)),
                    ".min_weight, 1, is above .max_weight, 0");
}
