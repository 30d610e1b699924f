/* What qn_with_neighbor promises: a search tests the neighbor's outputs, and nothing else. */
#include <quench/quench.h>

#include <stdlib.h>

QN_LIST_TYPE(int_list, int);

static void write_one_two_three(void *value, const qn_step *at, void *user) {
    int_list *list = value;
    (void)at;
    (void)user;
    list->len = 0;
    for (int item = 1; item <= 3; item++) {
        QN_APPEND(list, item);
    }
}

QN_FORALL_TARGETED(a_constant_neighbor_gives_one_list) {
    QN_DRAW(int_list, xs,
            qn_with_neighbor(qn_list(qn_int(0, 9), 0, 20), write_one_two_three, NULL));
    qn_maximize(xs.len);
    QN_ASSERT(xs.len == 3 && xs.items[0] == 1 && xs.items[1] == 2 && xs.items[2] == 3);
}

static void change_nothing(void *value, const qn_step *at, void *user) {
    (void)value;
    (void)at;
    (void)user;
}

/* Neither label ever gains on the first step. */
QN_FORALL_TARGETED(an_idle_neighbor_keeps_the_first_value) {
    QN_DRAW(int, x, qn_with_neighbor(qn_int(1, 1000000), change_nothing, NULL));
    qn_maximize_as("highest", x);
    qn_minimize_as("lowest", x);
}

static void vary_start(void *value, const qn_step *at, void *user) {
    int *x = value;
    const int *start = user;
    (void)at;
    QN_DRAW(int, change, qn_int(-5, 5));
    *x = *start + change;
}

/* Five searches of ten steps. qn_fixed gives each a random start of its own. */
QN_FORALL_TARGETED(each_search_varies_its_own_start, .steps = 10, .restarts = 4) {
    QN_DRAW(int, start, qn_fixed(qn_int(0, 1000000)));
    QN_DRAW(int, x, qn_with_neighbor(qn_int(INT_MIN, INT_MAX), vary_start, &start));
    qn_maximize(x);
    QN_ASSERT_LE(llabs((long long)x - start), 5);
}
