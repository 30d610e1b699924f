#include "textbook.h"

#include <stdlib.h>

QN_LIST_TYPE(int_list, int);

static _Thread_local double steps;

static bool is_less(int a, int b) {
    steps++;
    return a < b;
}

static void swap(int *a, int *b) {
    const int held = *a;
    *a = *b;
    *b = held;
}

static void start(void) {
    steps = 0;
    qn_meter_start();
}

static int_list draw_ints(void) {
    QN_DRAW(int_list, xs, qn_list(qn_int(INT_MIN, INT_MAX), qn_size(), qn_size()));
    return xs;
}

/* Defines an algorithm on a list `xs`, with as many ints to spare. */
#define ON_INTS(name, ...)                                     \
    static double name(void) {                                 \
        const int_list xs = draw_ints();                       \
        int *spare = qn_alloc((3 * xs.len + 1) * sizeof(int)); \
        (void)spare;                                           \
        start();                                               \
        __VA_ARGS__;                                           \
        return steps;                                          \
    }

ON_INTS(middle_item, is_less(xs.items[xs.len / 2], 0))

static double binary_search(void) {
    enum {
        SEARCHES = 100
    };
    const int len = (int)qn_size();
    QN_DRAW(int_list, keys, qn_list(qn_int(0, INT_MAX), SEARCHES, SEARCHES));
    start();
    for (size_t i = 0; i < keys.len; i++) {
        for (int low = 0, high = len; low < high;) {
            const int middle = low + (high - low) / 2;
            *(is_less(middle, keys.items[i] % len) ? &low : &high) =
                middle + (middle < keys.items[i] % len);
        }
    }
    return steps;
}

static void find_greatest(int_list xs) {
    for (size_t i = 1; i < xs.len; i++) {
        xs.items[0] = is_less(xs.items[0], xs.items[i]) ? xs.items[i] : xs.items[0];
    }
}
ON_INTS(greatest, find_greatest(xs))

static void sort_by_insertion(int_list xs) {
    for (size_t i = 1; i < xs.len; i++) {
        for (size_t at = i; at > 0 && is_less(xs.items[at], xs.items[at - 1]); at--) {
            swap(&xs.items[at], &xs.items[at - 1]);
        }
    }
}
ON_INTS(insertion_sort, sort_by_insertion(xs))

static void sort_by_merging(int *items, size_t len, int *spare) {
    if (len < 2) {
        return;
    }
    const size_t half = len / 2;
    sort_by_merging(items, half, spare);
    sort_by_merging(items + half, len - half, spare);
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        items[to] =
            right < len && is_less(items[right], spare[left]) ? items[right++] : spare[left++];
    }
}
ON_INTS(merge_sort, sort_by_merging(xs.items, xs.len, spare))

static void sift_down(int *items, size_t len, size_t at) {
    for (size_t child = 2 * at + 1; child < len; at = child, child = 2 * at + 1) {
        child += child + 1 < len && is_less(items[child], items[child + 1]);
        if (!is_less(items[at], items[child])) {
            return;
        }
        swap(&items[at], &items[child]);
    }
}

static void make_heap(int_list xs) {
    for (size_t at = xs.len / 2; at-- > 0;) {
        sift_down(xs.items, xs.len, at);
    }
}
ON_INTS(heapify, make_heap(xs))

static void sort_by_heap(int_list xs) {
    make_heap(xs);
    for (size_t len = xs.len; len-- > 1;) {
        swap(&xs.items[0], &xs.items[len]);
        sift_down(xs.items, len, 0);
    }
}
ON_INTS(heapsort, sort_by_heap(xs))

/* Hoare's partition round the first item, which stops at equal ones. Returns the pivot's place. */
static size_t partition(int *items, size_t len, bool takes_median) {
    if (takes_median && len > 2) {
        int *middle = &items[len / 2];
        int *last = &items[len - 1];
        const bool rises = is_less(items[0], *middle);
        swap(items, rises == is_less(*middle, *last)    ? middle
                    : rises == is_less(items[0], *last) ? last
                                                        : items);
    }
    size_t low = 0;
    size_t high = len;
    for (;;) {
        while (++low < len && is_less(items[low], items[0])) {
        }
        while (is_less(items[0], items[--high])) {
        }
        if (low >= high) {
            swap(&items[0], &items[high]);
            return high;
        }
        swap(&items[low], &items[high]);
    }
}

static void sort_by_partition(int *items, size_t len, bool takes_median) {
    while (len > 1) {
        const size_t below = partition(items, len, takes_median);
        const size_t above = len - below - 1;
        sort_by_partition(below < above ? items : items + below + 1, MIN(below, above),
                          takes_median);
        items += below < above ? below + 1 : 0;
        len = MAX(below, above);
    }
}
ON_INTS(quicksort_first, sort_by_partition(xs.items, xs.len, false))
ON_INTS(quicksort_median, sort_by_partition(xs.items, xs.len, true))

static void select_least(int_list xs) {
    while (xs.len > 1) {
        xs.len = partition(xs.items, xs.len, false);
    }
}
ON_INTS(quickselect, select_least(xs))

/* A node's children are at twice its place in `links`. */
static void fill_tree(int_list xs, int *links) {
    for (size_t i = 1; i < xs.len; i++) {
        int *link = NULL;
        for (int node = 0; link == NULL || *link != 0; node = *link) {
            link = &links[2 * node + is_less(xs.items[node], xs.items[i])];
        }
        *link = (int)i;
    }
}
ON_INTS(unbalanced_tree, fill_tree(xs, spare))

/* It has as many chains as keys, rounded up to a power of two. Links count from 1. */
static void fill_table(int_list xs, int *links) {
    size_t chains = 1;
    while (chains < xs.len) {
        chains *= 2;
    }
    for (size_t i = 0; i < xs.len; i++) {
        int *link = &links[xs.len + (unsigned)xs.items[i] % chains];
        steps++;
        while (*link != 0 && xs.items[*link - 1] != xs.items[i]) {
            steps++;
            link = &links[*link - 1];
        }
        *link = *link != 0 ? *link : (int)i + 1;
    }
}
ON_INTS(chained_table, fill_table(xs, spare))

static void count_rising_triples(int_list xs, int *count) {
    for (size_t a = 0; a < xs.len; a++) {
        for (size_t b = a + 1; b < xs.len; b++) {
            for (size_t c = b + 1; c < xs.len; c++) {
                *count += is_less(xs.items[b], xs.items[c]) & (xs.items[a] < xs.items[b]);
            }
        }
    }
}
ON_INTS(triples, count_rising_triples(xs, spare))

/* It finds every match. */
static double naive_substring(void) {
    QN_DRAW(char *, needle, qn_string(qn_size() / 2, qn_size() / 2));
    QN_DRAW(char *, text, qn_string(qn_size(), qn_size()));
    const size_t places = strlen(text) - strlen(needle) + 1;
    start();
    for (size_t at = 0; at < places; at++) {
        for (size_t i = 0; steps++, needle[i] != '\0' && text[at + i] == needle[i];) {
            i++;
        }
    }
    return steps;
}

/* Whether the text is matched by (a|aa)*$, after its length is taken. */
static bool matches(const char *text) {
    steps++;
    return text[0] == '\0' ||
           (text[0] == 'a' && (matches(text + 1) || (text[1] == 'a' && matches(text + 2))));
}

static double backtracking(void) {
    QN_DRAW(char *, text, qn_string(qn_size(), qn_size()));
    start();
    for (const char *at = text; *at != '\0' && !matches(at);) {
        at++;
    }
    return steps;
}

const algorithm textbook[] = {
    {"middle item", middle_item, "1", "1"},
    {"binary search", binary_search, "log n", "log n"},
    {"greatest item", greatest, "n", "n"},
    {"heapify", heapify, "n", "n"},
    {"insertion sort", insertion_sort, "n^2", "n^2"},
    {"merge sort", merge_sort, "n log n", "n log n"},
    {"heapsort", heapsort, "n log n", "n log n"},
    {"quicksort, first", quicksort_first, "n log n", "n^2"},
    {"quicksort, median", quicksort_median, "n log n", "n^2"},
    {"quickselect", quickselect, "n", "n^2"},
    {"unbalanced tree", unbalanced_tree, "n log n", "n^2"},
    {"chained table", chained_table, "n", "n^2"},
    {"all triples", triples, "n^3", "n^3"},
    {"naive substring", naive_substring, "n", "n^2"},
    {"backtracking", backtracking, "n", "exponential"},
    {0},
};
