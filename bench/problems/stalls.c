/* Graphs, large cases, and the kinds on which a search stalls. Each has its budget in users_suite.
 */
#include "problem.h"

#include <math.h>
#include <stdlib.h>

enum {
    VERTICES = 200,
    EDGES = 4 * VERTICES,
    /* Of a path, shortcuts from the source in reverse order, and all other edges at the path's end.
     */
    KNOWN_SCANS = 100097
};

typedef struct edge {
    int from;
    int to;
    int weight;
} edge;

/* The edges that Bellman-Ford with a queue scans. */
static double scans(void) {
    QN_DRAW_LIST(edge, edges,
                 qn_list(QN_STRUCT(edge, QN_FIELD(edge, from, qn_int(0, VERTICES - 1)),
                                   QN_FIELD(edge, to, qn_int(0, VERTICES - 1)),
                                   QN_FIELD(edge, weight, qn_int(0, 1000000))),
                         0, EDGES));
    int first[VERTICES];
    int next[EDGES];
    int queue[VERTICES + 1] = {0};
    int64_t distances[VERTICES];
    bool is_queued[VERTICES] = {false};
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        first[vertex] = -1;
        distances[vertex] = vertex == 0 ? 0 : INT64_MAX;
    }
    for (int i = (int)edges.len; i-- > 0;) {
        next[i] = first[edges.items[i].from];
        first[edges.items[i].from] = i;
    }
    int count = 0;
    for (int head = 0, tail = 1; head != tail; head = (head + 1) % (VERTICES + 1)) {
        is_queued[queue[head]] = false;
        for (int i = first[queue[head]]; i >= 0; i = next[i], count++) {
            const edge *each = &edges.items[i];
            if (distances[each->from] + each->weight < distances[each->to]) {
                distances[each->to] = distances[each->from] + each->weight;
                queue[tail] = each->to;
                tail = (tail + !is_queued[each->to]) % (VERTICES + 1);
                is_queued[each->to] = true;
            }
        }
    }
    return count;
}

enum {
    KEYS = 1000,
    BUCKETS = 1024
};

static uint64_t hash_of(const char *key) {
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *key != '\0'; key++) {
        hash = (hash ^ (uint8_t)*key) * UINT64_C(1099511628211);
    }
    hash = (hash ^ hash >> 33) * UINT64_C(0xff51afd7ed558ccd);
    return hash ^ hash >> 33;
}

/* The longest chain of a table that holds each key once. Equal hashes are taken for equal keys. */
static double longest_chain(void) {
    QN_DRAW_LIST(char *, keys, qn_list(qn_string(1, 12), 0, KEYS));
    int lengths[BUCKETS] = {0};
    uint64_t seen[4 * BUCKETS] = {0};
    int longest = 0;
    for (size_t i = 0; i < keys.len; i++) {
        const uint64_t hash = hash_of(keys.items[i]);
        size_t slot = (hash >> 32) % COUNT(seen);
        while (seen[slot] != 0 && seen[slot] != hash) {
            slot = (slot + 1) % COUNT(seen);
        }
        lengths[hash % BUCKETS] += seen[slot] == 0;
        seen[slot] = hash;
        longest = MAX(longest, lengths[hash % BUCKETS]);
    }
    return longest;
}

enum {
    WORDS = 6
};

static double longest_run_of(const uint64_t words[WORDS]) {
    int longest = 0;
    for (int bit = 0, len = 0; bit < 64 * WORDS; bit++) {
        len = (words[bit / 64] >> bit % 64 & 1) != 0 ? len + 1 : 0;
        longest = MAX(longest, len);
    }
    return longest;
}

static double bits_of_a_mask(void) {
    QN_DRAW_LIST(uint64_t, words, qn_list(qn_u64(0, UINT64_MAX), WORDS, WORDS));
    for (uint64_t i = 0; i < WORDS; i++) {
        words.items[i] ^= UINT64_C(0x9e3779b97f4a7c15) * (i + 1);
    }
    return longest_run_of(words.items);
}

static double bits_of_a_checksum(void) {
    uint64_t sums[WORDS];
    uint64_t sum = UINT64_C(0x2545f4914f6cdd1d);
    for (size_t i = 0; i < WORDS; i++) {
        QN_DRAW(uint64_t, word, qn_u64(0, UINT64_MAX));
        sums[i] = (word + UINT64_C(0x632be59bd9b4e019) * (i + 1)) ^ sum;
        sum = sum * 5 + (sums[i] >> 60);
    }
    return longest_run_of(sums);
}

/* On a sphere of radius 3, the aim is at most 3 times its vector's length. */
static double band_of_a_sphere(void) {
    QN_DRAW_LIST(double, x, qn_list(qn_double(-10, 10), 6, 6));
    double aim = 0;
    double squares = 0;
    for (size_t i = 0; i < x.len; i++) {
        aim += (double)(i + 1) * x.items[i];
        squares += x.items[i] * x.items[i];
    }
    return aim - 1e4 * fmax(fabs(sqrt(squares) - 3) - 1e-4, 0);
}

/* Along z = x^2 + y^2, the aim is greatest at x = 4 and y = 3. */
static double band_of_a_bowl(void) {
    QN_DRAW(double, x, qn_double(-10, 10));
    QN_DRAW(double, y, qn_double(-10, 10));
    QN_DRAW(double, z, qn_double(0, 200));
    const double miss = z - x * x - y * y;
    return 8 * x + 6 * y - z - 1e6 * miss * miss;
}

/* Two Fibonacci numbers take the most. */
static double steps_of_euclid(void) {
    QN_DRAW(uint64_t, a, qn_u64(1, UINT64_C(1000000000000000000)));
    QN_DRAW(uint64_t, b, qn_u64(1, UINT64_C(1000000000000000000)));
    int steps = 0;
    for (; b != 0; steps++) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return steps;
}

/* The most times that Knuth-Morris-Pratt falls back on one letter, as for a Fibonacci word. */
static double longest_delay(void) {
    enum {
        LETTERS = 1000
    };
    QN_DRAW(char *, word, qn_string_of("ab", 1, LETTERS));
    int next[LETTERS + 1] = {-1};
    int delays[LETTERS + 1] = {1};
    int longest = 1;
    for (int at = 0, border = -1; word[at + 1] != '\0';) {
        while (border >= 0 && word[at] != word[border]) {
            border = next[border];
        }
        at++;
        border++;
        next[at] = word[at] == word[border] ? next[border] : border;
        delays[at] = 1 + (next[at] >= 0 ? delays[next[at]] : 0);
        longest = MAX(longest, delays[at]);
    }
    return longest;
}

QN_LIST_TYPE(path, int);

static void walk_on(void *value, const qn_step *at, void *user) {
    (void)at;
    (void)user;
    for (int i = 0; i < 20; i++) {
        QN_DRAW(int, move, qn_int(0, 3));
        QN_APPEND((path *)value, move);
    }
}

/* How far a walk from S ends from E. A step into a wall is lost. */
static double distance_left(const qn_gen *paths) {
    /* clang-format off */
    static const char maze[] = "###############"
                               "#.....#.......#"
                               "#.###.#.#####.#"
                               "#...#...#...#.#"
                               "###.#####.#.#.#"
                               "#...#..S..#.#.#"
                               "#.###.#####.#.#"
                               "#.....#.....#E#"
                               "###############";
    /* clang-format on */
    enum {
        WIDTH = 15
    };
    QN_DRAW(path, moves, paths);
    const ptrdiff_t steps[] = {-WIDTH, WIDTH, -1, 1};
    const ptrdiff_t exit = strchr(maze, 'E') - maze;
    ptrdiff_t at = strchr(maze, 'S') - maze;
    for (size_t i = 0; i < moves.len && at != exit; i++) {
        at += maze[at + steps[moves.items[i]]] != '#' ? steps[moves.items[i]] : 0;
    }
    return (double)(labs(at / WIDTH - exit / WIDTH) + labs(at % WIDTH - exit % WIDTH));
}

static const qn_gen *paths(void) {
    return qn_list(QN_ENUM("up", "down", "left", "right"), 0, 1000);
}

static double labyrinth(void) {
    return distance_left(paths());
}

static double labyrinth_with_neighbor(void) {
    return distance_left(qn_with_neighbor(paths(), walk_on, NULL));
}

static double labyrinth_with_added_neighbor(void) {
    return distance_left(qn_add_neighbor(paths(), walk_on, NULL));
}

const problem stall_problems[] = {
    {"spfa-200", scans, KNOWN_SCANS, {0}},
    {"chain-1000", longest_chain, KEYS, {0}},
    {"bits-mask", bits_of_a_mask, 64 * WORDS, {0}},
    {"bits-checksum", bits_of_a_checksum, 64 * WORDS, {0}},
    {"band-sphere", band_of_a_sphere, 28.618, {0}},
    {"band-bowl", band_of_a_bowl, 25, {0}},
    {"euclid", steps_of_euclid, 86, {0}},
    {"kmp-delay", longest_delay, 14, {0}},
    {"labyrinth", labyrinth, 0, {0}},
    {"labyrinth-with", labyrinth_with_neighbor, 0, {0}},
    {"labyrinth-add", labyrinth_with_added_neighbor, 0, {0}},
    {0},
};
