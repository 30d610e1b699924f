/* Utilities that tell a search nothing, or that lie to it. Random cases are hard to beat here. */
#include "problem.h"

#include <math.h>

/* Level everywhere, but for one case in about 500. */
static double flat_8(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 999), 8, 8));
    bool all_odd = true;
    for (size_t i = 0; i < xs.len; i++) {
        all_odd &= xs.items[i] % 2 == 1;
    }
    return all_odd && xs.items[0] > xs.items[7] ? 1 : 0.5;
}

/* Each group of four bits pays more with each bit that differs from its key, and most with none. */
static double traps_40(void) {
    QN_DRAW_LIST(bool, bits, qn_list(qn_bool(), 40, 40));
    uint64_t instance = 3;
    int total = 0;
    for (size_t group = 0; group < bits.len; group += 4) {
        int differing = 0;
        for (size_t i = group; i < group + 4; i++) {
            differing += bits.items[i] != (instance_number(&instance, 2) != 0);
        }
        total += differing == 0 ? 4 : differing - 1;
    }
    return total;
}

/* A broad hill, and far from it a higher peak on one 400th of the ground. */
static double spire_2(void) {
    QN_DRAW(double, x, qn_double(0, 100));
    QN_DRAW(double, y, qn_double(0, 100));
    const double to_peak = fmax(fabs(x - 81), fabs(y - 67));
    return to_peak < 2.5 ? 100 - 8 * to_peak : 60 - hypot(x - 23, y - 31) / 2;
}

/* Longer lists pay less and less, until a length that pays most. */
static double cliff_100(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 9), 0, 100));
    return xs.len == 83 ? 200 : 100 - (double)xs.len;
}

/* The steps of the Collatz sequence, in which neighbors have next to nothing in common. */
static double collatz_20(void) {
    QN_DRAW(uint64_t, n, qn_u64(1, 1000000));
    int steps = 0;
    for (; n != 1; steps++) {
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    }
    return steps;
}

const problem hostile_problems[] = {
    {"flat-8", flat_8, 1, {0}},           {"traps-40", traps_40, 40, {0}},
    {"spire-2", spire_2, 100, {0}},       {"cliff-100", cliff_100, 200, {0}},
    {"collatz-20", collatz_20, 524, {0}}, {0},
};
