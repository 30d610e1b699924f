/* A saved finding is checked by every run, outlives the growth of its property, and is not lost. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

static const char *const ways[] = {"", "--seed 2", "--shard 1/1", "--seed 2 --jobs 2 --keep-going"};

TEST(a_saved_failure_runs_with_a_seed_and_in_shards) {
    assert_int_equal(shell("RARE=1 " PROGRAM "--filter asserts --seed 2")->status, 0);
    shell(PROGRAM "--filter asserts");
    FOR_EACH (way, ways) {
        const shell_result *run = shell("RARE=1 " PROGRAM "--filter asserts %s", *way);
        assert_contains(run->out, "FAILED on a saved case");
        assert_int_equal(run->status, 1);
        run = shell("FIXED=1 " PROGRAM "--filter asserts %s", *way);
        assert_contains(run->out, "and did not fail");
        assert_int_equal(run->status, 0);
    }
}

TEST(a_seed_repeats_a_search_whatever_is_saved) {
    static const char *const properties[] = {"asserts", "climbs"};
    FOR_EACH (property, properties) {
        char *first = strdup(shell(PROGRAM "--filter %s --seed 1", *property)->out);
        assert_string_equal(shell(PROGRAM "--filter %s --seed 1", *property)->out, first);
        free(first);
    }
}

TEST(a_saved_family_runs_with_a_seed_and_in_shards) {
    assert_int_equal(shell(PROGRAM "--filter scans --seed 2 --no-store")->status, 0);
    shell("for i in $(seq 200); do printf zxqz; done >slow; " PROGRAM
          "growth --filter scans --from slow");
    FOR_EACH (way, ways) {
        assert_int_equal(shell(PROGRAM "--filter scans %s", *way)->status, 1);
    }
    assert_int_equal(shell("FIXED=1 " PROGRAM "--filter scans --seed 2")->status, 0);
}

TEST(a_finding_that_cannot_be_read_is_an_error) {
    static const char *const rows[][2] = {
        {"holds", "failure-1"}, {"holds", "renamed"}, {"scans", "family-1"}, {"counts", "witness"}};
    FOR_EACH (row, rows) {
        shell("rm -rf .quench; mkdir -p .quench/%s; cd .quench/*\n"
              "printf 'format: 2\\n<<<<<<< HEAD\\nsize: 1\\n' >%s.yaml",
              (*row)[0], (*row)[1]);
        FOR_EACH (way, ways) {
            const shell_result *run = shell(PROGRAM "--filter %s %s", (*row)[0], *way);
            assert_contains(run->out, "repair its file, or delete it");
            assert_contains(run->out, (*row)[1]);
            assert_int_equal(run->status, 2);
        }
    }
}

TEST(a_pass_leaves_the_evidence_of_a_failed_gate) {
    assert_int_equal(shell(PROGRAM "--filter counts --seed 1")->status, 1);
    shell("cp -r .quench kept");
    assert_int_equal(shell("FIXED=1 " PROGRAM "--filter counts --seed 2")->status, 0);
    assert_string_equal(shell("diff -r kept .quench | grep -v '^Only in .quench'")->out, "");
    assert_int_equal(shell(PROGRAM "replay $(grep -l message: .quench/counts/*)")->status, 1);
}

TEST(a_saved_failure_outlives_a_new_draw) {
    shell(PROGRAM "--filter gains_a_draw");
    const shell_result *run = shell("EDITED=1 FIXED=1 " PROGRAM "--filter gains_a_draw --strict");
    assert_contains(run->out, "1 saved failure ran first, and did not fail");
    assert_int_equal(run->status, 0);
    run = shell("EDITED=1 RARE=1 " PROGRAM "--filter gains_a_draw --seed 1");
    assert_contains(run->out, "drawn = 7");
    assert_int_equal(run->status, 1);
}

TEST(a_saved_failure_runs_under_its_new_description) {
    shell(PROGRAM "--filter gains_an_attribute --seed 1; cp -r .quench old");
    const shell_result *run = shell("EDITED=1 RARE=1 " PROGRAM "replay old/*/failure-*");
    assert_contains(run->out, "odd=true,large=true FAILED");
    for (int again = 0; again < 2; again++) {
        run = shell("EDITED=1 RARE=1 " PROGRAM "--filter gains_an_attribute --seed 1");
        assert_contains(run->out, "odd=true,large=true FAILED on a saved case");
        assert_int_equal(strstr(run->out, "was moved to") != NULL, again == 0);
    }
    run = shell("EDITED=1 NARROW=1 " PROGRAM "--filter gains_an_attribute --seed 1 --out old");
    assert_contains(run->out, "it has none of today's descriptions");
    assert_int_equal(run->status, 1);
}

TEST(a_stray_folder_is_named_in_every_report) {
    shell(PROGRAM "--filter asserts; mv .quench/asserts .quench/renamed");
    const shell_result *run = shell(PROGRAM "--filter holds --json a --junit b --html c");
    assert_contains(run->out, "the findings in .quench/renamed did not run");
    assert_int_equal(run->status, 0);
    assert_string_equal(shell("grep -l .quench/renamed a b c")->out, "a\nb\nc\n");
    assert_lacks(shell("mv .quench/renamed .quench/asserts; " PROGRAM "--filter holds")->out,
                 "did not run");
}

TEST(a_crash_is_saved_where_an_assertion_is_expected) {
    assert_int_equal(shell("CRASH=1 " PROGRAM "--filter expects")->status, 1);
    assert_contains(shell("cat .quench/*/failure-*")->out, "SIGABRT");
}
