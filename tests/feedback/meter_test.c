/* The meters, in a program that has no code built to count blocks. */
#include "support/support.h"

static void *volatile kept[3];

TEST(the_heap_is_counted_from_the_start) {
    kept[0] = malloc(1 << 20);
    qn_meter_start();
    kept[1] = calloc(1000, 100);
    free(kept[1]);
    kept[1] = malloc(1000);
    kept[2] = realloc(kept[1], 2000);
    const qn_cost cost = qn_meter_stop();
    free(kept[0]);
    free(kept[2]);
    assert_exactly(cost.allocations, 3);
    assert_between(cost.peak_heap, 100000, 100100);
    assert_false(isnan(cost.wall_ns) || isnan(cost.cpu_ns));
}

__attribute__((noinline, no_sanitize("address"))) static int use_stack(size_t bytes) {
    volatile char frame[bytes];
    frame[0] = 1;
    return frame[0];
}

TEST(the_stack_is_measured_when_it_is_asked_for) {
    for (size_t bytes = 300000; bytes > 10000; bytes /= 3) {
        qn_meter_start_with_stack();
        assert_int_equal(use_stack(bytes), 1);
        assert_between(qn_meter_stop().peak_stack, bytes, bytes + 1000);
    }
}

BODY(maximizes_what_is_unavailable) {
    const int which = *(int *)user;
    if (which > 0) {
        qn_meter_start();
    }
    const qn_cost cost = qn_meter_stop();
    if (which == 3) {
        qn_maximize_coverage();
    }
    qn_minimize((which == 0 ? cost.cpu_ns : which == 1 ? cost.blocks : cost.peak_stack) / 2 + 1);
}

TEST(a_meter_that_is_unavailable_says_why) {
    static const char *const reasons[] = {"no qn_meter_start", "-fsanitize-coverage=trace-pc",
                                          "qn_meter_start_with_stack",
                                          "qn_maximize_coverage: blocks are not counted"};
    for (int i = 0; i < (int)COUNT(reasons); i++) {
        assert_contains(qn_result_message(RUN(maximizes_what_is_unavailable, &i, .seed = 1)),
                        reasons[i]);
    }
    assert_null(qn_why_unavailable(NAN));
    assert_null(qn_why_unavailable(0));
}
