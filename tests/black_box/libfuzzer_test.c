/* One table of scenarios, which a harness must play out in the same way with Quench and with
 * libFuzzer; and then what only Quench does. The harness is conventions.c. */
#include "support/support.h"

typedef enum build {
    PLAIN,
    WITH_ASAN,
    WITH_MAIN, /* and a custom mutator and crossover */
    BUILDS
} build;

enum {
    PASSES = 0,
    /* For these two, libFuzzer may give any status but 0. */
    FAILS = 1,
    REFUSED = 2
};

typedef struct scenario {
    const char *script; /* it runs in a folder that has `new`, which is empty, and `old` */
    int status;
    /* Those that it leaves. A name that ends in its own content's SHA-1 has # in place of that. */
    const char *files;
    build build;
} scenario;

static const scenario scenarios[] = {
    {"$H -runs=300 new old", PASSES, NULL, PLAIN},
    {"put old/x do:crash; $H old", FAILS, "crash-#", PLAIN},
    {"put old/x do:crash; $H -runs=0 -artifact_prefix=new/a- old", FAILS, "new/a-crash-#", PLAIN},
    {"put old/x do:crash; $H -exact_artifact_path=it -error_exitcode=42 old", 42, "it", PLAIN},
    {"put old/x do:sleep; $H -timeout=1 -timeout_exitcode=43 old", 43, "timeout-#", PLAIN},
    {"put old/x do:write; $H -runs=0 old", FAILS, "crash-#", PLAIN},
    {"put x do:crash; $H -runs=0 -seed_inputs=old/a,x", FAILS, "crash-#", PLAIN},
    {"$H -runs=0 missing/", REFUSED, "", PLAIN},
    {"$H -runs=0 -create_missing_dirs=1 missing && test -d missing", PASSES, "", PLAIN},
    {"$H -runs=9 -print_final_stats=1 2>&1 | grep '^stat::number_of_executed_units: [1-9]'", PASSES,
     "", PLAIN},
    {"put old/x do:crash; $H old 2>&1 | grep 'Test unit written to ./crash-'", PASSES, "crash-#",
     PLAIN},

    /* Every sample runs. */
    {"put old/.x do:crash; $H -runs=0 old", FAILS, "crash-#", PLAIN},
    {"SETUP=empty $H -runs=0 old", FAILS, "crash-#", PLAIN},
    {"put new/x ''; $H -runs=0 new", PASSES, "", PLAIN},

    /* Files are replayed. */
    {"$H old/a old/b", PASSES, "", PLAIN},
    {"put x do:crash; $H old/a x", FAILS, "", PLAIN},
    {"put sample do:crash; $H sample", FAILS, "", PLAIN},
    {"mkdir list; put list/x do:crash; $H -runs=0 list", FAILS, "crash-#", PLAIN},
    {"put x do:crash; $H -error_exitcode=42 x", 42, "", PLAIN},
    {"put x do:sleep; $H -timeout=1 -timeout_exitcode=43 x", 43, "", PLAIN},
    {"put x do:swell; SETUP=linger $H -rss_limit_mb=100 x", FAILS, "", PLAIN},
    {"put x do:again; $H -runs=100 x", FAILS, "", PLAIN},
    {"put x do:again; $H -runs=40 x", PASSES, "", PLAIN},
    {"put x do:write; $H x", FAILS, "", PLAIN},
    {"put x do:deny!; $H -timeout=-1 x", PASSES, "", PLAIN},
    {"put x.yaml 'kind: a\\nproperty: b\\n'; $H x.yaml", PASSES, "", PLAIN},
    {"head -c 2000000 /dev/zero >old/x; $H old/x", PASSES, "", PLAIN},
    {"head -c 6000000 /dev/zero >old/x; SETUP=big $H old/x", FAILS, "", PLAIN},

    /* Sanitizers. */
    {"put old/x do:3_GB!; $H -runs=0 old", FAILS, "oom-#", WITH_ASAN},
    {"put x do:20_MB; $H -malloc_limit_mb=10 x", FAILS, "", WITH_ASAN},
    {"put x do:20_MB; $H -malloc_limit_mb=30 x", PASSES, "", WITH_ASAN},
    {"put old/x do:leak!; $H -runs=0 old", FAILS, "leak-#", WITH_ASAN},
    {"put old/x do:leak!; ASAN_OPTIONS=leak_check_at_exit=0 $H -runs=0 -detect_leaks=0 old", PASSES,
     "", WITH_ASAN},
    {"put x do:crash; $H x", FAILS, "", WITH_ASAN},

    /* What LLVMFuzzerInitialize sets up, and the harness's own arguments. */
    {"SETUP=handler $H -runs=300", PASSES, "", PLAIN},
    {"SETUP=handler $H old/a", PASSES, "", PLAIN},
    {"SETUP=thread $H -runs=300 -timeout=5", PASSES, "", PLAIN},
    {"$H -runs=300 -timeout=5 with-thread", PASSES, "", PLAIN},
    {"SETUP=thread $H -timeout=5 old/a", PASSES, "", PLAIN},
    {"put old/x do:crash; SETUP=thread $H -timeout=5 old", FAILS, "crash-#", PLAIN},
    {"SETUP=spawns $H -runs=30", PASSES, "", PLAIN},
    {"$H --setup=none -runs=9", PASSES, "", PLAIN},
    {"$H --setup=empty -runs=9", FAILS, "crash-#", PLAIN},
    {"$H -runs=9 -ignore_remaining_args=1 -merge=1 what", PASSES, "", PLAIN},
    {"SETUP=ascii $H -runs=3000 -only_ascii=1", PASSES, "", PLAIN},
    {"SETUP=ascii $H -runs=3000", FAILS, "crash-#", PLAIN},
    {"put old/x '\\377'; SETUP=ascii $H -runs=0 -only_ascii=1 old", FAILS, "crash-#", PLAIN},
    {"SETUP=bang $H -runs=100000 -only_ascii=1", FAILS, "crash-#", PLAIN},

    /* Merging and minimizing. */
    {"$H -merge=1 new old", PASSES, "new/# new/#", PLAIN},
    {"$H -merge=1 new old", PASSES, "new/# new/#", WITH_ASAN},
    {"put new/mine y; $H -merge=1 new old", PASSES, "new/#", PLAIN},
    {"put old/x do:crash; $H -merge=1 new old", PASSES, "crash-# new/# new/#", PLAIN},
    {"put x '!and more'; SETUP=bang $H -minimize_crash=1 -runs=2000 -exact_artifact_path=it x && "
     "test $(cat it) = !",
     PASSES, "it", PLAIN},
    {"put x '!!'; SETUP=bang $H -minimize_crash=1 -runs=2000 x && "
     "test $(cat minimized-from-$(sha1sum <x | cut -c-40)) = !",
     PASSES, NULL, PLAIN},
    {"$H -minimize_crash=1 -runs=100 old/a", REFUSED, "", PLAIN},

    /* Several jobs. */
    {"SETUP=bang $H -jobs=2 -workers=2 -runs=100000; s=$?; ls crash-* && exit $s; exit 0", FAILS,
     NULL, PLAIN},

    /* LLVMFuzzerRunDriver, and custom moves. */
    {"$H -runs=300", PASSES, "", WITH_MAIN},
    {"put old/x do:crash; $H old", FAILS, "crash-#", WITH_MAIN},
    {"SETUP=early_thread $H -runs=300 -timeout=5", PASSES, "", WITH_MAIN},
    {"put old/x do:crash; SETUP=early_thread $H -timeout=5 old", FAILS, "crash-#", WITH_MAIN},
    {"SETUP=room $H -runs=3000 -max_len=1000", PASSES, "", WITH_MAIN},
    {"SETUP=cross $H -runs=30000 new old", FAILS, "crash-#", WITH_MAIN},
    {"SETUP=cross $H -runs=30000", FAILS, "crash-#", WITH_MAIN},
};

/* `a` and `b` reach the same code, and `c` more. */
static const char prelude[] =
    "rm -rf here; mkdir -p here/new here/old; cd here; : >../given\n"
    "put() { printf \"$2\" >$1; echo ./$1 >>../given; }\n"
    "put old/a a; put old/b b; put old/c 'long enough'; echo ./old/x >>../given\n";

static const shell_result *play(const char *harness, const char *script) {
    return shell("%s H='%s -seed=1'; %s", prelude, harness, script);
}

/* libFuzzer adds to its first folder as it searches, and Quench to its store. */
static const char *files_left(const scenario *row) {
    return shell("cd here; find . -type f ! -path './.quench/*' | grep -vxFf ../given | %s |"
                 "while read f; do echo $f | sed \"s/$(sha1sum <$f | cut -c-40)/#/\"; done |"
                 "cut -c3- | sort | xargs | tr -d '\\n'",
                 strstr(row->script, "-merge=1") != NULL ? "cat"
                                                         : "grep -v '^./[a-z]*/[0-9a-f]\\{40\\}$'")
        ->out;
}

static void play_all(const char *const harnesses[BUILDS], bool is_quench) {
    int wrong = 0;
    FOR_EACH (row, scenarios) {
        if (harnesses[row->build] == NULL) {
            continue;
        }
        const shell_result *run = play(harnesses[row->build], row->script);
        const bool is_any_failure = !is_quench && (row->status == FAILS || row->status == REFUSED);
        if (is_any_failure ? run->status == 0 : run->status != row->status) {
            print_error("%s\nexited with %d:\n%s%s\n", row->script, run->status, run->out,
                        run->err);
            wrong++;
        } else if (row->files != NULL && strcmp(files_left(row), row->files) != 0) {
            print_error("%s\nleft \"%s\"\n", row->script, files_left(row));
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(quench_plays_out_the_scenarios) {
#ifdef OURS_WITH_ASAN
    play_all((const char *const[]){OURS, OURS_WITH_ASAN, OURS_WITH_MAIN}, true);
#else
    play_all((const char *const[]){OURS, NULL, OURS_WITH_MAIN}, true);
#endif
}

TEST(libfuzzer_plays_them_out_in_the_same_way) {
#ifdef THEIRS
    play_all((const char *const[]){THEIRS, THEIRS_WITH_ASAN, THEIRS_WITH_MAIN}, false);
#else
    skip();
#endif
}

TEST(every_flag_that_libfuzzer_lists_is_known_and_documented) {
#ifdef THEIRS
    const shell_result *run = shell(
        "flags=$('" THEIRS "' -help=1 2>&1 | awk '/^ [a-z]/ {print $1}'); test -n \"$flags\" &&"
        "for flag in $flags; do"
        "  '" OURS "' list -$flag=0 2>&1 | grep 'no flag';"
        "  grep -q -e \"\\`-$flag\\`\" '" SOURCE "/docs/harnesses.md' || echo $flag; done");
    assert_string_equal(run->out, "");
    assert_int_equal(run->status, 0);
#else
    skip();
#endif
}

static void expect(const char *harness, const char *script, int status, const char *words) {
    const shell_result *run = shell("%s H='%s'; { %s; } 2>&1", prelude, harness, script);
    assert_contains(run->out, words);
    assert_int_equal(run->status, status);
}

TEST(what_is_refused_touches_no_file) {
    static const char *const rows[][2] = {
        {"-cleanse_crash=1 old/a", "-cleanse_crash is not supported"},
        {"-create_missing_dirs=1 more -print_coverage=1", "-print_coverage is not supported"},
        {"-merge=1 new", "-merge takes a folder to add to"},
        {"-merg=1 new old", "did you mean -merge?"},
        {"-merge=yes new old", "expected a whole number"},
        {"-merge=1 new old missing", "missing: No such file"},
        {"-merge=1 -minimize_crash=1 new old", "cannot go with"},
        {"-error_exitcode=256", "a status from 0 to 255"},
        {"old old/a", "give only one kind"},
        {"-minimize_crash=1 -exact_artifact_path=old/a old/a", "must not replace old/a"},
        {"-exact_artifact_path=old/a old", "must not replace old/a"},
    };
    FOR_EACH (row, rows) {
        char script[200];
        (void)snprintf(script, sizeof script, "$H %s", (*row)[0]);
        expect(OURS, script, 2, (*row)[1]);
        assert_string_equal(shell("cd here; find . | sort | xargs")->out,
                            ". ./new ./old ./old/a ./old/b ./old/c\n");
    }
}

TEST(with_no_coverage_a_merge_keeps_every_distinct_file) {
    expect(OURS_UNINSTRUMENTED, "put old/.d d; put old/e a; $H -merge=1 new old", 0,
           "every distinct file is kept");
    assert_string_equal(shell("cat here/new/* | wc -c")->out, "14\n");
}

TEST(with_no_runs_only_the_samples_and_the_empty_input_are_cases) {
    expect(OURS, "$H -runs=0 old", 0, "passed 4 tests");
}

TEST(the_first_folder_is_written_to_only_on_request) {
    expect(OURS, "$H -runs=2000 -seed=1 new old; echo \"[$(ls new)]\"", 0, "[]");
    expect(OURS, "$H -runs=2000 -seed=1 new old --add-to-corpus && test -n \"$(ls new)\"", 0,
           "passed");
}

TEST(a_sample_runs_whole_however_long_it_is) {
    expect(OURS,
           "head -c 6000000 /dev/zero >old/x; SETUP=big $H -runs=0 -max_len=10 old; "
           "cmp crash-* old/x && SETUP=big $H replay .quench/*/failure-*.yaml",
           1, "sample_file = \"old/x\"");
    expect(OURS,
           "for i in $(seq 10 80); do truncate -s 1000000 old/$i; done; put old/z do:crash; "
           "$H old --time-limit-ms 1 --cost time",
           1, "it began as the sample old/z");
}

TEST(a_request_for_too_much_memory_fails_with_no_sanitizer) {
    expect(OURS, "put x do:3_GB!; $H x", 1, "it asked for 3072 MB at once");
    expect(OURS, "put x do:3_GB!; $H -rss_limit_mb=0 x", 0, "passed");
    expect(OURS, "put x do:swell; $H -rss_limit_mb=100 x", 1, "ran out of memory");
}

TEST(a_replay_that_ends_its_process_is_still_reported) {
    expect(OURS, "put x do:crash; $H old/a x --json r.json; grep '\"status\"' r.json | xargs", 0,
           "status: passed, status: failed,");
}

TEST(printed_commands_repeat_the_harnesss_own_arguments) {
    static const char *const rows[][2] = {
        {"put old/x do:20_MB; $H -malloc_limit_mb=10 -runs=0 old", "it asked for 20 MB"},
        {"$H --setup=empty -runs=9", "SIGABRT"},
        {"put old/x do:crash; $H old with-thread", "with-thread"}};
    FOR_EACH (row, rows) {
        char script[300];
        (void)snprintf(script, sizeof script,
                       "%s >report; sed -n 's/^ *replay: //p' report | sh >again; test $? = 1 && "
                       "rm -r .quench && sed -n 's/^ *rerun: //p' report | sh",
                       (*row)[0]);
        expect(OURS, script, 1, (*row)[1]);
    }
}

TEST(keeping_going_runs_the_samples_after_one_that_fails) {
    expect(OURS, "put old/x do:crash; put old/y do:write; $H -runs=0 -ignore_crashes=1 old", 1,
           "wrote to its input");
}

TEST(a_pipe_is_replayed_whole) {
    expect(OURS, "printf do:crash | $H /dev/stdin", 1, "SIGABRT");
    expect(OURS, "head -c 6000000 /dev/zero | SETUP=big $H /dev/stdin", 1, "SIGABRT");
}

TEST(a_saved_case_is_told_from_an_input) {
    expect(OURS, "put old/x do:crash; $H old; $H .quench/*/failure-*.yaml", 1, "SIGABRT");
    expect(OURS, "put old/x do:crash; $H old; cp .quench/*/failure-*.yaml input; $H input", 0,
           "passed");
    expect(OURS,
           "put old/x do:crash; $H old; sed '$d' .quench/*/failure-*.yaml >cut.yaml; $H cut.yaml",
           2, "not a whole saved case");
}

TEST(a_subcommand_is_told_from_a_path_of_its_name) {
    expect(OURS, "put sample do:crash; $H sample", 1, "SIGABRT");
    expect(OURS, "put run do:crash; $H run --steps=20 --seed 1", 0, "passed");
    expect(OURS, "mkdir growth; $H growth", 2, "growth is both a subcommand and a folder");
    expect(OURS, "mkdir list; $H list --out .quench >names && wc -l <names", 0, "1\n");
}
