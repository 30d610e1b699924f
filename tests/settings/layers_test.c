/* Configs as layers, and settings that either take effect or are errors. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' --no-store --seed 1 "

TEST(no_layer_is_dropped_and_a_later_one_wins) {
    written_file("own.yaml", "max_size: 11\nrestarts: 1\nsteps: 1\ntests: 1\ncorpus: [a, b]\n");
    written_file("env.yaml", "restarts: 2\nsteps: 2\ntests: 2\n");
    written_file("a.yaml", "steps: 3\nproperties: {needs_size: {tests: 3}}\n");
    written_file("b.yaml", "tests: 4\ncorpus: []\nstop_at: none\n");
    const char *out =
        shell("QUENCH_CONFIG=env.yaml " PROGRAM
              "config --filter needs_size --config a.yaml --config b.yaml | tr -s ' '")
            ->out;
    static const char *const lines[] = {
        "max_size: 11 # own.yaml:1:11\n", "restarts: 2 # env.yaml:1:11\n",
        "steps: 3 # a.yaml:1:8\n",        "tests: 4 # b.yaml:1:8\n",
        "corpus: none # b.yaml:2:9\n",    "stop_at: none # b.yaml:3:10\n"};
    FOR_EACH (line, lines) {
        assert_contains(out, *line);
    }
}

TEST(a_failure_that_needs_its_own_config_stays_and_its_rerun_has_every_layer) {
    written_file("own.yaml", "max_size: 50\n");
    written_file("env.yaml", "tests: 70\n");
    written_file("a b.yaml", "steps: 5\n");
    written_file("c.yaml", "steps: 6\n");
    const shell_result *run = shell("QUENCH_CONFIG=env.yaml " PROGRAM
                                    "--filter needs_size --config 'a b.yaml' --config c.yaml");
    assert_int_equal(run->status, 1);
    assert_contains(run->out, "--config env.yaml --config 'a b.yaml' --config c.yaml");
}

TEST(a_setting_that_cannot_take_effect_is_an_error_with_its_place) {
    static const char *const rows[][2] = {
        {"annealing: {schedule: geometric, final_temperature: 0}",
         "c.yaml:1:53: final_temperature cannot be 0"},
        {"annealing: {schedule: constant, final_temperature: 1}",
         "c.yaml:1:52: final_temperature has no effect"},
        {"annealing: {reheat_after: 50, restart_after: 50}",
         "c.yaml:1:27: reheat_after has no effect"},
        {"properties: {queens: {hill_climbing: {restart_after: 5}}}",
         "c.yaml:1:54: restart_after has no effect"},
        {"properties: {qeuens: {steps: 5}}", "c.yaml:1:14: qeuens matches no property; did you"},
        {"properties: {queen: {steps: 5}}", "did you mean queens?"},
        {"properties: {Hill-V1: {steps: 5}}", "did you mean hill_v1?"},
        {"Format: 2", "a newer Quench"},
    };
    FOR_EACH (row, rows) {
        const shell_result *run =
            shell(PROGRAM "--filter queens --config %s 2>&1", written_file("c.yaml", (*row)[0]));
        assert_contains(run->out, (*row)[1]);
        assert_int_equal(run->status, 2);
    }
}

TEST(a_config_that_programs_or_strategies_share_works) {
    static const char *const configs[] = {
        "strict: true\nproperties: {another_programs: {steps: 5}, 'parser_*': {steps: 5}}",
        "properties: {hill_v2: {steps: 5}}",
        "properties: {queen: {steps: 5}, queens: }",
        "hill_climbing: {restart_after: 5}\nproperties: {'*': {hill_climbing: {restart_after: 6}}}",
        "annealing: {schedule: linear, final_temperature: 0}",
    };
    FOR_EACH (config, configs) {
        assert_int_equal(
            shell(PROGRAM "--filter queens --config %s", written_file("c.yaml", *config))->status,
            0);
    }
}

TEST(a_stronger_source_may_leave_a_weaker_ones_key_with_no_use) {
    written_file("a.yaml", "properties: {queens: {annealing: {final_temperature: 1}}}");
    written_file("b.yaml", "annealing: {schedule: constant}");
    assert_int_equal(shell(PROGRAM "--filter queens --config a.yaml --strategy random")->status, 0);
    assert_int_equal(shell(PROGRAM "config --filter queens --config a.yaml --config b.yaml >c.yaml "
                                   "&& " PROGRAM "--filter queens --config c.yaml")
                         ->status,
                     0);
    assert_int_equal(shell(PROGRAM "--filter queens --config b.yaml --config a.yaml")->status, 2);
}

BODY(passes) {
    QN_DRAW(int, x, qn_int(0, 9));
}

TEST(a_misspelt_name_is_an_error_in_a_propertys_own_config_and_for_qn_run) {
    written_file("own.yaml", "properties: {need_size: {max_size: 50}, subjct: {tests: 5}}");
    const shell_result *run = shell(PROGRAM "--filter needs_size");
    assert_contains(run->err, "own.yaml:1:14: need_size matches no property");
    assert_int_equal(run->status, 2);
    const qn_result *result = RUN(passes, NULL, .config = "own.yaml");
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_message(result), "did you mean subject?");
}

TEST(a_variable_that_looks_like_a_setting_is_one_or_is_an_error) {
    static const char *const rows[][2] = {
        {"QUENCH_STEP=5", "did you mean QUENCH_STEPS?"},
        {"QUENCH_steps=5", "did you mean QUENCH_STEPS?"},
        {"QUENCH_MAXSIZE=5", "did you mean QUENCH_MAX_SIZE?"},
        {"QUENCH_TIMEOUT=5", "did you mean QUENCH_CASE_TIMEOUT_MS?"},
        {"QUENCH_CONFG=c.yaml", "did you mean QUENCH_CONFIG?"},
        {"QUENCH_SCHEDULE=linear", "the keys of annealing are set in a config"},
        {"QUENCH_HILL_CLIMBING_RESTART_AFTER=5", "the keys of hill_climbing"},
        {"QUENCH_JOBS=2", "give the flag --jobs"},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell("%s " PROGRAM "--filter queens", (*row)[0]);
        assert_contains(run->err, (*row)[1]);
        assert_int_equal(run->status, 2);
    }
    const shell_result *run =
        shell("QUENCH_ROOT=/a QUENCH_DIR=/a QUENCH_URL=a QUENCH_VERSION=1 QUENCH_WITH_PICOSAT=ON "
              "QUENCH_CORPUS_DIR=a QUENCH_DEPS=a QUENCH_STEP= QUENCH_JOBS=1 " PROGRAM
              "--filter queens --jobs 1");
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
}
