/* Problems that each need one family of moves. On most others, the families stand in for each
 * other. */
#include "problem.h"

#include <stdlib.h>

static uint32_t scrambled(int value) {
    const uint32_t mixed = (uint32_t)value * UINT32_C(2654435761);
    return (mixed ^ mixed >> 15) * UINT32_C(2246822519) + 1;
}

/* How far four dials, each drawn by itself, are from their settings. The label does not count: it
 * gives the other families something to edit. */
static double dials_4(void) {
    QN_DRAW(int, a, qn_int(0, 9999));
    QN_DRAW(int, b, qn_int(0, 9999));
    QN_DRAW(int, c, qn_int(0, 9999));
    QN_DRAW(int, d, qn_int(0, 9999));
    QN_DRAW(char *, label, qn_string(0, 8));
    return abs(a - 1234) + abs(b - 8765) + abs(c - 4321) + abs(d - 6789);
}

/* How far a permutation is from rising through the even numbers and falling through the odd. */
static double arch_40(void) {
    QN_DRAW_LIST(int, heights, qn_permutation(40));
    int distance = 0;
    for (int i = 0; i < 40; i++) {
        distance += abs(heights.items[i] - (i < 20 ? 2 * i : 79 - 2 * i));
    }
    return distance;
}

/* The distinct keys that pass a filter, as one in 16 does by chance. */
static double sieve_100(void) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 9999), 0, 100));
    bool seen[10000] = {false};
    int passed = 0;
    for (size_t i = 0; i < keys.len; i++) {
        passed += !seen[keys.items[i]] && scrambled(keys.items[i]) >> 28 == 0;
        seen[keys.items[i]] = true;
    }
    return passed;
}

/* The items that go on by the same stride as the one before, if that is not 0. */
static double stride_100(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 999999), 100, 100));
    int even = 0;
    for (size_t i = 2; i < xs.len; i++) {
        const int stride = xs.items[i] - xs.items[i - 1];
        even += stride != 0 && stride == xs.items[i - 1] - xs.items[i - 2];
    }
    return even;
}

typedef struct message {
    int value;
    uint32_t checksum;
} message;

static void step_and_sign(void *value, const qn_step *at, void *user) {
    (void)at;
    (void)user;
    message *sent = value;
    QN_DRAW(int, change, qn_int(-100, 100));
    sent->value = MAX(0, MIN(sent->value + change, 1000));
    sent->checksum = scrambled(sent->value);
}

/* A value that counts only with its checksum, which only the user's neighbor can make. */
static double signed_1000(void) {
    const qn_gen *any = QN_STRUCT(message, QN_FIELD(message, value, qn_int(0, 1000)),
                                  QN_FIELD(message, checksum, qn_u32(0, UINT32_MAX)));
    QN_DRAW(message, sent, qn_add_neighbor(any, step_and_sign, NULL));
    return sent.checksum == scrambled(sent.value) ? 1000 - abs(sent.value - 700) : 0;
}

const problem needy_problems[] = {
    {"dials-4", dials_4, 0, {0}},
    {"arch-40", arch_40, 0, {0}},
    {"sieve-100", sieve_100, 100, {0}},
    {"stride-100", stride_100, 98, {0}},
    {"signed-1000", signed_1000, 1000, {0}},
    {0},
};
