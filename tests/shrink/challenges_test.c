/* The benchmark's shrinking challenges, on a few seeds. */
#include "support/support.h"

#undef COUNT
#include "problems/challenges.h"

BODY(poses) {
    const attempt outcome = ((const challenge *)user)->run();
    qn_note("%s", outcome == FAILS_AT_THE_MINIMUM ? "this is the minimum" : "");
    QN_ASSERT(outcome == HOLDS);
}

TEST(each_ends_at_its_minimum) {
    for (const challenge *posed = challenges; posed->name != NULL; posed++) {
        FOR_SEEDS (seed) {
            assert_contains(
                qn_result_report(RUN(poses, (void *)posed, .seed = seed, .tests = 10000)),
                "this is the minimum");
        }
    }
}
