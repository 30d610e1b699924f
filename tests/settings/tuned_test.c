/* The file that `tune` writes, and the failures that it and `bench` meet. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' --seed 1 "
#define TUNE PROGRAM "tune --budget 100 "
#define TUNED "quench-tuned.yaml"

static int entries_of(const char *name) {
    return (int)strtol(shell("grep -c \"'%s':\" " TUNED, name)->out, NULL, 10);
}

TEST(tune_writes_only_what_it_tuned_and_that_wins_as_a_layer) {
    written_file("base.yaml", "restarts: 3\nmoves: {swap: 0}\nproperties: {queens: {annealing: "
                              "{schedule: constant, initial_temperature: 1000}}}");
    written_file("grid.yaml", "strategy: random");
    /* The second time, the file is among the layers too. */
    static const char *const layers[] = {"", "--config " TUNED};
    FOR_EACH (more, layers) {
        assert_int_equal(
            shell(TUNE "--filter queens --steps 90 --grid grid.yaml --config base.yaml %s", *more)
                ->status,
            0);
        assert_lacks(file_text(TUNED), "steps");
        assert_lacks(file_text(TUNED), "restarts");
        const char *out = shell(PROGRAM "config --filter queens --config base.yaml --config " TUNED
                                        " | tr -s ' '")
                              ->out;
        assert_contains(out, "restarts: 3 # base.yaml");
        assert_contains(out, "initial_temperature: auto # " TUNED);
        assert_contains(out, "swap: auto # " TUNED);
    }
}

TEST(each_propertys_result_is_kept_until_it_is_tuned_again) {
    assert_int_equal(shell(TUNE "--filter queens && " TUNE "--filter hill_v1 && cp " TUNED
                                " both.yaml && " TUNE "--filter queens && cmp both.yaml " TUNED)
                         ->status,
                     0);
    assert_int_equal(entries_of("queens"), 1);
    assert_int_equal(entries_of("hill_v1"), 1);
}

TEST(what_the_user_adds_to_the_file_stays) {
    static const char *const edits[] = {
        "s/$/\\r/",
        "1s/^/\\xef\\xbb\\xbf/",
        "/^format/a tests: 7 # mine",
        "$a tests: 7",
        "/'queens'/a\\    steps: 50",
        "/'queens'/i\\  # mine",
        "$a\\  other: {steps: 5}",
    };
    shell(TUNE "--filter queens --write first.yaml");
    FOR_EACH (edit, edits) {
        assert_int_equal(shell("sed -f %s first.yaml | tee edited.yaml >" TUNED " && " TUNE
                               "--filter queens --filter hill_v1 && " PROGRAM
                               "list --config " TUNED,
                               written_file("edit.sed", *edit))
                             ->status,
                         0);
        assert_string_equal(
            shell("grep -vxFf <(tr -d '\\r' <" TUNED ") <(tr -d '\\r' <edited.yaml)")->out, "");
        assert_int_equal(entries_of("queens") + entries_of("hill_v1"), 2);
    }
}

TEST(tune_refuses_before_the_race_to_write_over_the_users_words) {
    static const char *const edits[] = {
        "s/strategy: .*/strategy: random/",
        "s/strategy: .*/& # mine/",
        "s/checksum.*/& mine/",
        "/checksum/d",
        "$a\\    moves: {sort: 2}",
        "1d",
    };
    shell(TUNE "--filter queens --write first.yaml");
    FOR_EACH (edit, edits) {
        const shell_result *run = shell("sed -f %s first.yaml | tee edited.yaml >" TUNED "; " TUNE
                                        "--filter hill_v1 --filter queens --config " TUNED,
                                        written_file("edit.sed", *edit));
        assert_contains(run->err, TUNED);
        assert_string_equal(run->out, "");
        assert_int_equal(run->status, 2);
        assert_int_equal(shell("cmp edited.yaml " TUNED)->status, 0);
    }
}

TEST(what_an_earlier_release_tuned_is_tuned_again) {
    written_file("only.yaml", "# Written by `tune`.\nformat: 1\n# on 20 fresh seeds the best "
                              "challenger won 20 and lost 0 against the default: it beats the "
                              "default\nstrategy: random\nmax_size: 7\n");
    static const char *const files[] = {SOURCE "/tests/release/0.1.0/configs/tuned.yaml",
                                        SOURCE "/tests/release/0.2.0/configs/tuned.yaml",
                                        "only.yaml"};
    FOR_EACH (file, files) {
        assert_int_equal(
            shell("cat '%s' >" TUNED " && " TUNE "--filter queens --config " TUNED, *file)->status,
            0);
        assert_string_equal(shell("grep -c -e 'strategy:' -e 'beats the' " TUNED)->out, "2\n");
        assert_contains(file_text(TUNED), "checksum");
    }
    assert_contains(file_text(TUNED), "max_size: 7\n");
    assert_int_equal(
        shell("sed s/annealing/random/ '%s' >" TUNED "; " TUNE "--filter queens", files[1])->status,
        2);
}

TEST(a_failure_that_tune_or_bench_meets_is_a_finding_in_every_report) {
    static const char *const subcommands[] = {"tune --budget 100", "bench"};
    static const char *const ways[] = {"assert", "crash", "hang --max-shrinks none"};
    FOR_EACH (subcommand, subcommands) {
        FOR_EACH (way, ways) {
            const int len = (int)strcspn(*way, " ");
            const shell_result *run =
                shell("rm -rf store; FROM=900 BREAK=%.*s " PROGRAM "%s --filter breaks --out store "
                      "--json r.json --junit r.xml --html r.html %s",
                      len, *way, *subcommand, *way + len);
            assert_int_equal(run->status, 1);
            assert_contains(run->out, (*way)[len] == '\0' ? "x = 900\n" : "x = ");
            assert_contains(file_text("r.json"), "\"status\": \"failed\"");
            assert_contains(file_text("r.xml"), "failures=\"1\"");
            assert_contains(file_text("r.html"), "failure-");
            assert_int_equal(shell("ls store/breaks/failure-*.yaml && ! ls " TUNED)->status, 0);
        }
    }
}

TEST(a_failure_of_only_some_configurations_is_found_again_by_its_rerun) {
    written_file("grid.yaml", "strategy: [hill_climbing, random]");
    const shell_result *run = shell(TUNE "--no-store --filter breaks_by_chance --filter hill_v1 "
                                         "--grid grid.yaml >first.txt");
    assert_int_equal(run->status, 1);
    assert_contains(file_text("first.txt"), "tune met this with random\n");
    assert_int_equal(entries_of("hill_v1"), 1);
    assert_int_equal(entries_of("breaks_by_chance"), 0);
    run = shell("eval \"$(sed -nE 's/^ *(rerun|replay): //p' first.txt | tail -1) --jobs 3\"");
    assert_int_equal(run->status, 1);
    assert_contains(run->out, "tune met this with random\n");
    assert_contains(run->out, "order = ");
}

TEST(a_saved_failure_that_no_search_meets_still_fails_tune) {
    assert_int_equal(shell(PROGRAM "--filter breaks_by_chance --strategy random")->status, 1);
    written_file("grid.yaml", "strategy: hill_climbing");
    assert_int_equal(shell(TUNE "--filter breaks_by_chance --steps 1 --grid grid.yaml")->status, 1);
}

TEST(to_find_what_a_qn_exists_looks_for_is_success) {
    const shell_result *run = shell(TUNE "--filter finds");
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "it found a case");
    assert_int_equal(entries_of("finds"), 1);
}
