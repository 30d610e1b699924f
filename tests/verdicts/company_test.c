/* Quench beside other libraries, frameworks and sanitizers. company.cmake builds the programs. */
#include "support/support.h"

#define BUILT_AS(name) "'" BUILT "/" name "' "

TEST(the_code_under_test_owns_every_name_but_ours) {
    static const char *const programs[] = {BUILT_AS("has_their_names"), BUILT_AS("uses_jansson")};
    need(BUILT "/has_their_names");
    FOR_EACH (program, programs) {
        assert_int_equal(shell("%s --seed 1 --config '" SOURCE
                               "/configs/ci.yaml' --json all.json --junit all.xml --html all.html",
                               *program)
                             ->status,
                         1);
        assert_contains(file_text("all.json"), "\"status\": \"failed\"");
        assert_contains(file_text("all.xml"), "tests=\"1\" failures=\"1\"");
        assert_contains(shell("%s replay .quench/sums/failure-*", *program)->out,
                        "sum < 1900 is false");
    }
}

TEST(googletest_sees_each_failure_with_exceptions_or_without) {
    static const char *const programs[] = {BUILT_AS("gtest-fexceptions"),
                                           BUILT_AS("gtest-fno-exceptions")};
    need(BUILT "/gtest-fexceptions");
    FOR_EACH (program, programs) {
        const shell_result *run = shell("%s", *program);
        assert_contains(run->out, "[  PASSED  ] 1 test.\n[  FAILED  ] 4 tests");
        assert_contains(run->out, "[       OK ] Passes.WithDiscards");
        assert_string_equal(shell("%s | grep -c ' x = 500$'", *program)->out, "3\n");
    }
}

TEST(cmocka_never_goes_on_inside_a_worker) {
    const shell_result *run = shell("CMOCKA_TEST_ABORT=0 " BUILT_AS("with_cmocka") "2>&1");
    assert_contains(run->out, "[       OK ] skips_some");
    assert_contains(run->out, "left the property by a longjmp");
    assert_contains(run->out, " x = 500\n");
    assert_int_equal(run->status, 2);
    assert_string_equal(file_text("runs"), "once\n");
    assert_contains(shell("CMOCKA_MESSAGE_OUTPUT=xml " BUILT_AS("with_cmocka"))->out, " x = 500\n");
}

TEST(a_sanitizers_report_fails_under_every_isolation) {
    static const char *const rows[][3] = {
        {"thread", "race", "ThreadSanitizer: a data race"},
        {"undefined", "overflow", "UndefinedBehaviorSanitizer: "},
        {"undefined", "overflow_in_a_child", "in a child process: UndefinedBehaviorSanitizer"},
        {"address", "leak_on_failure", "the 2nd allocation"},
        {"address", "leak", "LeakSanitizer: the case leaked"},
    };
    static const char *const isolations[] = {"worker", "case", "none"};
    need(BUILT "/under-thread");
    FOR_EACH (row, rows) {
        FOR_EACH (isolation, isolations) {
            /* Older sanitizers do not expect as much randomness in addresses as newer kernels have.
             */
            const shell_result *run =
                shell("setarch -R '" BUILT "/under-%s' --filter %s --isolation %s --seed 1",
                      (*row)[0], (*row)[1], *isolation);
            assert_contains(run->out, " FAILED after ");
            assert_contains(run->out, (*row)[2]);
            assert_contains(run->out, strcmp(*isolation, "none") != 0 ? " x = 500\n" : " x = ");
            assert_int_not_equal(run->status, 0);
        }
    }
}

TEST(no_leak_is_hidden_by_quenchs_own_memory_or_in_silence) {
    static const char *const rows[][2] = {
        {"leak_in_a_machine", "LeakSanitizer: the case leaked"},
        {"leak_in_a_labelled_search", "LeakSanitizer: the case leaked"},
        {"leak_after_another", "that an earlier case or the set-up allocated"},
        {"leak_across_cases", "that an earlier case or the set-up allocated"},
        {"leak_after_the_last_growth", "that an earlier case or the set-up allocated"},
    };
    need(BUILT "/under-address");
    FOR_EACH (row, rows) {
        for (int seed = 1; seed <= 4; seed++) {
            const shell_result *run = shell(
                "setarch -R " BUILT_AS("under-address") "--filter %s --max-shrinks none --seed %d",
                (*row)[0], seed);
            assert_contains(run->out, (*row)[1]);
            assert_int_not_equal(run->status, 0);
        }
    }
}

TEST(a_cache_is_no_leak) {
    static const char *const flags[] = {"", "--isolation none", "--isolation case", "--jobs 2",
                                        "--html out.html"};
    need(BUILT "/under-address");
    FOR_EACH (flag, flags) {
        const shell_result *run = shell(
            "setarch -R " BUILT_AS("under-address") "--filter keeps_a_cache --strict %s", *flag);
        assert_contains(run->out, "1 passed");
        assert_int_equal(run->status, 0);
    }
}

TEST(a_tracer_is_not_taken_for_a_fault) {
    need(BUILT "/under-address");
    need("strace");
    assert_contains(shell("strace -f -o /dev/null " BUILT_AS("under-address") "--filter leak")->out,
                    "warning: leaks were not looked for");
}

TEST(memory_sanitizer_is_refused) {
    need(BUILT "/under-memory");
    const shell_result *run = shell("setarch -R " BUILT_AS("under-memory"));
    assert_contains(run->err, "MemorySanitizer is not supported");
    assert_int_equal(run->status, 2);
}

TEST(meters_are_right_under_sanitizers) {
    static const char *const sanitizers[] = {"undefined", "fuzzer-no-link", "address"};
    need(BUILT "/under-address");
    FOR_EACH (sanitizer, sanitizers) {
        assert_contains(shell("ASAN_OPTIONS=detect_stack_use_after_return=1 '" BUILT
                              "/under-%s' --filter meters",
                              *sanitizer)
                            ->out,
                        "1 passed");
    }
}
