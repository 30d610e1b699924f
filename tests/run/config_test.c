/* Config files: what they set, and how a wrong one is refused. */
#include "support/support.h"

#include <locale.h>

BODY(climbs) {
    QN_DRAW(double, x, qn_double(0, 0.75));
    qn_maximize(x);
}

static const qn_result *run_file(const char *path) {
    return RUN(climbs, NULL, .seed = 1, .steps = 50, .config = path);
}

static const qn_result *run_config(const char *text) {
    return run_file(written_file("c.yaml", text));
}

TEST(a_wrong_config_is_refused_with_its_place_and_what_was_expected) {
    static const struct {
        const char *text;
        const char *place;
        const char *message;
    } rows[] = {
        {"tests: 5\nstepz: 5", "c.yaml:2:1: ", "did you mean steps?"},
        {"steps: many", "c.yaml:1:8: ", "expected a whole number"},
        {"steps: 0", "c.yaml:1:8: ", "from 1"},
        {"steps: 1.5", "c.yaml:1:8: ", "expected a whole number"},
        {"annealing:\n  final_temperature: 0,95", "c.yaml:2:22: ", "expected a number"},
        {"steps: -5", "c.yaml:1:8: ", "from 1"},
        {"steps: 10x", "c.yaml:1:8: ", "expected a whole number"},
        {"seed: -1", "c.yaml:1:7: ", "from 0 to 18446744073709551615"},
        {"seed: 18446744073709551616", "c.yaml:1:7: ", "from 0 to 18446744073709551615"},
        {"stop_at: nan", "c.yaml:1:10: ", "expected a number"},
        {"steps: [1]", "c.yaml:1:8: ", "expected a single value"},
        {"strategy: best", "c.yaml:1:11: ", "annealing"},
        {"steps: 1\nsteps: 2", "c.yaml:2:1: ", "also on line 1"},
        {"annealing:\n  schedule: geometrik", "c.yaml:2:13: ", "did you mean geometric?"},
        {"annealing:\n  initial_temperature: -1", "c.yaml:2:24: ", "0 or more"},
        {"annealing: {initial_temperature: 1, final_temperature: 2}", "c.yaml:1:56: ", "at most"},
        {"annealing: hot", "c.yaml:1:12: ", "expected `key: value`"},
        {"properties:\n  other:\n    stepz: 1", "c.yaml:3:5: ", "unknown key \"stepz\""},
        {"- steps", "c.yaml:1:1: ", "expected `key: value`"},
        {"steps: 1\n  tests: 2", "c.yaml:2:8: ", "not allowed"},
        {"steps: &x [*x]", "c.yaml:1:12: ", "names no anchor"},
        {"steps: 1\n---\nsteps: 2", "c.yaml:3:1: ", "a second document"},
        {"format: 2", "c.yaml:1:9: ", "a newer Quench"},
        {"steps: \xff", "c.yaml: byte 8: ", "UTF-8"},
    };
    FOR_EACH (row, rows) {
        const qn_result *result = run_config(row->text);
        assert_status(result, QN_ERROR);
        assert_contains(qn_result_message(result), row->place);
        assert_contains(qn_result_message(result), row->message);
    }
}

TEST(a_config_that_is_too_deep_too_long_or_no_file_is_refused) {
    static char text[(1 << 20) + 2];
    memset(text, '[', 100000);
    assert_contains(qn_result_message(run_config(text)), "nests past the limit");
    memset(text, '#', sizeof text - 1);
    assert_contains(qn_result_message(run_config(text)), "past the limit of 1048576 bytes");
    assert_contains(qn_result_message(run_file(".")), "directory");
}

TEST(a_config_sets_the_steps) {
    static const struct {
        const char *text;
        uint64_t steps;
    } rows[] = {
        {"", 50},
        {"# only a comment\n", 50},
        {"steps:", 50},
        {"steps: 7", 7},
        {"steps: auto", 1000},
        {"steps: 10_000", 10000},
        {"---\n{steps: '1e2', strategy: Hill-Climbing} # flow\n...\n", 100},
        {"Steps: \"7\"\nstrategy: Annealing\nannealing:\nproperties:\n", 7},
        {"\xef\xbb\xbfsteps: 7\r\nrestarts: 1\r\n", 14},
        {"properties: {\"sub*\": {steps: 8}}\nsteps: 7", 8},
        {"properties: {\"*\": {steps: 8}, subject: {steps: 9}, other: {steps: 10}}", 9},
        {"properties: {other: &few {steps: 8}, subject: {<<: *few, restarts: 1}}", 16},
    };
    FOR_EACH (row, rows) {
        const qn_result *result = run_config(row->text);
        assert_status(result, QN_PASSED);
        assert_int_equal(qn_result_cases(result), row->steps);
    }
    static const char utf16[] = "\xff\xfes\0t\0e\0p\0s\0:\0 \0"
                                "7";
    assert_int_equal(qn_result_cases(run_file(written_bytes("c.yaml", utf16, sizeof utf16))), 7);
}

TEST(the_hosts_locale_changes_neither_reading_nor_printing) {
    assert_int_equal(shell("localedef -i de_DE -f ISO-8859-1 ./comma")->status, 0);
    char *here = realpath(".", NULL);
    assert_int_equal(setenv("LOCPATH", here, 1), 0);
    free(here);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    const qn_result *result = run_config("steps: 1000\nstop_at: 0.75");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_values(result, QN_PASSED, "x = 0.75");
    assert_contains(qn_result_report(result), "stop_at was reached");
}

BODY(maximizes_a_number) {
    QN_DRAW(int, x, qn_int(0, 9));
    qn_maximize(x);
}

TEST(a_removed_move_is_dropped_and_an_unknown_one_is_not) {
    const qn_result *result = RUN(maximizes_a_number, NULL, .seed = 1,
                                  .config = written_file("old.yaml", "moves: {widen: 2, step: 2}"));
    assert_status(result, QN_PASSED);
    assert_status(
        RUN(maximizes_a_number, NULL, .config = written_file("new.yaml", "moves: {wider: 2}")),
        QN_ERROR);
}
