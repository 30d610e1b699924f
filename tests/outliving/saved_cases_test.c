/* Whatever is saved replays, and keeps its meaning as its property grows. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

static const char *const named[] = {"machine", "enums", "variants"};

static void find_failure(const char *property) {
    assert_int_equal(shell("rm -rf .quench; " PROGRAM "--filter %s --seed 1", property)->status, 1);
}

static const shell_result *replay(const char *variables) {
    return shell("%s " PROGRAM "replay .quench/*/failure-*.yaml", variables);
}

TEST(choices_are_saved_by_name) {
    static const char *const words[] = {"{command push: {count: 1}}", "[enum RED, enum GREEN]",
                                        "{variant RING: {size: 5}}"};
    for (size_t i = 0; i < COUNT(named); i++) {
        find_failure(named[i]);
        const char *file = shell("cat .quench/*/failure-*.yaml")->out;
        assert_contains(file, "format: 3\n");
        assert_contains(file, words[i]);
    }
}

TEST(a_failure_outlives_new_and_reordered_names) {
    FOR_EACH (property, named) {
        find_failure(*property);
        assert_int_equal(replay("GROWN=1")->status, 1);
        assert_contains(shell("GROWN=1 " PROGRAM "--filter %s", *property)->out, "on a saved case");
        const shell_result *fixed = shell("GROWN=1 FIXED=1 " PROGRAM "--filter %s", *property);
        assert_contains(fixed->out, "ran first, and did not fail");
        assert_int_equal(fixed->status, 0);
    }
}

TEST(a_name_that_is_gone_does_not_fit) {
    FOR_EACH (property, named) {
        find_failure(*property);
        assert_contains(shell("REMOVED=1 FIXED=1 " PROGRAM "--filter %s", *property)->out,
                        "the draws have changed");
    }
}

TEST(an_old_file_has_its_commands_in_its_values) {
    for (int format = 1; format <= 2; format++) {
        shell("rm -rf .quench; mkdir -p .quench/machine; cat > .quench/machine/failure-0.yaml <<E\n"
              "format: %d\nproperty: machine\nkind: failure\nvalues: |\n  calls = [\n"
              "    1. push(count = 1)\n    2. pop, {or} #100%%()\n    3. pop, {or} #100%%()\n  ]\n"
              "choices:\n  calls: [{branch 0: {count: 1}}, {branch 1: {}}, {branch 1: {}}]\n"
              "size: 9\nE",
              format);
        assert_int_equal(replay("")->status, 1);
        assert_int_equal(replay("GROWN=1")->status, 1);
        assert_contains(shell("GROWN=1 FIXED=1 " PROGRAM "--filter machine")->out,
                        "ran first, and did not fail");
    }
}

TEST(a_family_outlives_new_commands) {
    assert_int_equal(shell(PROGRAM "--filter slow_machine --seed 1")->status, 1);
    const shell_result *run = shell("GROWN=1 " PROGRAM "replay .quench/*/family-*.yaml");
    assert_contains(run->out, "n^2");
    assert_contains(run->out, "push(count = ");
    assert_lacks(run->out, "peek(");
    assert_int_equal(run->status, 1);
    run = shell("REMOVED=1 " PROGRAM "replay .quench/*/family-*.yaml");
    assert_contains(run->out, "that is gone");
    assert_int_not_equal(run->status, 0);
}

TEST(a_text_that_is_hard_to_parse_replays) {
    static const char *const properties[] = {"long_replacement", "ambiguous_text"};
    FOR_EACH (property, properties) {
        find_failure(*property);
        assert_contains(replay("")->out, "strlen(text) <");
        const shell_result *again = shell(PROGRAM "--filter %s", *property);
        assert_contains(again->out, "FAILED on a saved case");
        assert_contains(shell("FIXED=1 " PROGRAM "--filter %s --tests 1", *property)->out,
                        "ran first, and did not fail");
    }
}
