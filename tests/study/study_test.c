/* `growth`, `bench` and the targets on blocks. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' --seed 1 "
#define SHORT "--max-size 1024 --steps 200 "

TEST(growth_gives_both_classes_and_a_witness_that_replays) {
    const shell_result *run = shell(PROGRAM SHORT "growth --filter inversions --json growth.json");
    assert_contains(run->out, "typical: n, exponent");
    assert_contains(run->out, "worst:   n^2, exponent");
    assert_int_equal(run->status, 0);
    assert_contains(file_text("growth.json"), "\"class\": \"n^2\"");
    assert_contains(shell(PROGRAM "replay .quench/inversions/witness.yaml")->out,
                    "utility: 524799\n");
}

TEST(a_gate_fails_in_an_ordinary_run_if_the_worst_case_grows_faster) {
    const shell_result *run = shell(PROGRAM SHORT "--filter brackets");
    assert_contains(run->out, "the worst case grows as n^2, but may grow only as n\n");
    assert_contains(run->out, "text = \"[\" * 512 + \"]\" * 512");
    assert_int_equal(run->status, 1);
    assert_int_equal(shell(PROGRAM SHORT "--filter brackets --growth n^2")->status, 0);
    assert_int_equal(shell(PROGRAM "--filter brackets --growth none")->status, 0);
    assert_int_equal(shell(PROGRAM SHORT "--filter inversions --growth 'N log N'")->status, 1);
}

TEST(a_pattern_that_runs_into_its_bounds_levels_off) {
    const shell_result *run = shell("NARROW=1 " PROGRAM SHORT "growth --filter inversions");
    assert_contains(run->out, "worst:   inconclusive");
    assert_contains(run->out, "no growth beyond n log n was found");
}

TEST(growth_reports_a_failure_or_a_misuse_as_a_run_does) {
    assert_contains(shell(PROGRAM SHORT "growth --filter fails_when_large")->out, "x = 200\n");
    const shell_result *run = shell(PROGRAM "growth --filter counts_blocks");
    assert_contains(run->out, "must depend on qn_size()");
    assert_int_equal(run->status, 2);
    assert_contains(shell(PROGRAM "growth --filter untargeted")->err,
                    "is for a QN_FORALL_TARGETED");
}

TEST(bench_fails_only_on_a_regression_beyond_its_threshold) {
    const shell_result *run = shell(PROGRAM "bench --filter inversions --json before.json");
    assert_contains(run->out, "100 random cases: best ");
    assert_contains(run->out, "the search's worst: 5049, which is ");
    assert_string_equal(shell("grep -c '\"choices\"' before.json")->out, "100\n");
    static const struct {
        const char *factor;
        const char *flags;
        int status;
    } rows[] = {{"1", "--threshold 0", 0},
                {"0.5", "", 0},
                {"1.05", "", 0},
                {"1.05", "--threshold 4%", 1},
                {"1.2", "", 1}};
    FOR_EACH (row, rows) {
        run = shell("FACTOR=%s '%s' bench --filter inversions --baseline before.json %s",
                    row->factor, SUBJECT, row->flags);
        assert_contains(run->out, "the earlier worst input: from 5049 to ");
        assert_int_equal(run->status, row->status);
    }
    shell(PROGRAM "--filter inversions --json plain.json");
    assert_contains(shell(PROGRAM "bench --baseline plain.json")->err,
                    "a baseline is what `bench --json` writes");
}

TEST(blocks_repeat_exactly_and_the_hottest_are_named) {
    const shell_result *run = shell(PROGRAM "--filter counts_blocks");
    assert_contains(run->out, "turns = 1000\n        hottest: the property at ");
    assert_contains(run->out, "subject.c:");
    assert_lacks(run->out, "noisy");
}

TEST(the_hottest_places_outlast_a_merge_and_are_no_note) {
    shell(PROGRAM "--filter counts_blocks --seed 1 --shard 1/1 --json one.json; " PROGRAM
                  "merge one.json --json merged.json");
    assert_contains(file_text("merged.json"), "\"the property at ");
    assert_lacks(file_text("merged.json"), "\"hottest: ");
}

TEST(coverage_leads_through_a_magic_word) {
    assert_contains(shell(PROGRAM "--filter magic_word")->out, "text = \"Qu3n(H\"");
}

TEST(hot_spots_show_what_the_total_hides) {
    const shell_result *run = shell(PROGRAM "--filter hidden_spot");
    assert_contains(run->out, "x = 0\n");
    assert_contains(run->out, "x = 1000\n");
}
