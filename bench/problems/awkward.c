/* Three kinds of problem that defeat edits of one place: runs that must grow together, edits that
 * pay only in pairs, and pivots from the middle. */
#include "problem.h"
#include "subjects.h"

#include <stdlib.h>
#include <string.h>

/* The work of a parser that copies what each pair of brackets holds, and stops at other text. */
static double brackets_100(void) {
    QN_DRAW(char *, text, qn_string_of("ab *_()[]", 0, 100));
    size_t opened[100];
    size_t depth = 0;
    size_t work = 0;
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (text[i] == '[') {
            opened[depth++] = i;
        } else if (text[i] == ']' && depth > 0) {
            work += i - opened[--depth];
        } else {
            depth = 0;
        }
    }
    return (double)work;
}

/* The comparisons of a naive search, up to the first match. */
static double haystack_128(void) {
    QN_DRAW(char *, needle, qn_string(1, 32));
    QN_DRAW(char *, haystack, qn_string(0, 128));
    const size_t needle_len = strlen(needle);
    const size_t len = strlen(haystack);
    size_t comparisons = 0;
    for (size_t at = 0, same = 0; at + needle_len <= len && same < needle_len; at++) {
        for (same = 0; same < needle_len && haystack[at + same] == needle[same];) {
            same++;
        }
        comparisons += same + (same < needle_len);
    }
    return (double)comparisons;
}

/* Pairs of distinct keys that share all 32 bits of a hash. */
static double djb_32(void) {
    QN_DRAW_LIST(char *, keys, qn_list(qn_string(1, 12), 0, 32));
    uint32_t hashes[32];
    size_t kept = 0;
    int pairs = 0;
    for (size_t i = 0; i < keys.len; i++) {
        uint32_t hash = 5381;
        for (const char *at = keys.items[i]; *at != '\0'; at++) {
            hash = hash * 33 + (unsigned char)*at;
        }
        int shared = 0;
        bool is_new = true;
        for (size_t other = 0; other < kept && is_new; other++) {
            shared += hashes[other] == hash;
            is_new = hashes[other] != hash || strcmp(keys.items[other], keys.items[i]) != 0;
        }
        if (is_new) {
            pairs += shared;
            hashes[kept] = hash;
            keys.items[kept++] = keys.items[i];
        }
    }
    return pairs;
}

/* The turnover of a ledger, in distinct amounts, which counts only if it balances. */
static double ledger_32(void) {
    QN_DRAW_LIST(int, amounts, qn_list(qn_int(-1000, 1000), 0, 32));
    bool seen[2001] = {false};
    int balance = 0;
    int turnover = 0;
    for (size_t i = 0; i < amounts.len; i++) {
        const int amount = amounts.items[i];
        balance += amount;
        turnover += seen[amount + 1000] ? 0 : abs(amount);
        seen[amount + 1000] = true;
    }
    return balance == 0 ? turnover : 0;
}

static double middle_100(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 9999), 0, 100));
    return quicksort_cost(xs.items, xs.len, MIDDLE_ITEM);
}

static double median3_200(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(INT_MIN, INT_MAX), 0, 200));
    return quicksort_cost(xs.items, xs.len, MEDIAN_OF_THREE);
}

const problem awkward_problems[] = {
    {"brackets-100", brackets_100, 2500, {0}},
    {"haystack-128", haystack_128, 32 * 97, {0}},
    {"djb-32", djb_32, 496, {0}},
    {"ledger-32", ledger_32, 32 * 1000 - 16 * 15, {0}},
    {"middle-100", middle_100, 4950, {0}},
    {"median3-200", median3_200, 10100, {0}},
    {0},
};
