/* Jobs, shards, interrupts and kills. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "
#define FINITE PROGRAM "--filter 'restarted*' --filter bounded --filter search "

TEST(jobs_and_isolation_change_no_result) {
    static const char *const flags[] = {"--jobs 2", "--jobs 7", "--jobs auto", "--isolation none",
                                        "--isolation case --jobs 2"};
    char *alone = strdup(shell(FINITE "--seed 1 | grep -v rerun:")->out);
    assert_contains(alone, "5 properties: 3 passed, 2 failed");
    FOR_EACH (flag, flags) {
        assert_string_equal(
            shell("rm -r .quench; " FINITE "--seed 1 %s | grep -v rerun:", *flag)->out, alone);
    }
    free(alone);
}

TEST(merged_shards_equal_the_whole_run) {
    for (uint64_t seed = 1; seed <= seed_count / 3; seed++) {
        const int count = 2 + (int)seed % 4;
        const shell_result *run =
            shell("rm -f shard*; run() { " FINITE "--seed %d --no-store \"$@\" >/dev/null; }\n"
                  "run --json whole.json\n"
                  "for i in $(seq %d); do run --shard $i/%d --json shard$i.json; done\n" PROGRAM
                  "merge shard*.json --json merged.json >&2; echo $?; diff whole.json merged.json",
                  (int)seed, count, count);
        assert_string_equal(run->out, "1\n");
    }
}

TEST(gnu_parallel_spreads_a_campaign_as_the_docs_say) {
    const shell_result *run =
        shell("export PARALLEL_HOME=$PWD; export QUENCH_MAX_SHRINKS=none; ln -s " PROGRAM "props\n"
              "./props --filter 'restarted*' --seed 7 --out whole >/dev/null\n"
              "parallel ./props --filter \"'restarted*'\" --seed 7 --shard {}/4 --out store{} "
              "--json shard{}.json ::: 1 2 3 4 >/dev/null\n"
              "./props merge store? shard?.json --out merged --json all.json >/dev/null\n"
              "diff -r whole/restarted merged/restarted && grep -c '\"name\"' all.json");
    assert_string_equal(run->out, "3\n");
}

TEST(a_wrong_shard_or_merge_says_why) {
    static const char *const rows[][2] = {
        {"--shard 0/2", "I from 1 to N"},
        {"--shard 3/2", "I from 1 to N"},
        {"--jobs 0", "expected a whole number from 1"},
        {"--repeat 2", "--repeat is not for run, but for: replay"},
        {"merge one.json", "the results of shard 2/2 are missing"},
        {"merge one.json one.json", "is given twice"},
        {"merge absent.json", "absent.json: No such file"},
        {"merge command.sh", "command.sh:1:"},
        {"merge newer.json", "from a newer Quench"},
        {"replay", "replay takes files"},
    };
    shell(FINITE "--shard 1/2 --json one.json");
    written_file("newer.json", "{\"format\": 2}");
    FOR_EACH (row, rows) {
        const shell_result *run = shell(PROGRAM "%s", (*row)[0]);
        assert_contains(run->err, (*row)[1]);
        assert_int_equal(run->status, 2);
    }
}

/* The copy's name tells its processes from any others. Those that are dead and unreaped have none.
 */
#define START(flags) \
    "rm -rf .quench; ln -sf " PROGRAM "$PWD/copy; set -m; $PWD/copy " flags " >report & set +m\n"
#define UNTIL_SAVED "until test -e .quench/endless/best.yaml; do sleep 0.05; done\n"
#define UNTIL_ALL_ARE_GONE                                                                     \
    "for try in $(seq 500); do pgrep -f \"^$PWD/copy\" >left || break; sleep 0.01; done; cat " \
    "left\n"

TEST(an_interrupt_prints_and_saves_the_best_case_so_far) {
    static const char *const rows[][2] = {
        {"INT", ""}, {"TERM", "--jobs 2"}, {"INT", "--isolation none"}};
    FOR_EACH (row, rows) {
        const shell_result *run = shell(
            START("--filter endless --filter many_labels --json all.json %s") UNTIL_SAVED
            "kill -%s $!; wait $!; echo $?; pkill -f \"^$PWD/copy.* none\"\n" UNTIL_ALL_ARE_GONE,
            (*row)[1], (*row)[0]);
        assert_string_equal(run->out, "130\n");
        assert_contains(file_text("report"), "endless was INTERRUPTED after");
        assert_contains(file_text("report"), "xs = [1000000");
        assert_contains(file_text("all.json"), "\"status\": \"interrupted\"");
        assert_contains(file_text(".quench/endless/best.yaml"), "values: |");
    }
}

TEST(a_long_search_saves_as_it_goes) {
    assert_string_equal(
        shell(START("--filter endless") UNTIL_SAVED "kill -KILL $!\n" UNTIL_ALL_ARE_GONE)->out, "");
    assert_contains(file_text(".quench/endless/best.yaml"), "  xs: [1000000, ");
    assert_contains(shell(PROGRAM "replay .quench/endless/best.yaml --isolation worker")->out,
                    "utility: 1000000");
}

/* With --many-seeds, this is at least 200 kills. Most land while 200 files are being written. */
TEST(a_kill_at_any_moment_leaves_no_torn_file_and_no_process) {
    FOR_SEEDS (seed) {
        for (uint64_t kill = 0; kill < 2; kill++) {
            const shell_result *run = shell(
                START(
                    "--filter endless --filter many_labels --jobs 2") "%s sleep 0.%03d; kill -KILL "
                                                                      "$!\n" UNTIL_ALL_ARE_GONE
                                                                      "find .quench -type f -exec "
                                                                      "tail -qn1 {} + -empty | "
                                                                      "grep -v '^size: 100$'\n"
                                                                      "find .quench -type f -empty",
                kill == 0 ? "" : "until test -e .quench/many_labels; do :; done;",
                (int)(seed * 37 % (kill == 0 ? 100 : 30)));
            assert_string_equal(run->out, "");
        }
    }
}
