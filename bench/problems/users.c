/* Searches as new users wrote them. Each has its own budget, in users_suite. */
#include "problem.h"

#include <float.h>
#include <math.h>
#include <snappy-c.h>
#include <stdlib.h>
#include <zlib.h>

enum {
    MOST_LIVE_CELLS = 32,
    HEAP_CELLS = 256
};

typedef struct block {
    int start;
    int size;
} block;

typedef struct heap {
    bool is_used[HEAP_CELLS];
    int live;
    int high_water;
    qn_pool *blocks;
} heap;

static void open_heap(void *state) {
    ((heap *)state)->blocks = QN_POOL(block);
}

static bool has_room(const void *state) {
    return ((const heap *)state)->live < MOST_LIVE_CELLS;
}

static bool has_blocks(const void *state) {
    return ((const heap *)state)->live > 0;
}

static void allocate(void *state) {
    heap *self = state;
    QN_DRAW(int, order, qn_int(0, 4));
    block taken = {0, 1 << order};
    if (self->live + taken.size > MOST_LIVE_CELLS) {
        return;
    }
    for (int cell = 0; cell < taken.start + taken.size; cell++) {
        taken.start = self->is_used[cell] ? cell + 1 : taken.start;
    }
    memset(self->is_used + taken.start, true, (size_t)taken.size);
    self->live += taken.size;
    self->high_water = MAX(self->high_water, taken.start + taken.size);
    QN_POOL_ADD(self->blocks, taken);
}

static void release(void *state) {
    heap *self = state;
    QN_DRAW(block, freed, qn_take_from_pool(self->blocks));
    memset(self->is_used + freed.start, false, (size_t)freed.size);
    self->live -= freed.size;
}

/* The high-water mark of a first-fit heap. */
static double fragmentation(void) {
    const heap *last = qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(allocate, .when = has_room),
                                  QN_COMMAND(release, .when = has_blocks)),
                      .state_size = sizeof(heap), .max_commands = 128, .set_up = open_heap});
    return last->high_water;
}

/* The greatest sum on the skin of an ellipsoid. */
static double thin_constraint(void) {
    QN_DRAW(double, x, qn_double(-10, 10));
    QN_DRAW(double, y, qn_double(-10, 10));
    QN_DRAW(double, z, qn_double(-10, 10));
    const double excess = x * x + 2 * y * y + 3 * z * z - 37;
    QN_ASSUME_GT(excess, -0.01);
    QN_ASSUME_LE(excess, 0);
    return x + y + z;
}

enum {
    GOODS = 40,
    MOST_WEIGHT = 100
};

/* The worth of the goods that are taken, as a share of the best, or else their overweight negated.
 */
static double knapsack(uint64_t instance) {
    QN_DRAW_LIST(bool, taken, qn_list(qn_bool(), GOODS, GOODS));
    static _Thread_local struct {
        uint64_t instance;
        int weights[GOODS];
        int values[GOODS];
        int room;
        int best[GOODS * MOST_WEIGHT / 8 + 1]; /* for each room */
    } known;
    if (known.instance != instance) {
        memset(&known, 0, sizeof known);
        known.instance = instance;
        for (int i = 0; i < GOODS; i++) {
            known.weights[i] = 1 + instance_number(&instance, MOST_WEIGHT);
            known.values[i] = known.weights[i] + instance_number(&instance, 30);
            known.room += known.weights[i];
        }
        known.room /= 8;
        for (int i = 0; i < GOODS; i++) {
            for (int room = known.room; room >= known.weights[i]; room--) {
                known.best[room] =
                    MAX(known.best[room], known.best[room - known.weights[i]] + known.values[i]);
            }
        }
    }
    int room = known.room;
    int worth = 0;
    for (int i = 0; i < GOODS; i++) {
        room -= taken.items[i] ? known.weights[i] : 0;
        worth += taken.items[i] ? known.values[i] : 0;
    }
    return (room >= 0 ? worth : room) / (double)known.best[known.room];
}

static double knapsack_a(void) {
    return knapsack(1);
}

static double knapsack_b(void) {
    return knapsack(2);
}

static double knapsack_c(void) {
    return knapsack(3);
}

/* The bytes that come of a raw deflate stream, up to its end or its first error. */
static double inflation(void) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, 32));
    static _Thread_local uint8_t output[1 << 15];
    z_stream stream = {.next_in = bytes.items,
                       .avail_in = (uInt)bytes.len,
                       .next_out = output,
                       .avail_out = sizeof output};
    QN_ASSERT_EQ(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    (void)inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return (double)stream.total_out;
}

/* The bytes by which snappy's output is longer than its input. */
static double snappy_expansion(void) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, 4096));
    char output[8192];
    size_t len = sizeof output;
    QN_ASSERT_EQ(snappy_compress((const char *)bytes.items, bytes.len, output, &len), SNAPPY_OK);
    return (double)len - (double)bytes.len;
}

static double tgammaf_ulps(void) {
    QN_DRAW(float, x, qn_float(-FLT_MAX, FLT_MAX));
    const double exact = tgamma(x);
    return fabs(exact) >= FLT_MIN && fabs(exact) <= FLT_MAX
               ? fabs(tgammaf(x) - exact) / ldexp(FLT_EPSILON, ilogb(exact))
               : 0;
}

static double j0_ulps(void) {
    QN_DRAW(double, x, qn_any_double());
    const long double exact = j0l(x);
    return fabsl(exact) >= DBL_MIN
               ? (double)(fabsl(j0(x) - exact) / ldexpl(DBL_EPSILON, ilogbl(exact)))
               : 0;
}

/* How far a walk from S ends from E. A step into a wall is lost. */
static double distance_left(const char *maze, ptrdiff_t width) {
    QN_DRAW_LIST(int, moves, qn_list(QN_ENUM("up", "down", "left", "right"), 0, 200));
    const ptrdiff_t steps[] = {-width, width, -1, 1};
    const ptrdiff_t exit = strchr(maze, 'E') - maze;
    ptrdiff_t at = strchr(maze, 'S') - maze;
    for (size_t i = 0; i < moves.len && at != exit; i++) {
        at += maze[at + steps[moves.items[i]]] != '#' ? steps[moves.items[i]] : 0;
    }
    return (double)(labs(at / width - exit / width) + labs(at % width - exit % width));
}

/* clang-format off */
static double maze_hook(void) {
    return distance_left("#########"
                         "#.......#"
                         "#.#####.#"
                         "#...S.#.#"
                         "#####.#.#"
                         "#.....#E#"
                         "#########", 9);
}

static double maze_spiral(void) {
    return distance_left("###########"
                         "#.........#"
                         "#.#######.#"
                         "#.#.....#.#"
                         "#.#.###.#.#"
                         "#.#..S#.#.#"
                         "#.#####.#.#"
                         "#.......#E#"
                         "###########", 11);
}

static double maze_rooms(void) {
    return distance_left("#############"
                         "#.....#.....#"
                         "#.###...###.#"
                         "#...#####...#"
                         "###...S.#.###"
                         "#...#...#...#"
                         "#.###...###.#"
                         "#...#...#E..#"
                         "#############", 13);
}
/* clang-format on */

const problem user_problems[] = {
    {"fragmentation", fragmentation, 96, {0}},
    {"thin-constraint", thin_constraint, 8.236, {0}},
    {"knapsack-a", knapsack_a, 1, {0}},
    {"knapsack-b", knapsack_b, 1, {0}},
    {"knapsack-c", knapsack_c, 1, {0}},
    {"inflation", inflation, 18578, {0}},
    {"tgammaf", tgammaf_ulps, 7.9, {0}},
    {"j0", j0_ulps, 0x1p48, {0}},
    {"maze-hook", maze_hook, 0, {0}},
    {"maze-spiral", maze_spiral, 0, {0}},
    {"maze-rooms", maze_rooms, 0, {0}},
    {"snappy", snappy_expansion, 22, {0}},
    {0},
};
