/* The test program, as a shell sees it. SUBJECT is the path of subject.c's. */
#include "support/support.h"

#include <jansson.h>

static const shell_result *subject(const char *arguments) {
    return shell("'%s' %s", SUBJECT, arguments);
}

TEST(each_ending_has_its_exit_status_and_its_report) {
    static const struct {
        const char *arguments;
        int status;
        const char *out;
    } rows[] = {
        {"--filter good_forall", 0, "good_forall passed 30 tests"},
        {"run --filter 'good_*'", 0, "3 properties: 3 passed"},
        {"--filter good_forall --tests=7", 0, "passed 7 tests"},
        {"--filter good_search --steps 9 --strategy random", 0, "passed 9 steps of random"},
        {"--filter bad_search", 1, "xs = [0, 900000]"},
        {"--filter bad_exists", 1, "no case reached qn_found()"},
        {"--filter bad_assumption", 1, "GAVE UP"},
        {"--filter bad_memory", 1, "FLAKY"},
        {"--filter bad_search --filter good_forall", 1, "1 passed, 1 failed"},
        {"--filter wrong_without_target", 2, "the search has no target"},
        {"--filter wrong_finding", 2, "belongs in a QN_EXISTS"},
        {"", 2, "9 properties"},
        {"list --filter 'good_*'", 0, "good_forall\ngood_search\ngood_exists\n"},
        {"list --verbose", 0, "subject.c:4"},
        {"sample 'range(7, 7)' --count 2", 0, "7\n7\n"},
        {"sample good_search --shrinks", 0, "\n      x = 0\n"},
        {"sample --filter 'good_*'", 0, "good_exists\n    x = "},
        {"--help", 0, "--max-shrinks N"},
        {"--version", 0, "quench " QN_VERSION "\n"},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell("QUENCH_SEED=1 '%s' %s", SUBJECT, row->arguments);
        assert_contains(run->out, row->out);
        assert_string_equal(run->err, "");
        assert_int_equal(run->status, row->status);
    }
}

TEST(a_wrong_command_runs_nothing_and_says_why) {
    static const struct {
        const char *arguments;
        const char *err;
    } rows[] = {
        {"--filter absent", "--filter absent matches no property"},
        {"--filter good_forall --filter good_serch", "did you mean good_search?"},
        {"sample 'list(rang)'", "column 6: no generator is named rang"},
        {"--sed 1", "did you mean --seed?"},
        {"--seed", "needs a value"},
        {"--seed -1", "expected a whole number"},
        {"--steps 0", "expected a whole number"},
        {"--verbose=yes", "takes no value"},
        {"--strategy best", "annealing"},
        {"good_forall", "use --filter"},
        {"--config absent.yaml", "absent.yaml"},
        {"--config wrong.yaml", "wrong.yaml:2:8: "},
    };
    written_file("wrong.yaml", "tests: 1\nsteps: many\n");
    FOR_EACH (row, rows) {
        const shell_result *run = subject(row->arguments);
        assert_contains(run->err, row->err);
        assert_string_equal(run->out, "");
        assert_int_equal(run->status, 2);
    }
    const shell_result *run = shell("QUENCH_STEPS=many '%s'", SUBJECT);
    assert_contains(run->err, "QUENCH_STEPS");
    assert_int_equal(run->status, 2);
}

TEST(settings_win_in_their_order) {
    static const struct {
        const char *variables;
        const char *flags;
        const char *out;
    } rows[] = {
        {"QUENCH_STEPS=", "", "passed 200 steps"},
        {"QUENCH_CONFIG=top.yaml", "", "passed 11 steps"},
        {"QUENCH_CONFIG=top.yaml", "--config section.yaml", "passed 12 steps"},
        {"QUENCH_STEPS=13", "--config section.yaml", "passed 13 steps"},
        {"QUENCH_STEPS=13", "--steps 14 --config section.yaml", "passed 14 steps"},
        {"QUENCH_STEPS=13", "--steps auto", "passed 1000 steps"},
    };
    written_file("top.yaml", "steps: 11");
    written_file("section.yaml", "properties: {good_search: {steps: 12}}\nsteps: 11");
    FOR_EACH (row, rows) {
        assert_contains(
            shell("%s '%s' --filter good_search %s", row->variables, SUBJECT, row->flags)->out,
            row->out);
    }
}

TEST(a_pattern_that_matches_nothing_gets_a_warning) {
    written_file("stale.yaml", "properties:\n  renamed: {steps: 1}");
    const shell_result *run = subject("--filter good_forall --config stale.yaml");
    assert_contains(run->err, "stale.yaml:2:3: warning: renamed matches no property");
    assert_int_equal(run->status, 0);
}

TEST(the_same_seed_gives_the_same_output) {
    static const char *const arguments[] = {"--seed 0", "--seed 18446744073709551615 --json -"};
    FOR_EACH (given, arguments) {
        char *first = strdup(subject(*given)->out);
        assert_string_equal(subject(*given)->out, first);
        free(first);
    }
}

TEST(each_run_has_a_new_seed) {
    char *first = strdup(subject("--filter bad_search --no-store")->out);
    assert_string_not_equal(subject("--filter bad_search --no-store")->out, first);
    free(first);
}

/* The first property of the JSON, which lives until the next call. */
static json_t *first_property(const char *text) {
    static json_t *document;
    json_decref(document);
    document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(document);
    assert_int_equal(json_integer_value(json_object_get(document, "format")), 1);
    return json_array_get(json_object_get(document, "properties"), 0);
}

TEST(the_rerun_command_repeats_a_report_whichever_others_ran) {
    const shell_result *run = shell("QUENCH_STRATEGY=hill_climbing '%s' --seed 5 "
                                    "--filter bad_search --filter 'good_*'",
                                    SUBJECT);
    char *all = strdup(run->out);
    char *command = strstr(strstr(run->out, "bad_search FAILED"), "rerun: ") + strlen("rerun: ");
    run = shell("%.*s", (int)strcspn(command, "\n"), command);
    assert_int_equal(run->status, 1);
    char *summary = strstr(run->out, "1 property");
    assert_non_null(summary);
    *summary = '\0';
    assert_contains(run->out, "FAILED");
    assert_contains(all, run->out);
    free(all);
}

TEST(the_json_has_each_field) {
    static const struct {
        const char *property;
        const char *field;
        const char *value;
    } rows[] = {
        {"good_forall", "name", "\"good_forall\""},
        {"good_forall", "status", "\"passed\""},
        {"good_forall", "cases", "30"},
        {"good_forall", "seed", "0"},
        {"good_forall", "best", "null"},
        {"good_forall", "counterexample", "null"},
        {"good_search", "cases", "200"},
        {"good_search", "strategy", "\"annealing\""},
        {"good_search", "best", "9"},
        {"good_exists", "found", "{\"x\": 501}"},
        {"bad_search", "status", "\"failed\""},
        {"bad_search", "counterexample",
         "{\"xs\": [0, 900000], \"text\": \"\\\"\\\"\", \"wide\": \"18446744073709551615\", "
         "\"color\": \"red\", \"flag\": false}"},
        {"bad_search", "notes", "[\"2 items\"]"},
        {"bad_assumption", "status", "\"gave_up\""},
        {"bad_memory", "status", "\"flaky\""},
        {"wrong_finding", "status", "\"error\""},
    };
    FOR_EACH (row, rows) {
        const shell_result *run =
            shell("'%s' --seed 0 --json - --filter %s", SUBJECT, row->property);
        char *value =
            json_dumps(json_object_get(first_property(run->out), row->field), JSON_ENCODE_ANY);
        assert_non_null(value);
        assert_string_equal(value, row->value);
        free(value);
    }
}

TEST(json_goes_to_a_file_beside_the_reports) {
    written_file("results.json", "stale");
    assert_contains(subject("--filter good_forall --json results.json")->out, "passed 30 tests");
    assert_non_null(first_property(file_text("results.json")));

    const shell_result *run = subject("--filter good_forall --json results.json/inner");
    assert_contains(run->err, "cannot write results.json/inner");
    assert_int_equal(run->status, 2);
}
