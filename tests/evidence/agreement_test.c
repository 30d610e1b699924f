/* However a run ends, its exit status and all its reports say the same, and each command that it
 * prints repeats that. */
#include "support/support.h"

#include <jansson.h>

#define PROGRAM "'" SUBJECT "' "
#define REPORTS " --json out.json --junit out.xml --html out.html"

typedef struct ending {
    const char *status;
    const char *cause;  /* or NULL */
    const char *before; /* commands that set the scene, and the run's variables */
    const char *flags;
} ending;

static const ending endings[] = {
    {"passed", NULL, "", "--filter holds"},
    {"passed", NULL, "", "--filter climbs"},
    {"passed", NULL, "", "--filter finds"},
    {"passed", NULL, "", "--filter expects/odd=true"},
    {"passed", NULL, "", "growth --filter sorts --growth n^2"},
    {"passed", NULL, PROGRAM "--filter asserts; export RARE=1;", "--filter asserts --no-store"},
    {"passed", NULL, PROGRAM "--filter asserts; export RARE=1;", "--filter asserts --out other"},
    {"failed", "assertion", "", "--filter asserts --out \"it's *\""},
    {"failed", "assertion", PROGRAM "--filter asserts; export RARE=1;", "--filter asserts"},
    {"failed", "signal", "", "--filter crashes"},
    {"failed", "signal", "export CRASH=1;", "--filter expects/odd=true"},
    {"failed", "exit", "", "--filter exits"},
    {"failed", "stack_overflow", "", "--filter overflows --max-shrinks none"},
    {"failed", "hang", "", "--filter hangs --case-timeout-ms 100 --max-shrinks none"},
    {"failed", "memory", "echo 'memory_limit_mb: 20' >small.yaml;",
     "--filter fills_memory --config small.yaml --max-shrinks none"},
    {"failed", "coverage", "", "--filter misses_a_share"},
    {"failed", "growth", "", "growth --filter sorts --growth n"},
    {"failed", "growth", "", "--filter counts"},
    {"failed", "regression", PROGRAM "bench --filter climbs --json old.json; export EDITED=1;",
     "bench --filter climbs --baseline old.json --threshold 20"},
    {"failed", NULL, "", "--filter finds_nothing"},
    {"failed", NULL, "export FIXED=1;", "--filter expects/odd=true"},
    {"flaky", "assertion", "", "--filter flakes"},
    {"gave_up", NULL, "", "--filter discards"},
    {"gave_up", NULL, "", "--filter warns --strict"},
    {"gave_up", NULL, "", "--filter has_one_target"},
    {"gave_up", NULL,
     PROGRAM "--filter asserts --out s; sed -i 's/ x:/ y:/' s/*/*; export FIXED=1;",
     "--filter asserts --out s"},
    {"error", NULL, "", "--filter misuses"},
    {"error", NULL, "", "--filter tears_down_badly"},
    {"error", NULL, "mkdir -p .quench/holds; echo ======= >.quench/holds/failure-1.yaml;",
     "--filter holds"},
    {"error", NULL, PROGRAM "--filter climbs;", "replay .quench/climbs/best.yaml absent.yaml"},
    {"error", NULL, PROGRAM "--filter holds --json a.json;", "merge a.json absent.json"},
    {"interrupted", NULL, "export INTERRUPT=1;", "--filter interrupts --filter sorts"},
};

static const struct {
    const char *status;
    int exit_status;
    const char *tallied;
    const char *element;
} meanings[] = {
    {"passed", 0, " passed", NULL},         {"gave_up", 1, " gave up", "<failure"},
    {"flaky", 1, " flaky", "<failure"},     {"failed", 1, " failed", "<failure"},
    {"error", 2, " with errors", "<error"}, {"interrupted", 130, " interrupted", "<error"}};

static size_t rank_of(const char *status) {
    size_t rank = 0;
    while (strcmp(meanings[rank].status, status) != 0) {
        rank++;
        assert_true(rank < COUNT(meanings));
    }
    return rank;
}

static const char *string_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* The caller releases it. */
static json_t *gravest_result(const char *path) {
    json_t *document = json_load_file(path, 0, NULL);
    json_t *gravest = NULL;
    json_t *each = NULL;
    size_t index = 0;
    json_array_foreach(json_object_get(document, "properties"), index, each) {
        if (gravest == NULL ||
            rank_of(string_in(each, "status")) > rank_of(string_in(gravest, "status"))) {
            gravest = each;
        }
    }
    assert_non_null(json_incref(gravest));
    json_decref(document);
    return gravest;
}

static void check_reports(const ending *row, const shell_result *run) {
    const size_t rank = rank_of(row->status);
    assert_int_equal(run->status, meanings[rank].exit_status);
    if (strncmp(row->flags, "replay", strlen("replay")) != 0) {
        assert_contains(strstr(run->out, " propert"), meanings[rank].tallied);
    }
    assert_contains(strstr(file_text("out.html"), "</h1>"), meanings[rank].tallied);
    if (meanings[rank].element != NULL) {
        assert_contains(file_text("out.xml"), meanings[rank].element);
    } else {
        assert_contains(file_text("out.xml"), "failures=\"0\" errors=\"0\"");
    }
}

static void check_verdict(const ending *row, const json_t *result) {
    assert_string_equal(string_in(result, "status"), row->status);
    if (row->cause != NULL) {
        assert_string_equal(string_in(result, "cause"), row->cause);
    }
}

static void check_command(const ending *row, const char *command) {
    const char *variables = strstr(row->before, "export ");
    const shell_result *run =
        shell("%s %s --json again.json", variables != NULL ? variables : "", command);
    assert_int_equal(run->status, meanings[rank_of(row->status)].exit_status);
    json_t *result = gravest_result("again.json");
    check_verdict(row, result);
    json_decref(result);
}

TEST(every_ending_is_told_alike_and_repeats) {
    size_t commands = 0;
    FOR_EACH (row, endings) {
        print_message("%s\n", row->flags);
        check_reports(row, shell("rm -rf .quench s it* out.* ; exec 3>&1 >/dev/null; %s " PROGRAM
                                 "%s --seed 1" REPORTS " >&3",
                                 row->before, row->flags));
        json_t *result = gravest_result("out.json");
        check_verdict(row, result);
        static const char *const keys[] = {"replay", "rerun"};
        FOR_EACH (key, keys) {
            if (string_in(result, *key) != NULL && strcmp(row->status, "flaky") != 0 &&
                strcmp(row->status, "interrupted") != 0) {
                check_command(row, string_in(result, *key));
                commands++;
            }
        }
        json_decref(result);
    }
    assert_true(commands > 3 * COUNT(endings) / 2);
}

TEST(a_property_that_an_interrupt_kept_from_running_is_in_the_reports) {
    shell("INTERRUPT=1 " PROGRAM "--filter interrupts --filter sorts" REPORTS);
    assert_contains(file_text("out.xml"), "tests=\"2\" failures=\"0\" errors=\"2\"");
}

TEST(a_report_that_cannot_be_written_is_an_error_in_the_others) {
    static const char *const failing[] = {"--html plain/out.html", ">/dev/full"};
    written_file("plain", "");
    FOR_EACH (each, failing) {
        assert_int_equal(
            shell(PROGRAM "--filter holds --json out.json --junit out.xml %s", *each)->status, 2);
        assert_contains(file_text("out.json"), "\"status\": \"error\"");
        assert_contains(file_text("out.xml"), "errors=\"1\"");
    }
}

TEST(merge_finds_the_results_in_a_folder) {
    shell("for i in 1 2; do " PROGRAM "--filter asserts --filter holds --seed 1 --no-store "
          "--shard $i/2 --json all/$i/shard.json; done");
    for (int again = 0; again < 2; again++) {
        assert_int_equal(shell(PROGRAM "merge all --junit out.xml --json all/out.json")->status, 1);
        assert_contains(file_text("out.xml"), "tests=\"2\" failures=\"1\"");
    }
    const shell_result *run = shell("mkdir none; " PROGRAM "merge none --junit out.xml");
    assert_contains(run->err, "there are no JSON results");
    assert_int_equal(run->status, 2);
}

TEST(shards_of_other_filters_are_not_merged) {
    const shell_result *run =
        shell(PROGRAM "--filter holds --seed 1 --shard 1/2 --json 1.json;" PROGRAM
                      "--filter asserts --filter climbs --seed 1 --shard 2/2 --json 2.json;" PROGRAM
                      "merge 1.json 2.json");
    assert_contains(run->err, "2.json is of another campaign");
    assert_int_equal(run->status, 2);
}

TEST(a_shard_that_gave_up_is_not_outweighed_by_one_that_passed) {
    shell(PROGRAM "--filter climbs --out s; sed -e 's/ x:/ y:/; s/kind: best/kind: failure/' "
                  "s/climbs/best.yaml >s/climbs/failure-1.yaml");
    shell("run() { " PROGRAM "--filter climbs --restarts 1 --seed 1 \"$@\"; }\n"
          "run --shard 1/2 --json 1.json; run --shard 2/2 --json 2.json --out s");
    const shell_result *run = shell(PROGRAM "merge 1.json 2.json");
    assert_contains(run->out, "climbs: gave_up");
    assert_int_equal(run->status, 1);
}
