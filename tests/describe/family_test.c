/* Running a QN_FORALL_DESCRIBED. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

/* The reports, with the tables' padding squeezed out. */
static const char *reports(const char *arguments, int status) {
    const shell_result *ran =
        shell("set -o pipefail; QUENCH_SEED=1 " PROGRAM "%s | tr -s ' '", arguments);
    assert_int_equal(ran->status, status);
    return ran->out;
}

TEST(list_shows_the_descriptions_in_order) {
    assert_string_equal(reports("list --filter never", 0),
                        "never/self_test\nnever/odd=false,large=false\nnever/odd=false,large=true\n"
                        "never/odd=true,large=false\nnever/odd=true,large=true\n");
}

TEST(shrinking_keeps_the_description) {
    const char *out = reports("--filter never", 1);
    assert_contains(out, "odd=false,large=false FAILED: x = 0\n");
    assert_contains(out, "odd=false,large=true FAILED: x = 100\n");
    assert_contains(out, "odd=true,large=false FAILED: x = 1\n");
    assert_contains(out, "odd=true,large=true FAILED: x = 101\n");
}

TEST(the_printed_commands_select_one_description) {
    const char *out = reports("--filter never/odd=true,large=true | tee report", 1);
    assert_contains(out, "1 property: 1 failed");
    for (int line = 1; line <= 2; line++) {
        const shell_result *ran =
            shell("eval \"$(sed -En 's/^ *(replay|rerun): //p' report | sed -n %dp)\"", line);
        assert_int_equal(ran->status, 1);
        assert_contains(ran->out, "x = 101\n");
        assert_lacks(ran->out, "odd=false");
    }
}

TEST(an_expected_failure_passes_and_a_pass_there_fails) {
    const char *out = reports("--filter expecting", 1);
    assert_contains(out, "odd=false,large=true failed as expected: x = 100\n");
    assert_contains(out, "odd=true,large=false passed");
    assert_contains(out, "odd=true,large=true FAILED");
    assert_contains(out, "it was expected to fail");
    assert_lacks(out, "odd=false,large=false");
}

TEST(each_description_has_its_own_worst_case) {
    const char *out = reports("--filter greatest", 0);
    static const char *const bests[] = {"utility 98: x = 98\n", "utility 1000: x = 1000\n",
                                        "utility 99: x = 99\n", "utility 999: x = 999\n"};
    FOR_EACH (best, bests) {
        assert_contains(out, *best);
    }
}

TEST(what_cannot_be_reached_does_not_pass) {
    const char *out = reports("--filter out_of_reach", 1);
    assert_contains(out, "odd=true,large=true UNREACHED");
    assert_contains(out, "3 passed, 2 gave up");
}

TEST(the_self_test_finds_a_wrong_rule_and_a_wrong_generator) {
    assert_contains(reports("--filter ruled/self_test", 1),
                    "odd=false,large=true, which the rule \"large implies odd\" forbids");
    assert_contains(reports("--filter made/self_test", 1), "is described as odd=true,large=false");
}

TEST(no_descriptions_or_too_many_are_errors) {
    assert_contains(reports("--filter impossible", 2), "\"large implies odd\"");
    assert_contains(reports("--filter greatest --max-descriptions 3", 2),
                    "more than 3 descriptions. `--descriptions pairwise` tests 4");
    reports("--filter greatest --max-descriptions 3 --descriptions pairwise", 0);
}

TEST(the_search_reaches_what_random_values_miss) {
    reports("--filter rare_at_random", 0);
    FOR_SEEDS (seed) {
        const shell_result *ran = shell(PROGRAM "--filter rare --seed %d", (int)seed);
        assert_int_equal(ran->status, 0);
        assert_contains(ran->out, "is_long=true,rises=true  passed");
    }
}

TEST(a_plain_property_refuses_the_options_of_a_described_one) {
    assert_contains(reports("--filter plain", 2), "are for a QN_FORALL_DESCRIBED");
}

TEST(a_config_has_settings_for_a_property_and_for_one_of_its_descriptions) {
    written_file("c.yaml", "properties: {never: {tests: 5, max_size: 6}, "
                           "'never/odd=true,large=true': {tests: 7}}");
    const char *out = reports("config --config c.yaml --filter never/odd=true,large=true", 0);
    assert_contains(out, "tests: 7 ");
    assert_contains(out, "max_size: 6 ");
    assert_contains(reports("config --config c.yaml --filter never/odd=true,large=false", 0),
                    "tests: 5 ");
}
