/* A pass means that what was asked for ran and held, and a finding is never lost. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

static const char *const faults[] = {"assertion",   "child",         "child_not_waited_for",
                                     "grandchild",  "exit",          "quick_exit",
                                     "longjmp",     "after_chdir",   "after_closing",
                                     "in_clean_up", "exit_in_thread"};
static const char *const isolations[] = {"worker", "case", "none"};

TEST(each_fault_is_shrunk_and_saved_under_every_isolation) {
    for (size_t i = 0; i + 1 < COUNT(faults); i++) {
        FOR_EACH (isolation, isolations) {
            const shell_result *run =
                shell("rm -rf .quench out.json; " PROGRAM
                      "--filter fault_%s --isolation %s --seed 1 --json out.json",
                      faults[i], *isolation);
            assert_contains(run->out, " x = 500\n");
            assert_int_equal(run->status, 1);
            assert_contains(file_text("out.json"), "\"status\": \"failed\"");
            assert_int_equal(shell(PROGRAM "replay .quench/*/failure-*.yaml")->status, 1);
        }
    }
}

BODY(runs_a_faulty_subject) {
    static const char *const subcommands[] = {"run", "bench", "growth"};
    static const char *const flags[] = {
        "--jobs 2",  "--restarts 2", "--max-shrinks none", "--no-store",  "--verbose",
        "--guided",  "--strict",     "--strategy random",  "--shard 1/1", "--json out.json",
        "--junit -", "--pareto",     "--trace trace.csv"};
    QN_DRAW(int, fault, qn_int(0, COUNT(faults) - 1));
    QN_DRAW(int, isolation, qn_int(0, COUNT(isolations) - 1));
    QN_DRAW(int, subcommand, qn_int(0, COUNT(subcommands) - 1));
    QN_DRAW(int, seed, qn_int(1, 1000));
    QN_DRAW_LIST(int, chosen, qn_unique_list(qn_int(0, COUNT(flags) - 1), 0, 4));
    char line[256] = "";
    for (size_t i = 0; i < chosen.len; i++) {
        (void)snprintf(line + strlen(line), sizeof line - strlen(line), " %s",
                       flags[chosen.items[i]]);
    }
    const shell_result *run =
        shell(PROGRAM "%s --filter fault_%s --isolation %s --seed %d%s", subcommands[subcommand],
              faults[fault], isolations[isolation], seed, line);
    qn_note("%s%s%s", line, run->out, run->err);
    QN_ASSERT_NE(run->status, 0);
    QN_ASSERT(strstr(run->out, "1 passed") == NULL);
    QN_ASSERT(strstr(run->err, "--help") == NULL);
}

TEST(no_fault_passes_whatever_the_flags) {
    assert_status(RUN(runs_a_faulty_subject, NULL, .seed = 1, .tests = 10 * (int64_t)seed_count),
                  QN_PASSED);
}

TEST(closing_descriptors_is_harmless_or_named) {
    assert_int_equal(shell(PROGRAM "--filter closes_descriptors")->status, 0);
    const shell_result *run = shell(PROGRAM "--filter closes_every_descriptor");
    assert_contains(run->out, "the property closed descriptor");
    assert_int_equal(run->status, 2);
}

TEST(a_daemon_ends_with_the_run) {
    const shell_result *run =
        shell("ln -s " PROGRAM "copy; $PWD/copy --filter starts_a_daemon >report; echo $?\n"
              "for try in $(seq 500); do pgrep -f \"^$PWD/copy\" >left || break; sleep 0.01; done; "
              "cat left");
    assert_string_equal(run->out, "0\n");
}

TEST(a_hang_hints_at_the_threads_that_a_worker_lacks) {
    assert_contains(shell("STARTS_A_THREAD=1 " PROGRAM "--filter waits_for_a_thread")->out,
                    "had other threads");
}

TEST(a_report_that_cannot_be_written_is_an_error) {
    const shell_result *run = shell(PROGRAM "--filter closes_descriptors >/dev/full");
    assert_contains(run->err, "cannot write the standard output: No space");
    assert_int_equal(run->status, 2);
}

TEST(a_failure_outlasts_a_kill_in_shrinking) {
    assert_int_equal(shell(PROGRAM "--filter is_killed_in_shrinking --seed 1; exit $?")->status,
                     137);
    assert_contains(shell("cat .quench/*/failure-*")->out, "draft: true");
    assert_contains(shell("EDITED=1 " PROGRAM "--filter is_killed_in_shrinking")->out,
                    "FAILED on a saved case");
    assert_string_equal(shell("grep -h -e draft -e ' x: ' .quench/*/failure-*")->out, "  x: 500\n");
}

TEST(a_saved_failure_keeps_its_meaning_or_says_so) {
    static const struct {
        const char *property;
        const char *report;
        int status;
    } rows[] = {
        {"gains_a_word", "FAILED on a saved case", 1},
        {"gains_a_name", "1 saved failure ran first, and did not fail", 0},
        {"gains_a_choice", "so it is not known to be fixed", 1},
        {"gains_an_assumption", "is now discarded", 1},
        {"loses_its_range", "the draws have changed", 1},
        {"is_fixed", "1 saved failure ran first, and did not fail\n1 property: 1 passed\n", 0},
    };
    FOR_EACH (row, rows) {
        assert_int_equal(shell(PROGRAM "--filter %s --seed 1", row->property)->status, 1);
        const shell_result *run = shell("EDITED=1 " PROGRAM "--filter %s", row->property);
        assert_contains(run->out, row->report);
        assert_int_equal(run->status, row->status);
        assert_int_equal(shell("EDITED=1 " PROGRAM "--filter %s --seed 2", row->property)->status,
                         row->status);
        assert_int_equal(shell("EDITED=1 " PROGRAM "replay .quench/%s/*", row->property)->status,
                         row->status);
    }
    assert_lacks(shell("EDITED=1 " PROGRAM "replay .quench/is_fixed/*")->out, "was saved");
}

TEST(a_pass_that_might_be_false_is_taken_back) {
    static const char *const rows[][2] = {
        {"forgets_to_search", "there was no search"},
        {"works_in_a_thread", "other threads or processes worked"},
        {"works_in_a_child", "other threads or processes worked"},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell(PROGRAM "--filter %s", (*row)[0]);
        assert_contains(run->out, (*row)[1]);
        assert_contains(run->out, "1 gave up");
        assert_int_equal(run->status, 1);
    }
}

TEST(what_ran_less_than_was_asked_has_a_warning_that_strict_fails) {
    static const char *const rows[][2] = {
        {"has_huge_utilities", "warning: a utility past 2^53"},
        {"gains_a_first_label --pareto", "warning: there is no Pareto front"},
        {"second_label_gets_worse", "warning: .quench/second_label_gets_worse/best.yaml:"},
    };
    shell("mkdir -p .quench/second_label_gets_worse");
    written_file(".quench/second_label_gets_worse/best.yaml",
                 "format: 2\n<<<<<<< HEAD\nsize: 1\n=======\n");
    FOR_EACH (row, rows) {
        const shell_result *run = shell(PROGRAM "--filter %s", (*row)[0]);
        assert_contains(run->out, (*row)[1]);
        assert_contains(run->out, "1 passed with a WARNING");
        assert_int_equal(run->status, 0);
        assert_int_equal(
            shell(PROGRAM "--filter %s --config '" SOURCE "/configs/ci.yaml' --steps 5", (*row)[0])
                ->status,
            1);
    }
}

TEST(a_run_with_no_case_gives_up) {
    assert_contains(shell(PROGRAM "--filter closes_descriptors --tests 0")->out,
                    "nothing was tested");
    assert_int_not_equal(shell(PROGRAM "--filter fault_assertion --steps 0")->status, 0);
}

TEST(a_baseline_is_matched_by_label) {
    static const char *const rows[][2] = {
        {"gains_a_first_label",
         "the earlier worst input has got worse than in old.json: from 100 to 200"},
        {"second_label_gets_worse", "the earlier worst input for \"depth\" has got worse"},
        {"worst_input_gives_nan", "the earlier worst input has no utility now"},
    };
    FOR_EACH (row, rows) {
        shell(PROGRAM "bench --filter %s --json old.json", (*row)[0]);
        assert_int_equal(shell(PROGRAM "bench --filter %s --baseline old.json", (*row)[0])->status,
                         0);
        const shell_result *run =
            shell("EDITED=1 " PROGRAM "bench --filter %s --baseline old.json", (*row)[0]);
        assert_contains(run->out, (*row)[1]);
        assert_int_equal(run->status, 1);
    }
}

TEST(meters_are_right) {
    assert_contains(shell(PROGRAM "--filter 'meters_*' --seed 1")->out, "2 properties: 2 passed\n");
    const shell_result *run = shell(PROGRAM "--filter has_a_hot_set_up");
    assert_contains(run->out, "hottest: is_measured");
    assert_lacks(run->out, "spins");
}

TEST(shards_that_save_nothing_can_be_merged) {
    assert_int_equal(shell("for i in 1 2; do " PROGRAM
                           "--filter closes_descriptors --seed 1 --shard $i/2 --out store$i --json "
                           "shard$i.json; done\n" PROGRAM "merge store? shard?.json")
                         ->status,
                     0);
}

TEST(a_deep_tree_is_saved_in_a_small_and_shallow_file) {
    assert_int_equal(shell(PROGRAM "--filter nests_deeply --seed 1 --steps 20000")->status, 1);
    assert_between(strtol(shell("cat .quench/*/failure-* | wc -c")->out, NULL, 10), 10000, 400000);
    assert_string_equal(shell("grep -cE '^ {100}' .quench/*/failure-*")->out, "0\n");
    const shell_result *run = shell(PROGRAM "replay .quench/*/failure-*");
    assert_contains(run->out, "depth < 1990 is false");
    assert_lacks(run->out, "changed");
    assert_contains(shell("sed -i 's/part 2:/part 1:/' .quench/*/failure-*; " PROGRAM
                          "replay .quench/*/failure-*")
                        ->err,
                    "part 1 is used twice");
}

BODY(covers_what_it_requires) {
    qn_cover(99.9, ++*(unsigned *)user % 1000 > 0 && *(unsigned *)user != 2, "nearly all");
}

TEST(an_early_miss_does_not_fail_a_share_that_allows_some) {
    assert_status(RUN(covers_what_it_requires, &(unsigned){0}, .tests = 10), QN_PASSED);
}

BODY(starts_from) {
    QN_DRAW(char *, text, user);
    qn_maximize(strlen(text));
}

TEST(a_wrong_starting_value_says_why) {
    static const char *const too_long[] = {"abcdef"};
    static const struct {
        int kind;
        const char *message;
    } rows[] = {{0, "a length of 6 is not from 0 to 5"},
                {1, "it takes an array of what the generator gives"}};
    FOR_EACH (row, rows) {
        const qn_gen *texts = row->kind == 0 ? qn_starting_from(qn_string(0, 5), too_long, 1)
                                             : qn_starting_from(qn_string(0, 5), "abc", 1);
        const qn_result *result = RUN(starts_from, (void *)texts, .steps = 10);
        assert_status(result, QN_ERROR);
        assert_contains(qn_result_message(result), row->message);
    }
}
