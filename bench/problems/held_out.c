/* Problems that no move or constant was chosen on. They show whether a gain elsewhere is general:
 * look at them after a change, never while making one. */
#include "problem.h"
#include "subjects.h"

#include <math.h>
#include <string.h>

/* The length of a frame: n start marks, a payload mark, and n end marks, with nothing else. */
static double frame_81(void) {
    static const char *const tokens[] = {"<", ">", "x", "-", " ", "!"};
    QN_DRAW(char *, text, qn_tokens(tokens, COUNT(tokens), 0, 81));
    const size_t opened = strspn(text, "<");
    if (text[opened] != 'x') {
        return 0;
    }
    const size_t closed = strspn(text + opened + 1, ">");
    return closed == opened ? (double)(2 * opened + 1) : 0.5;
}

/* The most distinct packets that share one Fletcher-16 checksum. */
static double fletcher_24(void) {
    QN_LIST_TYPE(packet, uint8_t);
    QN_DRAW_LIST(packet, packets, qn_list(qn_bytes(6, 6), 24, 24));
    int sums[24];
    int most = 0;
    for (size_t i = 0; i < packets.len; i++) {
        int low = 0;
        int high = 0;
        for (size_t at = 0; at < 6; at++) {
            low = (low + packets.items[i].items[at]) % 255;
            high = (high + low) % 255;
        }
        sums[i] = high << 8 | low;
        int sharing = 1;
        for (size_t other = 0; other < i && sums[i] >= 0; other++) {
            const bool shares = sums[other] == sums[i];
            sharing += shares;
            if (shares && memcmp(packets.items[other].items, packets.items[i].items, 6) == 0) {
                sums[i] = -1;
            }
        }
        most = sums[i] >= 0 ? MAX(most, sharing) : most;
    }
    return most;
}

/* The items that quickselect, with the middle one as its pivot, looks at to find the least. */
static double select_80(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-500, 500), 0, 80));
    size_t looks = 0;
    for (size_t len = xs.len, above = 0; len > 0;) {
        looks += len;
        partition(xs.items, len, MIDDLE_ITEM, &len, &above);
    }
    return (double)looks;
}

/* The clauses that are left false, of 320 that one assignment is known to satisfy. */
static double sat_80(void) {
    QN_DRAW_LIST(bool, values, qn_list(qn_bool(), 80, 80));
    uint64_t instance = 2;
    bool planted[80];
    for (size_t i = 0; i < COUNT(planted); i++) {
        planted[i] = instance_number(&instance, 2) != 0;
    }
    int unsatisfied = 0;
    for (int clause = 0; clause < 320; clause++) {
        const int agreeing = 1 + instance_number(&instance, 7);
        bool holds = false;
        for (int literal = 0; literal < 3; literal++) {
            const int variable = instance_number(&instance, 80);
            holds |= (values.items[variable] == planted[variable]) == (agreeing >> literal & 1);
        }
        unsatisfied += !holds;
    }
    return unsatisfied;
}

typedef struct road {
    int from;
    int to;
    int length;
} road;

/* The rounds in which Bellman-Ford shortens some distance. */
static double bellman_20(void) {
    const qn_gen *town = qn_int(0, 19);
    QN_DRAW_LIST(road, roads,
                 qn_list(QN_STRUCT(road, QN_FIELD(road, from, town), QN_FIELD(road, to, town),
                                   QN_FIELD(road, length, qn_int(1, 100))),
                         0, 60));
    int distances[20] = {0};
    for (size_t i = 1; i < COUNT(distances); i++) {
        distances[i] = INT_MAX / 2;
    }
    int rounds = -1;
    for (bool shortened = true; shortened; rounds++) {
        shortened = false;
        for (const road *way = roads.items; way < roads.items + roads.len; way++) {
            if (distances[way->from] + way->length < distances[way->to]) {
                distances[way->to] = distances[way->from] + way->length;
                shortened = true;
            }
        }
    }
    return rounds;
}

/* When a greedy schedule on 6 machines ends, over a bound on the best one. Graham's worst ratio is
 * 2 - 1/6. */
static double makespan_40(void) {
    QN_DRAW_LIST(int, jobs, qn_list(qn_int(1, 600), 1, 40));
    int loads[6] = {0};
    int total = 0;
    int longest = 0;
    int end = 0;
    for (size_t i = 0; i < jobs.len; i++) {
        int *least = loads;
        for (int *load = loads; load < loads + COUNT(loads); load++) {
            least = *load < *least ? load : least;
        }
        *least += jobs.items[i];
        total += jobs.items[i];
        longest = MAX(longest, jobs.items[i]);
        end = MAX(end, *least);
    }
    return end / fmax(longest, total / 6.0) - 1;
}

typedef struct formula {
    struct formula *left;
    struct formula *right;
} formula;

static const qn_gen *operation(const qn_gen *operand, void *user) {
    (void)user;
    return QN_STRUCT(formula, QN_FIELD(formula, left, operand), QN_FIELD(formula, right, operand));
}

static int registers_for(const formula *node) {
    if (node == NULL) {
        return 1;
    }
    const int left = registers_for(node->left);
    const int right = registers_for(node->right);
    return left == right ? left + 1 : MAX(left, right);
}

/* The registers that a formula needs: only a perfectly balanced one needs them all. */
static double registers_127(void) {
    QN_DRAW(formula *, root, qn_recursive(NULL, operation, NULL, 127));
    return registers_for(root);
}

/* The error of a least-squares fit of a cubic, whose coefficients pull on each other. */
static double cubic_4(void) {
    QN_DRAW_LIST(double, terms, qn_list(qn_double(-10, 10), 4, 4));
    double error = 0;
    for (int sample = 0; sample <= 10; sample++) {
        const double x = sample / 5.0;
        const double *c = terms.items;
        const double miss =
            ((c[3] - 0.7) * x * x * x) + ((c[2] + 3.1) * x * x) + ((c[1] - 2.3) * x) + c[0] + 5.9;
        error += miss * miss;
    }
    return error;
}

/* How many more misses a cache of 8 has when it evicts the oldest entry than when it has 12. */
static double cache_100(void) {
    QN_DRAW_LIST(int, pages, qn_list(qn_int(0, 999), 0, 100));
    int misses[2] = {0};
    for (int large = 0; large < 2; large++) {
        int loaded_at[1000] = {0};
        for (size_t i = 0; i < pages.len; i++) {
            int *loaded = &loaded_at[pages.items[i]];
            if (*loaded == 0 || misses[large] - *loaded >= (large ? 12 : 8)) {
                *loaded = ++misses[large];
            }
        }
    }
    return misses[0] - misses[1];
}

const problem held_out_problems[] = {
    {"frame-81", frame_81, 81, {0}},          {"fletcher-24", fletcher_24, 24, {0}},
    {"select-80", select_80, 3240, {0}},      {"sat-80", sat_80, 0, {0}},
    {"bellman-20", bellman_20, 19, {0}},      {"makespan-40", makespan_40, 5.0 / 6, {0}},
    {"registers-127", registers_127, 8, {0}}, {"cubic-4", cubic_4, 0, {0}},
    {"cache-100", cache_100, 91, {0}},        {0},
};
