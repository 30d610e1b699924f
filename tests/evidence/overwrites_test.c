/* No output replaces a file that the user needs. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

TEST(an_input_or_a_config_is_never_an_output) {
    static const char *const outputs[] = {"--json", "--junit", "--html"};
    static const char *const rows[][2] = {
        {"--filter holds --config settings", "settings"},
        {"--filter holds --config settings", "link"},
        {"--filter holds", "./settings"},
        {"--filter holds", "others.yml"},
        {"--filter asserts", ".quench/asserts/failure-*.yaml"},
        {"replay case", "case"},
        {"tune --filter climbs --grid grid", "grid"},
        {"growth --filter scans --from samples/a", "samples/a"},
        {"--filter scans --corpus more:samples", "samples/a"},
        {"--filter scans --dictionary words", "words"},
        {"merge shard.json", "shard.json"},
        {"bench --filter climbs --baseline both.json", "both.json"},
    };
    shell("echo 'tests: 5' >settings; ln -s settings link; echo 'unknown: 1' >others.yml\n"
          "echo 'strategy: [random]' >grid; mkdir samples more; echo a >samples/a; echo b >more/b\n"
          "echo '\"a\"' >words\n" PROGRAM "--filter asserts --shard 1/1 --json shard.json\n" PROGRAM
          "bench --filter climbs --filter warns --json both.json; cp .quench/asserts/* case");
    FOR_EACH (row, rows) {
        FOR_EACH (output, outputs) {
            const shell_result *run =
                shell("cp %s copy; " PROGRAM "%s %s %s; status=$?; cmp copy %s && exit $status",
                      (*row)[1], (*row)[0], *output, (*row)[1], (*row)[1]);
            assert_contains(run->err, "must not replace");
            assert_string_equal(run->out, "");
            assert_int_equal(run->status, 2);
        }
    }
    assert_contains(shell(PROGRAM "--config settings --trace settings")->err, "must not replace");
    assert_contains(shell(PROGRAM "--json new --html new")->err, "another output goes there too");
}

TEST(an_earlier_result_is_replaced) {
    shell("mkdir samples; echo a >samples/a; echo stale >plain");
    for (int again = 0; again < 2; again++) {
        assert_int_equal(shell(PROGRAM
                               "--filter climbs --json a.yaml --junit plain --html /dev/null "
                               "--trace /dev/null")
                             ->status,
                         0);
        assert_int_equal(
            shell("FIXED=1 " PROGRAM "--filter scans --corpus samples --json samples/out")->status,
            0);
    }
    assert_int_equal(shell(PROGRAM "merge a.yaml samples/out --json a.yaml")->status, 0);
    assert_string_equal(shell("grep -c '\"name\"' a.yaml")->out, "2\n");
}

TEST(only_a_run_that_passes_replaces_its_baseline) {
    shell(PROGRAM "bench --filter climbs --json b.json");
    for (int retry = 0; retry < 2; retry++) {
        const shell_result *run =
            shell("EDITED=1 " PROGRAM "bench --filter climbs --baseline b.json --json b.json");
        assert_contains(run->err, "b.json stays as it was");
        assert_int_equal(run->status, 1);
    }
    shell("EDITED=1 " PROGRAM
          "bench --filter climbs --baseline b.json --json b.json --threshold 60");
    assert_contains(file_text("b.json"), "\"found\": 150");
}
