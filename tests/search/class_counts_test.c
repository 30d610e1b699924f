/* qn_label and qn_cover. */
#include "support/support.h"

BODY(labels_its_turns) {
    const int turn = (*(int *)user)++;
    qn_assume(turn % 5 != 4);
    qn_label("100% of\tthem");
    qn_label("100% of\tthem");
    if (turn % 5 == 0) {
        qn_label("turn %d of 5", turn % 5);
    }
}

TEST(shares_are_of_the_cases_that_were_not_discarded) {
    const char *report = qn_result_report(RUN(labels_its_turns, &(int){0}, .seed = 1));
    assert_contains(report, "    100.0% 100% of\\tthem\n     25.0% turn 0 of 5\n");
}

BODY(labels_a_search) {
    QN_DRAW(int, x, qn_int(0, 1000000));
    qn_label("%d", x);
    qn_maximize(0);
}

TEST(a_search_has_shares_too_and_their_number_is_bounded) {
    const char *report = qn_result_report(
        RUN(labels_a_search, NULL, .seed = 1, .steps = 20000, .isolation = "worker"));
    assert_contains(report, "% (other labels)\n");
    assert_contains(report, "and 981 rarer labels");
}

/* An enum's values are equally likely. */
BODY(covers_a_quarter) {
    QN_DRAW(int, side, QN_ENUM("north", "east", "south", "west"));
    QN_DRAW(int, other, qn_int(0, 9));
    qn_cover(*(double *)user, side == 1, "east");
}

TEST(coverage_is_decided_the_same_on_every_seed) {
    FOR_SEEDS (seed) {
        assert_status(RUN(covers_a_quarter, &(double){1}, .seed = seed), QN_PASSED);
        assert_status(RUN(covers_a_quarter, &(double){24}, .seed = seed), QN_PASSED);
        const qn_result *result = RUN(covers_a_quarter, &(double){32}, .seed = seed);
        assert_status(result, QN_FAILED);
        assert_contains(qn_result_message(result),
                        "\"east\" must cover 32% of the cases, but covers ");
    }
    assert_status(RUN(covers_a_quarter, &(double){101}, .seed = 1), QN_ERROR);
}

BODY(covers_all) {
    qn_cover(100, true, "all");
}

TEST(all_may_be_required) {
    assert_status(RUN(covers_all, NULL, .seed = 1), QN_PASSED);
}
