/* The test program that program_test.c runs: a property for each way to end. */
#include <quench/quench.h>

QN_FORALL(good_forall, .tests = 30) {
    QN_DRAW(int, x, qn_int(0, 9));
    QN_ASSERT_LT(x, 10);
}

QN_FORALL_TARGETED(good_search, .steps = 200) {
    QN_DRAW(int, x, qn_int(0, 9));
    qn_maximize(x);
}

QN_EXISTS(good_exists) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (x > 500) {
        qn_found();
    }
}

QN_FORALL_TARGETED(bad_search) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000000), 0, 20));
    QN_DRAW(char *, text, qn_string_of("\"é", 2, 2));
    QN_DRAW(uint64_t, wide, qn_u64(UINT64_MAX, UINT64_MAX));
    QN_DRAW(int, color, QN_ENUM("red", "green"));
    QN_DRAW(bool, flag, qn_bool());
    qn_note("%zu items", xs.len);
    qn_maximize(xs.len > 1 ? xs.items[1] : 0);
    QN_ASSERT(xs.len < 2 || xs.items[1] < 900000);
}

QN_EXISTS(bad_exists, .steps = 20) {
    QN_DRAW(int, x, qn_int(0, 9));
}

QN_FORALL(bad_assumption) {
    qn_assume(false);
}

QN_FORALL(bad_memory) {
    static int runs;
    QN_ASSERT_NE(++runs, 3);
}

QN_FORALL_TARGETED(wrong_without_target) {
    QN_DRAW(int, x, qn_int(0, 9));
}

QN_FORALL(wrong_finding) {
    qn_found();
}
