/* `config`, the profiles, traces, advice and `tune`. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' --no-store "

static const char hot[] = "annealing: {schedule: constant, initial_temperature: 1000}\n";

TEST(config_says_where_each_setting_came_from_and_loads_again) {
    written_file("c.yaml", "restarts: 2\nstrategy: Hill-Climbing\nproperties: {'q*': "
                           "{hill_climbing: {restart_after: 1e2}}}\n");
    const char *out = shell("QUENCH_TESTS=7 " PROGRAM
                            "config --filter queens --config c.yaml --seed 5 | tr -s ' '")
                          ->out;
    static const char *const lines[] = {"tests: 7 # QUENCH_TESTS\n",
                                        "steps: 500 # the property's options\n",
                                        "seed: 5 # --seed\n",
                                        "strategy: hill_climbing # c.yaml:2:11\n",
                                        " restart_after: 100 # c.yaml:3:52\n",
                                        "max_size: 100 # the default\n"};
    FOR_EACH (line, lines) {
        assert_contains(out, *line);
    }
    assert_int_equal(shell(PROGRAM
                           "config --config c.yaml >all.yaml && diff <(sed 's/ *#.*//' all.yaml) "
                           "<(" PROGRAM "config --config all.yaml | sed 's/ *#.*//')")
                         ->status,
                     0);
}

TEST(the_profiles_load_and_differ_and_the_schema_is_current) {
    assert_string_equal(shell("for config in '" SOURCE "'/configs/*.yaml; do " PROGRAM
                              "--filter queens --seed 1 --config \"$config\" "
                              "--steps 2000 --restarts 0 >/dev/null || echo failed; " PROGRAM
                              "config --config \"$config\" | "
                              "sed 's/ *#.*//' | cksum; done | sort -u | wc -l")
                            ->out,
                        "5\n");
    assert_string_equal(
        shell(PROGRAM "config --schema | diff - '" SOURCE "/configs/schema.json'")->out, "");
}

TEST(a_trace_has_a_row_for_each_step_and_keeps_text_as_text) {
    shell(PROGRAM "--filter queens --seed 1 --restarts 1 --jobs 2 --trace new/t.csv --config %s",
          written_file("hot.yaml", hot));
    assert_string_equal(shell("wc -l <new/t.csv")->out, "1001\n");
    assert_contains(file_text("new/t.csv"), "step,utility,current,best,temperature,accepted,move,");
    assert_contains(file_text("new/t.csv"), ",1000,1,fresh,queens,2,\"'=a \"\"b\"\", c\"\n");
    /* The best is the least so far, and an accepted case becomes the current one. */
    assert_string_equal(shell("awk -F, 'NR > 1 && $9 == 1 { if (!n++ || $2 < least) least = $2;"
                              " if ($1 != n || $4 != least || ($6 && $2 != $3)) print }' new/t.csv")
                            ->out,
                        "");
    assert_contains(shell(PROGRAM "--trace new/t.csv/inner")->err, "--trace: cannot write");
}

TEST(verbose_gives_advice_that_fits) {
    static const char *const rows[][2] = {
        {"flat", "the utility is flat"},
        {"one_hill", "no better than random cases. Unless that is the optimum"},
        {"endless_slope", "still climbing"},
        {"queens --config hot.yaml", "never cooled"}};
    written_file("hot.yaml", hot);
    FOR_EACH (row, rows) {
        const char *out = shell(PROGRAM "--seed 1 --verbose --filter %s", (*row)[0])->out;
        assert_contains(out, "; by tenths of the search:");
        assert_contains(out, (*row)[1]);
    }
}

TEST(tune_leaves_a_bad_config_and_gives_the_same_with_any_jobs) {
    written_file("hot.yaml", hot);
    const shell_result *run = shell(
        PROGRAM "tune --seed 1 --filter queens --config hot.yaml --budget 200 | tee alone.txt");
    assert_contains(run->out, "  annealing, schedule: constant, initial_temperature: 1000\n");
    assert_lacks(file_text("quench-tuned.yaml"), "initial_temperature: 1000");
    assert_int_equal(shell(PROGRAM "--filter queens --config quench-tuned.yaml")->status, 0);
    assert_string_equal(shell(PROGRAM "tune --seed 1 --filter queens --config hot.yaml --budget "
                                      "200 --jobs 3 | diff - alone.txt")
                            ->out,
                        "");
}

TEST(a_grid_that_beats_the_default_is_written_and_one_that_does_not_is_not) {
    written_file("good.yaml", "strategy: [random, hill_climbing]\nmoves: {swap: [1, 1000]}\n");
    assert_contains(
        shell(PROGRAM
              "tune --seed 1 --steps 100 --filter queens --grid good.yaml --write good-out.yaml")
            ->out,
        "it beats the default");
    static const char entry[] =
        "  'queens':\n    strategy: hill_climbing\n    moves:\n      swap: ";
    const char *written = file_text("good-out.yaml");
    assert_contains(written, entry);
    /* The winner was at the grid's edge, so the race went on past it. */
    assert_true(strtod(strstr(written, entry) + strlen(entry), NULL) > 1000);
    written_file("bad.yaml", "strategy: random\n");
    assert_contains(shell(PROGRAM "tune --seed 1 --filter queens --grid bad.yaml --write -")->out,
                    "so the default is kept");
}

TEST(a_wrong_grid_or_budget_says_why) {
    static const char *const rows[][2] = {
        {"steps: [1, 2]", "grid.yaml:1:9: a grid has only"},
        {"annealing: {schedule: [linear, liner]}",
         "grid.yaml:1:32: schedule cannot be \"liner\"; did you mean linear?"},
        {"moves: {sort: &w [1,2,3,4,5,6,7,8], swap: *w, ramp: *w}", "512 combinations"},
        {"moves: {sort: &w [1,2,3,4,5,6,7,8,9,10,11,12,13], swap: *w}",
         "need a --budget of at least 700"},
        {"hill_climbing: {restart_after: [5, 50]}",
         "grid.yaml:1:33: `restart_after: 5` takes effect in none"},
        {"annealing: {schedule: geometric, final_temperature: [1, 0]}", "cannot be 0"},
        {"annealing: {schedule: []}", "grid.yaml:1:23: expected a single value"},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell(PROGRAM "tune --filter queens --budget 600 --grid %s 2>&1",
                                        written_file("grid.yaml", (*row)[0]));
        assert_contains(run->out, (*row)[1]);
        assert_int_equal(run->status, 2);
    }
}

TEST(a_grid_may_have_a_key_that_only_some_of_its_schedules_take) {
    written_file("grid.yaml", "annealing: {schedule: [constant, geometric, linear], "
                              "final_temperature: [0, 0.1]}");
    const shell_result *run =
        shell(PROGRAM "tune --seed 1 --steps 20 --budget 60 --filter queens --grid grid.yaml");
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "queens: 5 configurations");
    assert_contains(run->out, "annealing, schedule: constant\n");
}
