/* The test program of causes_test.c. It is built to count blocks. FAULTS names what is slow. */
#include <quench/quench.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Only the build that tests inlining may merge these functions. */
#ifdef INLINED
#define FUNCTION static inline __attribute__((always_inline))
#else
#define FUNCTION static __attribute__((noinline))
#endif

static volatile size_t sink;

static bool has(const char *fault) {
    const char *faults = getenv("FAULTS");
    return faults != NULL && strstr(faults, fault) != NULL;
}

FUNCTION void find_opener(const char *text, size_t at) {
    while (at > 0 && text[--at] != '(') {
        sink = at;
    }
}

FUNCTION void close_group(const char *text, size_t at, size_t searches) {
    for (size_t i = 0; i < searches; i++) {
        find_opener(text, at);
    }
    sink = at;
}

FUNCTION void end_statement(const char *text, size_t at) {
    find_opener(text, at);
    sink = at + 1;
}

FUNCTION void count_column(const char *text, size_t at) {
    for (size_t i = 0; i < at; i += 4) {
        sink = (size_t)text[i];
    }
}

FUNCTION void spin(void) {
    for (;;) {
        sink = 0;
    }
}

QN_FORALL_TARGETED(parses, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("a();#", 0, qn_size()));
    const bool has_groups = has("groups");
    const bool is_cubic = has("cubic") || (has("after_a") && text[0] == 'a');
    const bool has_statements = has("statements");
    const bool has_columns = has("columns");
    const size_t endless_depth = has("endless") ? 256 : SIZE_MAX;
    if (has("crash") && text[0] == '#') {
        abort();
    }
    size_t depth = 0;
    qn_meter_start();
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (has_groups && text[i] == ')') {
            close_group(text, i, is_cubic ? 1 + i / 16 : 1);
            if (++depth == endless_depth) {
                spin();
            }
        }
        if (has_statements && text[i] == ';') {
            end_statement(text, i);
        }
        if (has_columns) {
            count_column(text, i);
        }
    }
    qn_maximize(qn_meter_stop().blocks);
}

#define PAIR(first, second)                      \
    if (at[0] == (first) && at[1] == (second)) { \
        sink = (first);                          \
    }

/* It is linear, and its branches give a hunt several patterns to keep. */
QN_FORALL_TARGETED(lexes, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("abcdef", 0, qn_size()));
    qn_meter_start();
    for (const char *at = text; *at != '\0'; at++) {
        PAIR('a', 'a')
        PAIR('b', 'b')
        PAIR('c', 'c')
        PAIR('d', 'e')
        PAIR('f', 'a')
    }
    qn_maximize(qn_meter_stop().blocks);
}

/* Work that blocks do not see. */

static void *read_numbers(void *text) {
    char digit[2];
    for (const char *at = text; *at != '\0'; at++) {
        /* Each call takes the length of all that is left. */
        sink = (size_t)sscanf(at, "%1[0-9]", digit);
    }
    return NULL;
}

QN_FORALL_TARGETED(scans, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("1 ", 0, qn_size()));
    qn_meter_start();
    read_numbers(text);
    qn_maximize(qn_meter_stop().blocks);
}

static void *count_columns(void *text) {
    for (size_t i = 0; ((const char *)text)[i] != '\0'; i++) {
        count_column(text, i);
    }
    return NULL;
}

QN_FORALL_TARGETED(delegates, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("a", 0, qn_size()));
    pthread_t thread;
    qn_meter_start();
    QN_ASSERT(pthread_create(&thread, NULL, count_columns, text) == 0);
    QN_ASSERT(pthread_join(thread, NULL) == 0);
    qn_maximize(qn_meter_stop().blocks);
}

/* Its list is as long as qn_size(), and every case is cubic. */
QN_FORALL_TARGETED(triples, .growth = QN_O_N_SQUARED) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 9), qn_size(), qn_size()));
    qn_meter_start();
    for (size_t i = 0; i < keys.len * keys.len * keys.len; i++) {
        sink = i;
    }
    qn_maximize(qn_meter_stop().blocks);
}

/* Past 150 bytes, each one more doubles the work. */
QN_FORALL_TARGETED(explodes_late, .growth = QN_O_N, .case_timeout_ms = 1600) {
    QN_DRAW(char *, text, qn_string_of("a", qn_size(), qn_size()));
    const size_t len = strlen(text);
    qn_meter_start();
    for (uint64_t i = 0; i < len + (len < 150 ? 0 : UINT64_C(1) << (len < 210 ? len - 150 : 60));
         i++) {
        sink = i;
    }
    qn_maximize(qn_meter_stop().blocks);
}

static void *count_down(void *count) {
    for (uint64_t i = *(const uint64_t *)count; i > 0; i--) {
        sink = i;
    }
    return NULL;
}

/* Each key of a falling run doubles the work, on a thread whose blocks are not counted. */
QN_FORALL_TARGETED(explodes_unseen, .growth = QN_O_N, .case_timeout_ms = 3000) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 1000000), 0, qn_size()));
    uint64_t count = 1;
    qn_meter_start();
    for (size_t i = 1; i < keys.len && i < 60 && keys.items[i] < keys.items[i - 1]; i++) {
        count *= 2;
    }
    pthread_t thread;
    QN_ASSERT(pthread_create(&thread, NULL, count_down, &count) == 0);
    QN_ASSERT(pthread_join(thread, NULL) == 0);
    qn_maximize(qn_meter_stop().blocks);
}

/* It is quadratic, and never ends for its short starting value at the greatest size. */
QN_FORALL_TARGETED(ends_but_once, .growth = QN_O_N, .case_timeout_ms = 500) {
    static const char *const starts[] = {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa;"};
    QN_DRAW(char *, text, qn_starting_from(qn_string_of("a;", 0, qn_size()), starts, 1));
    if (qn_size() == 1 << 16 && strcmp(text, starts[0]) == 0) {
        spin();
    }
    qn_meter_start();
    count_columns(text);
    qn_maximize(qn_meter_stop().blocks);
}

/* The rest add their costs up, and do none of the work. */

/* A key costs as many as the run of equal keys before it, and the square of a falling run. */
QN_FORALL_TARGETED(inserts, .growth = QN_O_N) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 1000000), qn_size(), qn_size()));
    const bool is_cubic = has("cubic");
    double cost = 0;
    double equal = 0;
    double falling = 0;
    for (size_t i = 1; i < keys.len; i++) {
        equal = keys.items[i] == keys.items[i - 1] ? equal + 1 : 0;
        falling = keys.items[i] < keys.items[i - 1] ? falling + 1 : 0;
        cost += 1 + equal + (is_cubic ? falling * falling : 0);
    }
    qn_maximize(cost);
}

/* A mark costs as many as those before it: all of them, or those in a window, or none until there
 * are very many. */
QN_FORALL_TARGETED(marks, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("ab*", 0, qn_size()));
    const size_t window = has("window") ? 1024 : SIZE_MAX;
    const size_t threshold = has("threshold") ? 4096 : 0;
    size_t cost = 0;
    size_t marks = 0;
    for (const char *at = text; *at != '\0'; at++) {
        marks += *at == '*';
        cost += *at != '*' || marks < threshold ? 1 : marks < window ? marks : window;
    }
    qn_maximize(cost);
}

/* A key costs as many as the run before it in which each is one more than the last, modulo 100. */
QN_FORALL_TARGETED(cycles, .growth = QN_O_N) {
    QN_DRAW_LIST(int, keys, qn_list(qn_int(0, 99), qn_size(), qn_size()));
    size_t cost = 0;
    for (size_t i = 1, run = 0; i < keys.len; i++) {
        run = keys.items[i] == (keys.items[i - 1] + 1) % 100 ? run + 1 : 0;
        cost += 1 + run;
    }
    qn_maximize(cost);
}

/* A digit costs as many as the equal ones just before it. */
QN_FORALL_TARGETED(digits, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("0123456789", 0, qn_size()));
    size_t cost = 0;
    for (size_t i = 0, run = 0; text[i] != '\0'; i++) {
        run = i > 0 && text[i] == text[i - 1] ? run + 1 : 0;
        cost += 1 + run;
    }
    qn_maximize(cost);
}

/* Nothing in a number repeats, so it has no pattern. */
QN_FORALL_TARGETED(squares, .growth = QN_O_N) {
    QN_DRAW(int, n, qn_int(0, (int)qn_size()));
    qn_maximize(has("square") ? (double)n * n : n);
}
