/* Properties with something for every part of a report, for pages_test.c. */
#include <quench/quench.h>
#include <stdio.h>

#define HOSTILE \
    "</pre></svg><img src=x onerror=\"document.title='run'\">]]>&amp;$\033[2J\xFF\xEF\xBF\xBF"

QN_FORALL_TARGETED(rising, .steps = 2000) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 0, 40));
    int rises = 0;
    for (size_t i = 1; i < xs.len; i++) {
        rises += xs.items[i - 1] < xs.items[i];
    }
    qn_label(xs.len < 20 ? "short" : "long");
    qn_maximize(rises);
}

QN_FORALL_TARGETED(hostile, .steps = 100) {
    QN_DRAW(int, x, qn_int(0, 1000));
    QN_DRAW(int, word, QN_ENUM(HOSTILE));
    qn_label(HOSTILE);
    qn_note("%s", HOSTILE);
    qn_maximize_as(HOSTILE, x);
    puts(HOSTILE);
    QN_ASSERTF(x < 990, "%s", HOSTILE);
}

QN_FORALL(misused) {
    QN_DRAW(int, x, qn_int(1, 0));
}

QN_FORALL_TARGETED(squares, .growth = QN_O_N_SQUARED, .max_size = 256) {
    QN_DRAW(int, x, qn_int(1, 2));
    qn_maximize(x == 2 ? qn_size() * qn_size() : qn_size());
}

QN_FORALL_TARGETED(endless, .steps = QN_NONE, .time_limit_ms = 1500) {
    QN_DRAW(int, x, qn_int(0, 10));
    qn_maximize(x);
}

QN_FORALL_TARGETED(wide, .steps = 5, .max_shrinks = QN_NONE) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 100000, 100000));
    qn_maximize(xs.items[0]);
}

static void add(void *user) {
    QN_DRAW(int, x, qn_int(0, 9));
    QN_ASSERT_LT(++*(int *)user, 2);
}

static bool never(const void *user) {
    return user == NULL;
}

QN_FORALL(machine) {
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(add)), .state_size = sizeof(int)});
}

QN_FORALL(idle_machine) {
    qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(add, .when = never)), .state_size = sizeof(int)});
}

QN_FORALL_TARGETED(crowded_labels, .steps = 5000) {
    QN_DRAW(int, x, qn_int(0, 1000));
    for (int i = 0; i < 40; i++) {
        char label[16];
        (void)snprintf(label, sizeof label, "label %d", i * 7 % 40);
        qn_maximize_as(label, 1e12 + x * (i * 7 % 40 + 1));
    }
}

QN_FORALL_TARGETED(crowded_front, .pareto = true) {
    QN_DRAW(double, x, qn_double(0, 1));
    qn_minimize_as("the time that it takes to answer a request, in nanoseconds, " HOSTILE,
                   -1e-100 * x);
    qn_minimize_as("memory", 123456789 + x);
}

QN_FORALL_TARGETED(crowded_families, .growth = QN_O_N, .max_size = 4096, .steps = 100) {
    QN_DRAW(char *, text, qn_string_of("abcde ", 0, qn_size()));
    for (char letter[] = "a"; letter[0] <= 'e'; letter[0]++) {
        size_t count = 0;
        for (const char *at = text; *at != '\0'; at++) {
            count += *at == letter[0];
        }
        qn_maximize_as(letter, 1 + count * count);
    }
}

QN_FORALL(crowded_bytes) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(600, 700));
    QN_ASSERT_LT(bytes.len, 600);
}
