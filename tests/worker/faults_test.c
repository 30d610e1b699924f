/* Every build of faults.c, whose paths are in FAULTS. */
#include "support/support.h"

#include <sys/stat.h>

static const char *const builds[] = {FAULTS};

#define TROUBLE "\n        xs = [0, 500]\n"

static const struct {
    const char *property;
    const char *message;
    const char *values;
} faults[] = {
    {"segfault", "SIGSEGV, an invalid memory access through a null pointer, in write_through_null",
     TROUBLE},
    {"segfault_in_libc", ", in copy_through_null", TROUBLE},
    {"trap", "crashed with SIG", TROUBLE},
    {"failed_assert", "Assertion `sink == 1' failed", TROUBLE},
    {"stack_overflow", "the stack overflowed", TROUBLE},
    {"exits", "called exit(0)", TROUBLE},
    {"exits_abruptly", "ended its process with the status 3", TROUBLE},
    {"killed", "was killed by signal 9", TROUBLE},
    {"loud", "it wrote:\n        no newline", TROUBLE},
    {"floods", "line 0\n", TROUBLE},
    {"forks_and_crashes", "SIGSEGV", TROUBLE},
    {"hang", "did not end within case_timeout_ms, 300 ms", TROUBLE},
    {"runaway", "used more than memory_limit_mb, 40 MB", TROUBLE},
    {"two_bugs", "in write_through_null", " x = 700\n"},
    {"attaches", "SIGSEGV", " text = \"aaa\"\n"},
    {"stays_broken", "!is_broken is false", " x = 500\n"},
    {"sanitized_heap", "AddressSanitizer: heap-buffer-overflow, in a read of 1 byte", TROUBLE},
    {"sanitized_use_after_free", "AddressSanitizer: heap-use-after-free", TROUBLE},
    {"sanitized_double_free", "AddressSanitizer: double-free", TROUBLE},
    {"sanitized_overflow", "2147483647 + 1 cannot be represented", TROUBLE},
    {"sanitized_leak", "Direct leak of 4 byte(s)", TROUBLE},
    {"sanitized_leak_from_the_case", "the case leaked memory", TROUBLE},
    {"sanitized_list", "outside a drawn value", " bytes = \"\\x00\\x00\\x00\"\n"},
    {"sanitized_string", "outside a drawn value", " text = \"aaa\"\n"},
};

static bool is_sanitized(const char *build) {
    return strstr(strrchr(build, '/'), "sanitized") != NULL;
}

static void check_faults(const char *build, const char *flags) {
    FOR_EACH (fault, faults) {
        if (is_sanitized(build) || strncmp(fault->property, "sanitized", 9) != 0) {
            const shell_result *run = shell("'%s' %s --filter %s", build, flags, fault->property);
            assert_contains(run->out, " FAILED after ");
            assert_contains(run->out, fault->message);
            assert_contains(run->out, fault->values);
            assert_lacks(run->out, "cut short");
            assert_string_equal(run->err, "");
            assert_int_equal(run->status, 1);
        }
    }
}

TEST(each_fault_is_named_and_shrunk_to_its_minimum) {
    FOR_EACH (build, builds) {
        check_faults(*build, "--seed 1");
    }
}

TEST(a_fork_for_each_case_finds_the_same) {
    check_faults(builds[0], "--seed 2 --isolation case");
    assert_int_equal(shell("'%s' --isolation case --filter '*tenth*'", builds[0])->status, 0);
}

TEST(what_does_no_harm_passes) {
    FOR_EACH (build, builds) {
        assert_contains(shell("echo text | '%s' --seed 1 --filter 'harmless_*'", *build)->out,
                        "3 properties: 3 passed");
    }
}

TEST(a_crash_that_does_not_come_again_is_flaky) {
    const shell_result *run = shell("'%s' --filter '*tenth*'", builds[0]);
    assert_contains(run->out, "is FLAKY: it failed after 10 tests\n    crashed with SIGSEGV");
    assert_contains(run->out, "x = 5\n");
    assert_contains(run->out, "0 of 5 replays");
    assert_int_equal(run->status, 1);
}

TEST(the_other_properties_still_run_and_the_json_has_each_cause) {
    shell("'%s' --json all.json --filter segfault --filter exits --filter harmless_child",
          builds[0]);
    assert_contains(file_text("all.json"), "\"cause\": \"signal\"");
    assert_contains(file_text("all.json"), "\"cause\": \"exit\"");
    assert_contains(file_text("all.json"), "\"status\": \"passed\"");
}

TEST(an_attachment_is_written_after_a_crash_and_stays_in_its_folder) {
    shell("'%s' --filter attaches --out store", builds[0]);
    assert_string_equal(shell("cat store/attaches/failure-*.files/*input.txt")->out, "aaa");
    shell("'%s' merge store --out merged", builds[0]);
    assert_string_equal(shell("cat merged/attaches/failure-*.files/*input.txt")->out, "aaa");
}

TEST(a_replay_crashes_in_its_own_process_unless_it_is_isolated) {
    shell("'%s' --filter exits_abruptly", builds[0]);
    assert_int_equal(shell("'%s' replay .quench/*/*.yaml", builds[0])->status, 3);
    const shell_result *run = shell("'%s' replay .quench/*/*.yaml --isolation worker", builds[0]);
    assert_contains(run->out, TROUBLE);
    assert_int_equal(run->status, 1);
}

TEST(shrinking_a_hang_says_when_it_is_cut_short) {
    assert_contains(shell("'%s' --filter hang --seed 1 --shrink-limit-ms 1", builds[0])->out,
                    "cut short by shrink_limit_ms");
}

TEST(a_host_may_ignore_sigchld_or_have_no_standard_input) {
    assert_contains(shell("trap '' CHLD; exec '%s' --filter segfault <&-", builds[0])->out,
                    TROUBLE);
}

TEST(a_job_that_dies_without_isolation_is_an_error) {
    const shell_result *run =
        shell("'%s' --isolation none --jobs 2 --filter killed --filter harmless_cache", builds[0]);
    assert_contains(run->out, "its job was killed by signal 9");
    assert_contains(run->out, "1 passed, 1 with errors");
}

BODY(aborts_from_seven_on) {
    QN_DRAW(int, x, qn_int(0, 100));
    if (x >= 7) {
        abort();
    }
}

TEST(qn_run_can_be_isolated_too) {
    assert_values(RUN(aborts_from_seven_on, NULL, .isolation = "worker", .seed = 1), QN_FAILED,
                  "x = 7");
    assert_int_equal(stat(".quench", &(struct stat){0}), -1);
}
