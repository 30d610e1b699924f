/* What an acceptance covers, what the gate sees, and the evidence that it leaves. */
#include "support/support.h"

#define FLAGS " --seed 1 --steps 10 --max-size 512 "
#define PROGRAM "'" CAUSES "'" FLAGS
#define ACCEPT "'" CAUSES "' accept "
#define GROUPS "n^2   \")\" * n"

#define assert_run(run, expected, words) check_run(run, expected, words, __FILE__, __LINE__)
static void check_run(const shell_result *run, int status, const char *words, const char *file,
                      int line) {
    check_contains(run->out, words, true, file, line);
    if (run->status != status) {
        (void)fprintf(stderr, "expected the status %d, not %d, of:\n%s%s\n", status, run->status,
                      run->out, run->err);
        _fail(file, line);
    }
}

static const shell_result *parse_with(const char *faults) {
    return shell("FAULTS='%s' " PROGRAM "--filter parses", faults);
}

static void accept_groups(void) {
    assert_run(parse_with("groups"), 1, GROUPS "\n");
    assert_run(shell(ACCEPT ".quench/parses/family-*.yaml"), 0, "grows as n^2, in find_opener");
}

TEST(an_accepted_family_passes_and_says_what_it_covers) {
    accept_groups();
    const shell_result *run = parse_with("groups");
    assert_run(run, 0, GROUPS "  (accepted), which covers ");
    assert_contains(run->out, "no new growth beyond n was found");
    assert_run(shell("FAULTS=groups " PROGRAM "replay .quench/parses/family-*.yaml"), 0,
               "(accepted)");
}

TEST(a_new_cause_fails_beside_an_accepted_family) {
    accept_groups();
    const shell_result *run = parse_with("groups columns");
    assert_run(run, 1, "count_column at ");
    assert_contains(run->out, GROUPS "  (accepted)");
}

TEST(an_acceptance_does_not_move_to_another_cause) {
    accept_groups();
    const shell_result *run = parse_with("columns");
    assert_run(run, 1, "count_column at ");
    assert_lacks(run->out, "(accepted)");
}

TEST(another_caller_of_a_helper_fails_beside_an_accepted_family) {
    accept_groups();
    const shell_result *run = parse_with("groups statements");
    assert_run(run, 1, "n^2   \";\" * n\n");
    assert_contains(run->out, "from end_statement");
    assert_contains(run->out, GROUPS "  (accepted)");
}

/* One pattern reaches the helper from both callers, so a run sees only one of them there. */
TEST(each_acceptance_holds_where_one_pattern_has_two_callers) {
    assert_run(parse_with("groups statements"), 1, "from end_statement");
    assert_int_equal(shell(ACCEPT
                           ".quench/parses/family-*.yaml && "
                           "sed -i 's/of: \"[);]\"/of: \");\"/' .quench/parses/family-*.yaml && "
                           "grep -q 'of: \");\"' .quench/parses/family-*.yaml")
                         ->status,
                     0);
    assert_run(parse_with("groups statements"), 0, "no new growth");
}

TEST(an_acceptance_keeps_its_class_while_its_own_pattern_has_a_lower_one) {
    assert_run(parse_with("groups cubic"), 1, "n^3   \")\" * n\n");
    assert_int_equal(shell(ACCEPT ".quench/parses/family-*.yaml")->status, 0);
    assert_run(parse_with("groups after_a"), 0, "no new growth");
}

TEST(a_cause_is_listed_once_at_its_highest_class) {
    accept_groups();
    assert_int_equal(shell("sed -i /^accepted/d .quench/parses/family-*.yaml")->status, 0);
    const shell_result *run = parse_with("groups after_a");
    assert_run(run, 1, "also by \")\" * n\n");
    assert_lacks(run->out, GROUPS);
}

TEST(a_higher_class_fails_in_the_place_of_an_accepted_family) {
    accept_groups();
    const shell_result *run = parse_with("groups cubic");
    assert_run(run, 1, "n^3   \")\" * n\n");
    assert_contains(run->out, "the worst case grows as n^3");
}

TEST(an_endless_loop_fails_in_a_member_of_an_accepted_family) {
    accept_groups();
    assert_run(shell("FAULTS='groups endless' " PROGRAM
                     "--filter parses --steps 1 --case-timeout-ms 100 --max-shrinks 3"),
               1, "hung: it did not end within case_timeout_ms");
    assert_int_equal(shell("ls .quench/parses/failure-*.yaml")->status, 0);
}

TEST(an_accepted_family_that_is_fixed_is_said_to_be) {
    accept_groups();
    assert_run(parse_with(""), 0, ".yaml was accepted, and has been fixed");
}

TEST(an_acceptance_outlasts_the_compiler_and_its_inlining) {
    need("clang");
    assert_run(shell("FAULTS=groups '" BY_GCC "'" FLAGS "--filter parses"), 1, "find_opener at ");
    assert_int_equal(shell(ACCEPT ".quench/parses/family-*.yaml")->status, 0);
    assert_run(shell("FAULTS=groups '" INLINED "'" FLAGS "--filter parses"), 0,
               GROUPS "  (accepted)");
    assert_run(shell("FAULTS='groups statements' '" INLINED "'" FLAGS "--filter parses"), 1,
               "from end_statement");
}

TEST(a_new_cubic_in_an_own_count_fails_beside_an_accepted_family) {
    assert_run(shell(PROGRAM "--filter inserts"), 1, "n^2   [0] * n\n");
    assert_int_equal(shell(ACCEPT ".quench/inserts/family-*.yaml")->status, 0);
    assert_run(shell(PROGRAM "--filter inserts"), 0, "[0] * n  (accepted)");
    const shell_result *run = shell("FAULTS=cubic " PROGRAM "--filter inserts");
    assert_run(run, 1, "the worst case grows as n^3");
    assert_contains(run->out, "[0] * n  (accepted)");
}

/* The subcommand. */

#define HEAD "format: 2\nproperty: marks\nkind: family\nsize: 100\n"
#define CHOICES "choices:\n  text:\n  - {times: 1, of: \"*\"}\n"

TEST(accept_takes_several_files_and_keeps_their_comments) {
    written_file("a.yaml", "# first\n" HEAD "accepted: false\n# second\n" CHOICES "# third\n");
    written_file("b.yaml", HEAD CHOICES);
    assert_run(shell(PROGRAM "replay a.yaml"), 1, "\"*\" * n\n");
    assert_run(shell(ACCEPT "a.yaml b.yaml --why 'too rare'"), 0, "accepted b.yaml");
    assert_string_equal(shell("grep '#' a.yaml")->out, "# first\n# second\n# third\n");
    assert_run(shell(PROGRAM "replay a.yaml"), 0, "(accepted: too rare)");
    assert_run(shell(PROGRAM "replay b.yaml"), 0, "(accepted: too rare)");
}

TEST(accept_keeps_a_comment_on_the_line_that_it_changes) {
    written_file("a.yaml", HEAD "accepted: false # ask Ada first\n" CHOICES);
    assert_int_equal(shell(ACCEPT "a.yaml")->status, 0);
    assert_contains(file_text("a.yaml"), "# ask Ada first\n");
    assert_run(shell(PROGRAM "replay a.yaml"), 0, "(accepted)");
}

TEST(a_reason_stays_text_until_another_replaces_it) {
    static const char *const reasons[] = {"no",
                                          "1e3",
                                          "- a: \"b\" # c's {d} %s \\n",
                                          "na\xc3\xafve \xe2\x9c\x93",
                                          ("a reason that is so long that a writer of YAML may "
                                           "well fold it over more lines than one, "
                                           "all of which must go when it is replaced"),
                                          "short"};
    written_file("a.yaml", HEAD CHOICES);
    FOR_EACH (reason, reasons) {
        char shown[256];
        (void)snprintf(shown, sizeof shown, "(accepted: %s)", *reason);
        written_file("reason", *reason);
        assert_int_equal(shell(ACCEPT "a.yaml --why \"$(cat reason)\"")->status, 0);
        assert_run(shell(PROGRAM "replay a.yaml"), 0, shown);
    }
    assert_int_equal(shell("cp a.yaml before; " ACCEPT "a.yaml && cmp a.yaml before")->status, 0);
    assert_int_equal(shell(ACCEPT "a.yaml --why $'two\\nsize: lines'")->status, 0);
    assert_run(shell(PROGRAM "replay a.yaml"), 0, "size: lines)");
}

TEST(accept_keeps_the_line_ends_of_a_file) {
    written_file("a.yaml", "# mine\n" HEAD "accepted: false\n" CHOICES);
    assert_int_equal(shell("sed -i 's/$/\\r/' a.yaml; " ACCEPT "a.yaml --why rare")->status, 0);
    assert_run(shell(PROGRAM "replay a.yaml"), 0, "(accepted: rare)");
    assert_contains(file_text("a.yaml"), "# mine\r\n");
    assert_string_equal(shell("grep -v $'\\r$' a.yaml")->out, "");
}

TEST(accept_changes_nothing_if_one_file_is_no_family) {
    static const char *const others[] = {"failure.yaml", "notes.txt", "missing.yaml"};
    written_file("a.yaml", HEAD CHOICES);
    written_file("failure.yaml",
                 "format: 2\nproperty: squares\nkind: failure\nsize: 9\nchoices:\n  n: 3\n");
    written_file("notes.txt", "some notes\n");
    FOR_EACH (other, others) {
        const shell_result *run = shell(ACCEPT "a.yaml %s", *other);
        assert_contains(run->err, *other);
        assert_int_equal(run->status, 2);
        assert_string_equal(file_text("a.yaml"), HEAD CHOICES);
    }
    assert_contains(shell(ACCEPT "failure.yaml")->err, "only a family can be accepted");
    assert_lacks(file_text("failure.yaml"), "accepted");
    assert_contains(shell(ACCEPT)->err, "accept takes files");
}

/* What the gate sees. */

#define UNBOUNDED "'" CAUSES "' --seed 1 --steps 30 --no-store "

TEST(a_quadratic_past_a_threshold_fails) {
    assert_run(shell("FAULTS=threshold " UNBOUNDED "--filter marks"), 1, "n^2   \"*\" * n\n");
}

TEST(a_cubic_is_a_family_and_no_hang) {
    const shell_result *run = shell(UNBOUNDED "--filter triples --steps 1");
    assert_run(run, 1, "the worst case grows as n^3");
    assert_lacks(run->out, "hung");
}

TEST(an_exponential_explains_a_hang_that_was_met_before_it) {
    const shell_result *run = shell(UNBOUNDED "--filter explodes_late --steps 1");
    assert_run(run, 1, "the worst case grows as exponential");
    assert_lacks(run->out, "hung");
}

TEST(an_exponential_that_only_the_clock_sees_is_no_hang) {
    const shell_result *run = shell(UNBOUNDED "--filter explodes_unseen");
    /* Which class the clock names depends on what else the machine does. */
    assert_run(run, 1, "the worst case grows as ");
    assert_lacks(run->out, "hung");
}

TEST(a_family_does_not_explain_a_hang_that_is_far_shorter_than_its_size_allows) {
    assert_run(shell(UNBOUNDED "--filter ends_but_once --max-shrinks 1"), 1,
               "hung: it did not end within case_timeout_ms");
}

TEST(a_seed_repeats_a_hunt_by_counts) {
    static const char hunt[] = "FAULTS=groups '" CAUSES "' --seed 1 --steps 100 --no-store "
                               "--filter parses | grep -o 'FAILED after [0-9]* patterns'";
    assert_int_equal(
        shell("(%s) >first & (%s) >second; wait; test -s first && cmp first second", hunt, hunt)
            ->status,
        0);
}

TEST(a_long_run_of_one_digit_is_no_counter) {
    assert_run(
        shell("printf 7%%.0s $(seq 256) >sevens; " PROGRAM "growth --filter digits --from sevens"),
        1, "\" * n\n");
}

TEST(a_window_passes) {
    assert_run(shell("FAULTS=window " UNBOUNDED "--filter marks"), 0, "and then level off");
}

TEST(the_clock_finds_work_on_another_thread) {
    assert_run(shell(UNBOUNDED "--filter delegates --steps 1 --max-size 32768"), 1,
               "found by the clock");
}

TEST(the_clock_finds_work_in_libc) {
    assert_run(shell(UNBOUNDED "--filter scans --steps 1"), 1, "found by the clock");
}

TEST(a_crash_ends_nothing) {
    const shell_result *run = parse_with("groups crash");
    assert_run(run, 1, "SIGABRT");
    assert_contains(run->out, "text = \"#\"\n");
    assert_contains(strstr(run->out, "text = "), GROUPS "\n");
}

/* What it leaves. */

#define PATTERN_FILES "find .quench -name 'pattern-*' | sort"

TEST(a_short_run_keeps_the_patterns_of_a_long_one) {
    assert_int_equal(shell("'" CAUSES "' --steps 30 --max-size 512 --filter lexes")->status, 0);
    assert_between(strtol(shell(PATTERN_FILES " | tee long | wc -l")->out, NULL, 10), 4, INFINITY);
    assert_contains(shell("'" CAUSES "' --time-limit-ms 1 --max-size 512 --filter lexes")->out,
                    "saved patterns");
    assert_string_equal(shell(PATTERN_FILES " | comm -13 - long")->out, "");
}

TEST(a_ramp_that_wraps_is_shown_as_such) {
    assert_run(shell(PROGRAM "--filter cycles"), 1, "n^2   [i wrapping in 0..99] * n\n");
}

TEST(a_worst_case_with_no_pattern_has_a_file_that_replays_and_can_be_accepted) {
    static const char verdict[] = "the worst case grows as n^2, but may grow only as n\n";
    assert_run(shell("FAULTS=square " PROGRAM "--filter squares"), 1, verdict);
    assert_contains(shell("cat .quench/squares/family-*.yaml")->out, "\nseries:");
    assert_run(shell("FAULTS=square " PROGRAM "replay .quench/squares/family-*.yaml"), 1, verdict);
    assert_run(shell(PROGRAM "replay .quench/squares/family-*.yaml"), 0, "does not grow too fast");
    assert_int_equal(shell(ACCEPT ".quench/squares/family-*.yaml")->status, 0);
    assert_run(shell("FAULTS=square " PROGRAM "--filter squares"), 0, "(accepted)");
}
