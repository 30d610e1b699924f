/* Saved cases, as a shell sees them. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

static double saved_utility(void) {
    return strtod(strstr(file_text(".quench/search/best.yaml"), "utility: ") + 9, NULL);
}

TEST(a_saved_failure_runs_first_until_it_is_fixed_and_after) {
    assert_contains(shell(PROGRAM "--filter bounded")->out, "x = 500");
    const shell_result *run = shell(PROGRAM "--filter bounded --tests 1");
    assert_contains(run->out, "bounded FAILED on a saved case");
    assert_lacks(run->out, "--seed");
    run = shell("BOUND=2000 " PROGRAM "--filter bounded");
    assert_contains(run->out, "1 saved failure ran first, and did not fail");
    assert_int_equal(run->status, 0);
    assert_string_equal(shell("ls -A .quench/bounded | wc -l")->out, "1\n");
}

TEST(some_searches_leave_saved_cases_out) {
    assert_int_equal(shell(PROGRAM "--filter bounded --no-store; test -e .quench")->status, 1);
    shell(PROGRAM "--filter bounded");
    static const char *const flags[] = {"--seed 1", "--no-store", "--shard 1/1", "--out other"};
    FOR_EACH (flag, flags) {
        assert_contains(shell(PROGRAM "--filter bounded %s", *flag)->out, "FAILED after");
    }
}

TEST(the_replay_command_works_as_it_is_printed) {
    static const char *const stores[] = {"--out \"it's \\$HOME *\"", "--out=-x"};
    FOR_EACH (store, stores) {
        const char *command =
            strstr(shell(PROGRAM "--filter bounded %s", *store)->out, "replay: ") + 8;
        const shell_result *run = shell("%.*s --repeat 3", (int)strcspn(command, "\n"), command);
        assert_contains(run->out, "FAILED after 3 replays");
        assert_contains(run->out, "x = 500");
        assert_int_equal(run->status, 1);
    }
}

TEST(a_best_case_is_a_start_and_is_never_replaced_by_a_lesser_one) {
    shell(PROGRAM "--filter search");
    const double first = saved_utility();
    assert_contains(shell(PROGRAM "--filter search --steps 1 --seed 1")->out, "at least as good");
    assert_exactly(saved_utility(), first);
    assert_contains(shell(PROGRAM "--filter search --steps 1")->out, "best case ran first");
    assert_exactly(saved_utility(), first);
    assert_contains(shell("SAVING=100 " PROGRAM "--filter search --steps 1")->out, ", and was ");
    assert_exactly(saved_utility(), first - 100);
    shell("SAVING=100 " PROGRAM "--filter search --steps 5000");
    assert_true(saved_utility() > first - 100);
}

TEST(a_case_replays_as_far_as_it_fits_a_changed_generator) {
    shell(PROGRAM "--filter bounded");
    const shell_result *run = shell("MOST=400 " PROGRAM "replay .quench/bounded/*");
    assert_contains(run->out, "x = 400");
    assert_contains(run->out, "the draws have changed");
    assert_int_equal(run->status, 1);
    assert_contains(shell("MOST=400 BOUND=300 " PROGRAM "--filter bounded")->out,
                    "it ran as far as it fits");
}

/* A file of format 1, which every later version must read. */
static const char every_kind[] =
    "# A case that Quench saved. It is replayed from its `choices` and `size`.\n"
    "format: 1\n"
    "property: 'every_kind_of_choice'\n"
    "kind: failure\n"
    "choices:\n"
    "  chain: {branch 1: {weight: -1.0, id: 18446744073709551615, next: {branch 1: {weight: 0.0,\n"
    "          id: 0, next: {branch 0: null}}}}}\n"
    "  null: [0]\n"
    "  null#2: [1]\n"
    "size: 7\n";

TEST(every_kind_of_choice_is_saved_and_read) {
    shell(PROGRAM "--filter every_kind_of_choice --seed 1");
    assert_contains(shell("cat .quench/*/*")->out,
                    "{weight: -1.0, id: 18446744073709551615, next:");
    written_file("old.yaml", every_kind);
    static const char *const files[] = {".quench/*/*", "old.yaml",
                                        "<(sed 's/$/\\r/' old.yaml | iconv -t UTF-16)"};
    FOR_EACH (file, files) {
        const shell_result *run = shell(PROGRAM "replay %s", *file);
        assert_contains(run->out, "weight = -1, id = 18446744073709551615");
        assert_lacks(run->out, "was saved");
        assert_int_equal(run->status, 1);
    }
}

TEST(a_file_that_is_cut_short_anywhere_is_refused) {
    for (size_t len = 0; len + 3 < sizeof every_kind; len += 7) {
        const shell_result *run =
            shell(PROGRAM "replay %s", written_bytes("cut.yaml", every_kind, len));
        assert_contains(run->err, "quench: cut.yaml:");
        assert_int_equal(run->status, 2);
    }
}

TEST(a_file_that_cannot_be_read_is_kept_and_so_is_the_finding) {
    static const char *const texts[][2] = {
        {"format: 4\n", "best.yaml:1:9: format 4 is from a newer Quench"},
        {"<<<<<<< HEAD\nformat: 1\n", "best.yaml:2:7: "},
        {"", "it has no `format`"},
    };
    FOR_EACH (text, texts) {
        shell("rm -rf .quench; mkdir -p .quench/search");
        written_file(".quench/search/best.yaml", (*text)[0]);
        const shell_result *run = shell(PROGRAM "--filter search");
        assert_contains(run->out, (*text)[1]);
        assert_contains(run->out, "replay .quench/search/best+2.yaml");
        assert_int_equal(run->status, 0);
        assert_string_equal(file_text(".quench/search/best.yaml"), (*text)[0]);
    }
}

TEST(a_store_that_cannot_be_written_loses_nothing) {
    written_file("plain", "");
    const shell_result *run = shell(PROGRAM "--filter bounded --out plain/store");
    assert_contains(run->out, "x = 500");
    assert_contains(run->out, "the case was not saved: cannot write plain/store/bounded/");
    assert_contains(run->out, "--seed");
    assert_int_equal(run->status, 1);

    /* A limit on the size of files stands in for a full disk. */
    shell(PROGRAM "--filter search --steps 1");
    const double first = saved_utility();
    run = shell("(trap '' XFSZ; ulimit -f 0; " PROGRAM "--filter search) | cat");
    assert_contains(run->out, "the case was not saved: cannot write");
    assert_exactly(saved_utility(), first);
    assert_string_equal(shell("ls -A .quench/search")->out, "best.yaml\n");
}

TEST(programs_that_share_a_store_or_merge_theirs_lose_nothing) {
    shell("for seed in 1 2 3 4 5 6; do " PROGRAM
          "--filter search --seed $seed --out own$seed; done");
    shell("for seed in 1 2 3 4 5 6; do " PROGRAM "--filter search --seed $seed & done; wait");
    const double best =
        strtod(shell("sed -n 's/^utility: //p' own*/*/* | sort -n | tail -1")->out, NULL);
    assert_exactly(saved_utility(), best);
    assert_int_equal(shell("rm -r .quench; " PROGRAM "merge own*")->status, 0);
    assert_exactly(saved_utility(), best);
}

TEST(a_label_stays_one_file_in_its_folder) {
    shell(PROGRAM "--filter restarted");
    assert_string_equal(
        shell("find .quench -type f | grep -c '^.quench/restarted/best-[^/]*$'")->out, "2\n");
    assert_contains(shell(PROGRAM "--filter restarted")->out,
                    "2 saved best cases ran first, and 0 labels");
}
