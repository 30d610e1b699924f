/* The test program of the tests in this folder. Variables stand in for changes to its code. */
#include <quench/quench.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int variable(const char *name, int otherwise) {
    return getenv(name) != NULL ? (int)strtol(getenv(name), NULL, 10) : otherwise;
}

QN_FORALL(bounded) {
    QN_DRAW(int, x, qn_int(0, variable("MOST", 1000)));
    QN_ASSERT_LT(x, variable("BOUND", 500));
}

static int sum_of_a_list(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 20, 20));
    int sum = 0;
    for (size_t i = 0; i < xs.len; i++) {
        sum += xs.items[i] * (int)(i + 1) % 997;
    }
    return sum;
}

QN_FORALL_TARGETED(search, .max_shrinks = QN_NONE) {
    qn_maximize(sum_of_a_list() - variable("SAVING", 0));
}

QN_FORALL_TARGETED(restarted, .steps = 100, .restarts = 6) {
    const int sum = sum_of_a_list();
    qn_assume(sum % 10 != 0);
    qn_maximize_as("../high \xff", sum);
    qn_minimize_as("low", sum);
}

QN_FORALL_TARGETED(restarted_until_it_fails, .steps = 3, .restarts = 200) {
    const int sum = sum_of_a_list();
    qn_maximize(sum);
    QN_ASSERT_NE(sum % 50, 7);
}

QN_FORALL_TARGETED(restarted_until_enough, .steps = 3, .restarts = 200, .stop_at = QN_AT(0)) {
    qn_minimize(sum_of_a_list() % 40);
}

typedef struct node {
    double weight;
    uint64_t id;
    struct node *next;
} node;

static const qn_gen *link_to(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(node, QN_FIELD(node, weight, qn_double(-1e300, 1e300)),
                     QN_FIELD(node, id, qn_u64(0, UINT64_MAX)), QN_FIELD(node, next, subtree));
}

QN_FORALL(every_kind_of_choice, .tests = 10000) {
    QN_DRAW(node *, chain, qn_recursive(NULL, link_to, NULL, 5));
    for (int i = 0; i < 2; i++) {
        QN_DRAW(char *, null, qn_string_of("'\n", 1, 1));
    }
    QN_ASSERT(chain == NULL || chain->next == NULL || chain->weight > -0.5 ||
              chain->id < UINT64_MAX);
}

/* Every case sets a record, and the first leaves a process behind. */
QN_FORALL_TARGETED(endless, .steps = QN_NONE, .time_limit_ms = 60000) {
    static bool has_spawned;
    if (!has_spawned && fork() == 0) {
        pause();
    }
    has_spawned = true;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000000), 2000, 2000));
    qn_maximize(xs.items[0]);
}

QN_FORALL_TARGETED(many_labels, .steps = 300) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000000), 200, 200));
    for (int i = 0; i < 200; i++) {
        const char label[] = {(char)('a' + i / 26), (char)('a' + i % 26), '\0'};
        qn_maximize_as(label, xs.items[i]);
    }
}

QN_FORALL(has_no_select, .tests = 10000) {
    static const char *const words[] = {"drop ", "select ", "* ", "from "};
    const size_t first = (size_t)variable("FIRST_WORD", 1);
    QN_DRAW(char *, query, qn_tokens(words + first, 4 - first, 0, 5));
    QN_DRAW(char *, name, qn_string_of(first > 0 ? "xy\n" : "wxy\n", 2, 2));
    QN_ASSERT(strstr(query, "* from") == NULL || strcmp(name, "y\n") != 0);
}

/* Any case fails, and is saved as it is. */
QN_FORALL(any_bytes, .max_shrinks = QN_NONE) {
    const size_t len = (size_t)variable("BYTES", 300);
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(len, len));
    uint32_t sum = 0;
    for (size_t i = 0; i < bytes.len; i++) {
        sum = sum * 31 + bytes.items[i];
    }
    QN_ASSERT_EQ(sum, 0);
}

QN_FORALL(long_input) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(100000, 200000));
    QN_ASSERT_LT(bytes.items[77777], 100);
}
