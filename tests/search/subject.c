/* The test program of the tests in this folder. */
#include <quench/quench.h>

#include <stdlib.h>

QN_LIST_TYPE(int_list, int);

QN_FORALL_TARGETED(boxes, .steps = 3000) {
    QN_DRAW(int, side, qn_int(0, 10));
    QN_DRAW(int, waste, qn_int(0, 1000));
    qn_maximize_as("volume", side * side * side);
    qn_minimize_as("cardboard", 6 * side * side + waste);
}

QN_FORALL_TARGETED(scrambled) {
    QN_DRAW(uint32_t, x, qn_u32(0, UINT32_MAX));
    x = (x ^ x >> 16) * 0x7FEB352D;
    qn_maximize((x ^ x >> 15) % 100);
}

static void append_steps(void *value, const qn_step *at, void *user) {
    int_list *path = value;
    (void)at;
    (void)user;
    for (int i = 0; i < 20; i++) {
        QN_DRAW(int, step, qn_int(-1, 1));
        QN_APPEND(path, step);
    }
}

QN_FORALL_TARGETED(walk, .steps = 300) {
    QN_DRAW(int_list, path, qn_with_neighbor(qn_list(qn_int(-1, 1), 0, 2000), append_steps, NULL));
    int place = 0;
    for (size_t i = 0; i < path.len; i++) {
        place += path.items[i];
    }
    qn_maximize(place);
}

/* Its cost is 0 to 10, but for one run in 30. The noise is fake and seeded. */
QN_FORALL_TARGETED(spiky, .pareto = true, .steps = 3000) {
    static unsigned short state[3] = {1, 2, 3};
    QN_DRAW(int, size, qn_int(0, 10));
    QN_DRAW(int, other, qn_int(0, 1000));
    qn_maximize_as("cost", size + (erand48(state) < 0.03 ? 70000 + other : 0));
    qn_minimize_as("size", size);
}
