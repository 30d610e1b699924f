/* Problems that were written after the search was, each with a proven optimum. Nothing may be
 * fitted to them: once a change has been chosen by one, move it to another set and write a new one.
 */
#include "problem.h"

#include <math.h>

static int merge_sort(int *items, int *spare, size_t len) {
    if (len < 2) {
        return 0;
    }
    const size_t half = len / 2;
    int comparisons = merge_sort(items, spare, half) + merge_sort(items + half, spare, len - half);
    for (size_t left = 0, right = half, to = 0; to < len; to++) {
        comparisons += left < half && right < len;
        const bool takes_left = right == len || (left < half && items[left] <= items[right]);
        spare[to] = items[takes_left ? left++ : right++];
    }
    memcpy(items, spare, len * sizeof *items);
    return comparisons;
}

/* At most n log n - n + 1 comparisons. */
static double merges_512(void) {
    QN_DRAW_LIST(int, items, qn_list(qn_int(0, 1000000), 0, 512));
    int spare[512];
    return merge_sort(items.items, spare, items.len);
}

/* The swaps that build a heap are at most the sum of its nodes' heights. */
static double heap_1000(void) {
    QN_DRAW_LIST(int, heap, qn_list(qn_int(-100000, 100000), 0, 1000));
    int swaps = 0;
    for (size_t top = heap.len / 2; top-- > 0;) {
        for (size_t at = top, child = 0; (child = 2 * at + 1) < heap.len; at = child, swaps++) {
            child += child + 1 < heap.len && heap.items[child + 1] < heap.items[child];
            const int item = heap.items[at];
            if (item <= heap.items[child]) {
                break;
            }
            heap.items[at] = heap.items[child];
            heap.items[child] = item;
        }
    }
    return swaps;
}

/* A list of 16 keys that moves each to its front: at worst, each is sought at the back. */
static double front_2000(void) {
    QN_DRAW_LIST(int, requests, qn_list(qn_int(0, 15), 0, 2000));
    int keys[] = {3, 14, 1, 5, 9, 2, 6, 8, 7, 13, 0, 12, 4, 15, 10, 11};
    int passed = 0;
    for (size_t i = 0; i < requests.len; i++) {
        size_t at = 0;
        for (; keys[at] != requests.items[i]; at++) {
            passed++;
        }
        memmove(keys + 1, keys, at * sizeof *keys);
        keys[0] = requests.items[i];
    }
    return passed;
}

/* Union-find with no ranks: to join k vertices follows at most k - 2 links. */
static double unions_100(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, 100, .directed = true));
    int above[100] = {0}; /* each a vertex plus 1 */
    int links = 0;
    for (size_t i = 0; i < graph.edge_count; i++) {
        int roots[] = {graph.edges[i].from, graph.edges[i].to};
        int followed = 0;
        for (size_t end = 0; end < 2; end++) {
            for (; above[roots[end]] != 0; followed++) {
                roots[end] = above[roots[end]] - 1;
            }
        }
        if (roots[0] != roots[1]) {
            above[roots[0]] = roots[1] + 1;
            links += followed;
        }
    }
    return links;
}

static void find_neighbors(qn_graph graph, uint64_t *neighbors) {
    for (size_t i = 0; i < graph.edge_count; i++) {
        neighbors[graph.edges[i].from] |= UINT64_C(1) << graph.edges[i].to;
        neighbors[graph.edges[i].to] |= UINT64_C(1) << graph.edges[i].from;
    }
}

/* The sum of all distances in a connected graph is greatest for a path. */
static double distances_40(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, 40, .connected = true));
    uint64_t neighbors[40] = {0};
    find_neighbors(graph, neighbors);
    int sum = 0;
    for (int start = 0; start < graph.vertex_count; start++) {
        for (uint64_t seen = 0, front = UINT64_C(1) << start; front != 0;) {
            seen |= front;
            sum += graph.vertex_count - __builtin_popcountll(seen);
            uint64_t next = 0;
            for (; front != 0; front &= front - 1) {
                next |= neighbors[__builtin_ctzll(front)];
            }
            front = next & ~seen;
        }
    }
    return sum / 2.0;
}

static int count_cliques(const uint64_t *neighbors, uint64_t open, uint64_t closed) {
    int count = open == 0 && closed == 0;
    for (; open != 0; closed |= open & -open, open &= open - 1) {
        const uint64_t near = neighbors[__builtin_ctzll(open)];
        count += count_cliques(neighbors, open & near, closed & near);
    }
    return count;
}

/* Moon and Moser: 15 vertices have at most 3^5 maximal cliques. */
static double cliques_15(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, 15, .max_edges = 105));
    uint64_t neighbors[15] = {0};
    find_neighbors(graph, neighbors);
    return count_cliques(neighbors, (UINT64_C(1) << graph.vertex_count) - 1, 0);
}

/* Mantel: with no triangle, 20 vertices have at most 100 edges. */
static double no_triangles_20(void) {
    QN_DRAW(qn_graph, graph, QN_GRAPH(1, 20, .max_edges = 190));
    uint64_t neighbors[20] = {0};
    find_neighbors(graph, neighbors);
    int worth = 0;
    for (size_t i = 0; i < graph.edge_count; i++) {
        worth +=
            1 - __builtin_popcountll(neighbors[graph.edges[i].from] & neighbors[graph.edges[i].to]);
    }
    return worth;
}

/* A de Bruijn word of 66 letters has all 64 runs of three. */
static double runs_66(void) {
    QN_DRAW(char *, word, qn_string_of("acgt", 0, 66));
    uint64_t seen = 0;
    unsigned run = 0;
    for (size_t i = 0; word[i] != '\0'; i++) {
        run = (4 * run + ((unsigned)word[i] >> 1 & 3)) % 64;
        seen |= i >= 2 ? UINT64_C(1) << run : 0;
    }
    return __builtin_popcountll(seen);
}

/* Below 100,000, Collatz's longest way to 1 is that of 77,031. */
static double collatz(void) {
    QN_DRAW(int64_t, number, qn_i64(1, 100000));
    int steps = 0;
    for (; number > 1; steps++) {
        number = number % 2 == 0 ? number / 2 : 3 * number + 1;
    }
    return steps;
}

/* Nine points in a unit square are furthest apart on a grid. */
static double spread_9(void) {
    QN_DRAW_LIST(double, xys, qn_list(qn_double(0, 1), 18, 18));
    double least = 1;
    for (size_t i = 0; i < 18; i += 2) {
        for (size_t j = 0; j < i; j += 2) {
            least = fmin(least,
                         hypot(xys.items[i] - xys.items[j], xys.items[i + 1] - xys.items[j + 1]));
        }
    }
    return least;
}

const problem unseen_problems[] = {
    {"merges-512", merges_512, 4097, {0}},
    {"heap-1000", heap_1000, 994, {0}},
    {"front-2000", front_2000, 30000, {0}},
    {"unions-100", unions_100, 4851, {0}},
    {"distances-40", distances_40, 10660, {0}},
    {"cliques-15", cliques_15, 243, {0}},
    {"no-triangles-20", no_triangles_20, 100, {0}},
    {"runs-66", runs_66, 64, {0}},
    {"collatz", collatz, 350, {0}},
    {"spread-9", spread_9, 0.5, {0}},
    {0},
};
