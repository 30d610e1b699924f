/* quench::harness, on harness.c as each compiler builds it. */
#include "support/support.h"

static const char *const guided[] = {GUIDED};

TEST(comparisons_lead_to_a_crash_in_every_instrumented_build) {
    FOR_EACH (harness, guided) {
        const shell_result *run = shell(
            "FAULT=locked '%s' --no-store -seed=1 -runs=300000 -artifact_prefix=found/", *harness);
        assert_contains(run->out, "SIGABRT");
        assert_int_equal(run->status, 1);
        assert_string_equal(shell("cat found/crash-*; rm -r found")->out,
                            "Open#Up!\x34\x12\xED\x5EM\\kz");
    }
}

TEST(a_read_past_the_input_is_seen_under_asan) {
    FOR_EACH (harness, guided) {
        if (strstr(*harness, "-asan") != NULL) {
            assert_contains(
                shell("FAULT=overflow '%s' --no-store -seed=1 -runs=100000", *harness)->out,
                "heap-buffer-overflow");
        }
    }
}

TEST(growth_gates_by_blocks_and_its_files_replay) {
    const shell_result *run =
        shell("FAULT=slow '" COUNTED "' growth -seed=1 -max_len=1024 --steps 30");
    assert_contains(run->out, "n^2   \"]\" * n\n");
    assert_contains(run->out, "by blocks; look_back at ");
    assert_int_equal(run->status, 1);
    assert_string_equal(shell("tr -s ']' <.quench/*/slow-unit-*")->out, "]");
    assert_int_equal(
        shell("FAULT=slow '" COUNTED "' replay .quench/*/family-* -max_len=1024")->status, 1);
    run = shell("'" COUNTED "' growth -max_len=1024 --steps 30");
    assert_contains(run->out, "the search went on from ");
    assert_int_equal(run->status, 0);
}

TEST(each_cost_has_its_label) {
    static const char *const costs[] = {"time", "heap", "stack"};
    FOR_EACH (cost, costs) {
        const shell_result *run = shell("'" PLAIN "' --no-store -runs=50 --cost %s", *cost);
        assert_contains(run->out, *cost);
        assert_int_equal(run->status, 0);
    }
    assert_contains(shell("'" PLAIN "' --cost blocks")->err, "needs code that is built with");
    assert_contains(shell("'" PLAIN "' --cost tiem")->err, "did you mean time");
}

TEST(libfuzzers_arguments_mean_the_same) {
    shell("mkdir -p empty samples/deep; printf 'x Zq7#kw' >samples/deep/a.yaml; printf fine >b");
    const shell_result *run =
        shell("'" PLAIN
              "' config -max_len=77 -timeout=3 -rss_limit_mb=0 -max_total_time=2 -seed=9 -jobs=4");
    assert_string_equal(run->err, "");
    static const char *const settings[] = {"max_size: 77", "case_timeout_ms: 3000",
                                           "memory_limit_mb: none", "time_limit_ms: 2000",
                                           "seed: 9"};
    FOR_EACH (setting, settings) {
        assert_contains(run->out, *setting);
    }
    assert_contains(shell("'" PLAIN "' config -max_len=99999999")->out, "max_size: 4000000");
    assert_int_equal(shell("FAULT=constant '" PLAIN "' --no-store -runs=0 empty samples")->status,
                     1);
    run = shell("'" PLAIN "' b samples/deep/a.yaml");
    assert_contains(run->out, "input = \"fine\"");
    assert_contains(run->out, "input = \"x Zq7#kw\"");
    assert_int_equal(run->status, 0);
    assert_int_equal(
        shell("FAULT=constant '" PLAIN "' b samples/deep/a.yaml --isolation worker")->status, 1);
}

TEST(plain_code_gives_its_words_and_its_mutator) {
    assert_contains(
        shell("FAULT=constant '" PLAIN "' --no-store -seed=1 -runs=200000 --cost heap")->out,
        "input = \"Zq7#kw\"");
    assert_contains(
        shell("FAULT=mutator '" PLAIN "' --no-store -seed=1 -runs=20000 --cost heap")->out,
        "SIGABRT");
}

TEST(mistakes_are_named) {
    shell("mkdir empty; printf '\"a\"\\nb\\n' >words; printf v >v");
    static const char *const rows[][2] = {
        {"--corpus empty", "empty is empty"},
        {"missing/", "missing/: No such file"},
        {"-dict=words", "words:2:1: expected a word in double quotes"},
        {"-runs=many", "-runs cannot be \"many\""},
        {"growth v", "v is a file"},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell("'" PLAIN "' --no-store %s 2>&1", (*row)[0]);
        assert_contains(run->out, (*row)[1]);
        assert_int_equal(run->status, 2);
    }
    const shell_result *run = shell("FAULT=rejects '" COUNTED "' growth --no-store --steps 10");
    assert_contains(run->out, "the harness rejected every input");
    assert_int_equal(run->status, 1);
    assert_int_equal(shell("FAULT=picky '" COUNTED
                           "' growth --no-store --seed 1 --steps 10 -max_len=256 --corpus v")
                         ->status,
                     0);
}

/* The second shard lacks the move that the crash needs. */
TEST(shards_that_share_a_store_take_up_each_others_cases) {
    shell("echo 'moves: {operand: 0}' >blind.yaml");
    written_file("shard.sh",
                 "shard=$1; shift\n"
                 "if [ $shard = 1 ]; then exec '" COUNTED "' --shard 1/2 -seed=1 -runs=300000; fi\n"
                 "exec '" COUNTED "' --shard 2/2 -seed=1 --config blind.yaml $*\n");
    const shell_result *run = shell("FAULT=locked parallel --will-cite -j2 --tag sh shard.sh {} "
                                    "-max_total_time=60 --sync-ms 200 ::: 1 2");
    assert_contains(run->out, "harness-counted FAILED on a saved case");
    assert_int_equal(shell("FAULT=locked sh shard.sh 2 -runs=20000 --no-store")->status, 0);
}
