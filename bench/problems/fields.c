/* Problems from other fields, which the search was tuned on too. */
#include "problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The worth of the items taken; less than nothing if they weigh too much. */
static double knapsack_60(void) {
    QN_DRAW_LIST(bool, taken, qn_list(qn_bool(), 60, 60));
    uint64_t instance = 1;
    int room = 1000;
    int worth = 0;
    for (size_t i = 0; i < taken.len; i++) {
        const int weight = 10 + instance_number(&instance, 90);
        const int value = 10 + instance_number(&instance, 90);
        room -= taken.items[i] ? weight : 0;
        worth += taken.items[i] ? value : 0;
    }
    return room >= 0 ? worth : room;
}

/* The divisions of Euclid's algorithm, which consecutive Fibonacci numbers make the most. */
static double euclid_30(void) {
    QN_DRAW(int, a, qn_int(1, 1000000000));
    QN_DRAW(int, b, qn_int(1, 1000000000));
    int divisions = 0;
    for (; b != 0; divisions++) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    return divisions;
}

/* The full slots that a table with linear probing and a multiplicative hash steps over. */
static double probing_100(void) {
    QN_DRAW_LIST(uint32_t, keys, qn_list(qn_u32(1, UINT32_MAX), 0, 100));
    uint32_t slots[256] = {0};
    int probes = 0;
    for (size_t i = 0; i < keys.len; i++) {
        uint8_t slot = (uint8_t)(keys.items[i] * UINT32_C(2654435761) >> 24);
        int steps = 0;
        for (; slots[slot] != 0 && slots[slot] != keys.items[i]; slot++) {
            steps++;
        }
        probes += slots[slot] == 0 ? steps : 0;
        slots[slot] = keys.items[i];
    }
    return probes;
}

/* A narrow, curved valley, moved off the diagonal. */
static double rosenbrock_6(void) {
    QN_DRAW_LIST(double, point, qn_list(qn_double(-5, 5), 6, 6));
    double sum = 0;
    for (size_t i = 0; i + 1 < point.len; i++) {
        const double x = point.items[i] - sin((double)i + 1);
        const double next = point.items[i + 1] - sin((double)i + 2);
        sum += 100 * (next - x * x) * (next - x * x) + (1 - x) * (1 - x);
    }
    return sum;
}

/* Pairs of queens that attack each other. */
static double queens_32(void) {
    QN_DRAW_LIST(int, rows, qn_list(qn_int(0, 31), 32, 32));
    int attacks = 0;
    int on_line[3][64] = {{0}};
    for (int i = 0; i < 32; i++) {
        const int row = rows.items[i];
        attacks += on_line[0][row]++ + on_line[1][row + i]++ + on_line[2][row - i + 32]++;
    }
    return attacks;
}

typedef struct symbol {
    int weight;
    int depth;
} symbol;

static symbol take_lightest(symbol *symbols, size_t len) {
    size_t lightest = 0;
    for (size_t i = 1; i < len; i++) {
        lightest = symbols[i].weight < symbols[lightest].weight ? i : lightest;
    }
    const symbol taken = symbols[lightest];
    symbols[lightest] = symbols[len - 1];
    return taken;
}

/* The longest Huffman code. */
static double huffman_26(void) {
    QN_DRAW_LIST(int, counts, qn_list(qn_int(1, 1000000), 26, 26));
    symbol symbols[26] = {{0}};
    for (size_t i = 0; i < counts.len; i++) {
        symbols[i].weight = counts.items[i];
    }
    for (size_t len = COUNT(symbols); len > 1; len--) {
        const symbol a = take_lightest(symbols, len);
        const symbol b = take_lightest(symbols, len - 1);
        symbols[len - 2] = (symbol){a.weight + b.weight, 1 + MAX(a.depth, b.depth)};
    }
    return symbols[0].depth;
}

/* The sum of the depths in a disjoint-set forest that unites by size. */
static double forest_32(void) {
    int parents[32];
    int sizes[32];
    for (int i = 0; i < 32; i++) {
        parents[i] = i;
        sizes[i] = 1;
    }
    int depths = 0;
    QN_OPEN_LIST(unions, 0, 60);
    while (qn_more(&unions)) {
        QN_DRAW(int, a, qn_int(0, 31));
        QN_DRAW(int, b, qn_int(0, 31));
        while (parents[a] != a || parents[b] != b) {
            a = parents[a];
            b = parents[b];
        }
        const int small = sizes[a] < sizes[b] ? a : b;
        if (a != b) {
            parents[small] = a + b - small;
            sizes[a + b - small] += sizes[small];
            depths += sizes[small];
        }
    }
    return depths;
}

/* How far a parser gets into a request, which it compares a character at a time. */
static double request_24(void) {
    static const char expected[] = "POST /v2/login HTTP/1.1 ";
    QN_DRAW(char *, text, qn_string(0, 64));
    int same = 0;
    while (expected[same] != '\0' && text[same] == expected[same]) {
        same++;
    }
    return same;
}

const problem field_problems[] = {
    {"knapsack-60", knapsack_60, 1785, {0}},
    {"euclid-30", euclid_30, 43, {0}},
    {"probing-100", probing_100, 4950, {0}},
    {"rosenbrock-6", rosenbrock_6, 0, {0}},
    {"queens-32", queens_32, 0, {0}},
    {"huffman-26", huffman_26, 25, {0}},
    {"forest-32", forest_32, 80, {0}},
    {"request-24", request_24, 24, {0}},
    {0},
};
