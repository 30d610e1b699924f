/* Puzzles from many fields, each with a proven optimum. */
#include "problem.h"

#include <math.h>
#include <stdlib.h>

/* Scheduling: the weighted times at which jobs end, less those of Smith's order. */
static double jobs_30(void) {
    QN_DRAW_LIST(int, order, qn_permutation(30));
    int times[30];
    int weights[30];
    uint64_t state = 1;
    for (size_t i = 0; i < 30; i++) {
        times[i] = 1 + instance_number(&state, 50);
        weights[i] = 1 + instance_number(&state, 20);
    }
    int excess = 0;
    for (size_t i = 0; i < 30; i++) {
        for (size_t j = i + 1; j < 30; j++) {
            const int first = order.items[i];
            const int second = order.items[j];
            excess += MAX(0, times[first] * weights[second] - times[second] * weights[first]);
        }
    }
    return excess;
}

/* Routing: a tour of towns round a lake, less the way along the shore. */
static double tour_40(void) {
    QN_DRAW_LIST(int, order, qn_permutation(40));
    double length = 0;
    for (size_t i = 0; i < 40; i++) {
        const int apart = 17 * abs(order.items[i] - order.items[(i + 1) % 40]) % 40;
        length += sin(M_PI * apart / 40) - sin(M_PI / 40);
    }
    return round(1000 * fabs(length));
}

/* Radio: the links whose ends share a channel, in a network for which three are enough. */
static double channels_45(void) {
    QN_DRAW_LIST(int, channels, qn_list(qn_int(0, 2), 45, 45));
    uint64_t state = 2;
    int clashes = 0;
    for (int links = 0; links < 100;) {
        const int from = instance_number(&state, 45);
        const int to = instance_number(&state, 45);
        if (from % 3 != to % 3) {
            clashes += channels.items[from] == channels.items[to];
            links++;
        }
    }
    return clashes;
}

/* Astronomy: the baselines that seven dishes repeat. The shortest Golomb ruler for them is 25. */
static double ruler_7(void) {
    QN_DRAW_LIST(int, marks, qn_list(qn_int(0, 25), 7, 7));
    bool is_taken[26] = {true};
    int repeats = 0;
    for (size_t i = 0; i < 7; i++) {
        for (size_t j = 0; j < i; j++) {
            bool *baseline = &is_taken[abs(marks.items[i] - marks.items[j])];
            repeats += *baseline;
            *baseline = true;
        }
    }
    return repeats;
}

/* Puzzles: how far the lines of a square are from magic. */
static double magic_25(void) {
    QN_DRAW_LIST(int, cells, qn_permutation(25));
    int sums[12] = {0};
    for (int i = 0; i < 25; i++) {
        sums[i / 5] += cells.items[i];
        sums[5 + i % 5] += cells.items[i];
        sums[10] += i / 5 == i % 5 ? cells.items[i] : 0;
        sums[11] += i / 5 == 4 - i % 5 ? cells.items[i] : 0;
    }
    int error = 0;
    for (size_t line = 0; line < COUNT(sums); line++) {
        error += abs(sums[line] - 60);
    }
    return error;
}

/* Physics: the frustrated bonds of a magnet on a torus, whose ground state has none. */
static double spins_64(void) {
    QN_DRAW_LIST(bool, spins, qn_list(qn_bool(), 64, 64));
    uint64_t state = 3;
    for (size_t i = 0; i < 64; i++) {
        spins.items[i] ^= instance_number(&state, 2) == 1;
    }
    int frustrated = 0;
    for (size_t i = 0; i < 64; i++) {
        frustrated += spins.items[i] != spins.items[(i + 8) % 64];
        frustrated += spins.items[i] != spins.items[i / 8 * 8 + (i + 1) % 8];
    }
    return frustrated;
}

/* Signals: the greatest error of a damped wave that is fitted to samples, in thousandths. */
static double wave_4(void) {
    QN_DRAW(double, height, qn_double(0, 10));
    QN_DRAW(double, decay, qn_double(0, 2));
    QN_DRAW(double, frequency, qn_double(0, 20));
    QN_DRAW(double, phase, qn_double(0, 2 * M_PI));
    double error = 0;
    for (int sample = 0; sample < 40; sample++) {
        const double t = sample / 10.0;
        error = fmax(error, fabs(height * exp(-decay * t) * sin(frequency * t + phase) -
                                 3.7 * exp(-0.43 * t) * sin(7.9 * t + 1.3)));
    }
    return floor(1000 * error);
}

/* Biology: the most pairs that a strand can fold into, with three bases in each loop. */
static double fold_41(void) {
    QN_DRAW(char *, strand, qn_string_of("ACGU", 0, 41));
    const size_t len = strlen(strand);
    int pairs[43][43] = {{0}}; /* from one place up to another */
    for (size_t end = 5; end <= len; end++) {
        for (size_t first = 0; first + 4 < end; first++) {
            pairs[first][end] = pairs[first][end - 1];
            for (size_t mate = first; mate + 4 < end; mate++) {
                const int sum = strand[mate] + strand[end - 1];
                const int paired = pairs[first][mate] + 1 + pairs[mate + 1][end - 1];
                if (sum == 'A' + 'U' || sum == 'C' + 'G') {
                    pairs[first][end] = MAX(pairs[first][end], paired);
                }
            }
        }
    }
    return pairs[0][len];
}

/* Indexing: the distinct parts of a binary text, which a de Bruijn sequence has most of. */
static double suffixes_36(void) {
    QN_DRAW(char *, text, qn_string_of("01", 0, 36));
    const size_t len = strlen(text);
    size_t parts = 0;
    for (size_t i = 0; i < len; i++) {
        size_t longest = 0;
        for (size_t j = 0; j < i; j++) {
            size_t same = 0;
            while (text[i + same] == text[j + same]) {
                same++;
            }
            longest = MAX(longest, same);
        }
        parts += len - i - longest;
    }
    return (double)parts;
}

/* Radar: the energy in a pulse's side lobes, less the least that 21 chips allow. */
static double pulse_21(void) {
    QN_DRAW_LIST(bool, chips, qn_list(qn_bool(), 21, 21));
    int energy = 0;
    for (size_t lag = 1; lag < 21; lag++) {
        int lobe = 0;
        for (size_t i = 0; i + lag < 21; i++) {
            lobe += chips.items[i] == chips.items[i + lag] ? 1 : -1;
        }
        energy += lobe * lobe;
    }
    return energy - 26;
}

const problem puzzle_problems[] = {
    {"jobs-30", jobs_30, 0, {0}},
    {"tour-40", tour_40, 0, {0}},
    {"channels-45", channels_45, 0, {0}},
    {"ruler-7", ruler_7, 0, {0}},
    {"magic-25", magic_25, 0, {0}},
    {"spins-64", spins_64, 0, {0}},
    {"wave-4", wave_4, 0, {0}},
    {"fold-41", fold_41, 19, {0}},
    {"suffixes-36", suffixes_36, 558, {0}},
    {"pulse-21", pulse_21, 0, {0}},
    {0},
};
