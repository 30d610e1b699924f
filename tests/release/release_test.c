/* The files that each release wrote open whole with this build. README.md says what they are. */
#include "support/support.h"

#include <glob.h>
#include <jansson.h>

/* Declares a test that runs in a copy of each release's folder. */
#define RELEASE_TEST(name)             \
    static void check_##name(void);    \
    TEST(name) {                       \
        in_each_release(check_##name); \
    }                                  \
    static void check_##name(void)

/* Fails if nothing matches, so that no loop over files can be empty. */
static glob_t paths_like(const char *pattern) {
    glob_t paths;
    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    return paths;
}

static void in_each_release(void (*check)(void)) {
    glob_t folders = paths_like(SOURCE "/tests/release/[0-9]*");
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        print_message("%s\n", strrchr(folders.gl_pathv[i], '/') + 1);
        assert_int_equal(shell("rm -rf ./*/ && cp -R '%s'/. .", folders.gl_pathv[i])->status, 0);
        check();
    }
    globfree(&folders);
}

static json_t *loaded(const char *path) {
    json_error_t error;
    json_t *document = json_load_file(path, JSON_ALLOW_NUL, &error);
    if (document == NULL) {
        fail_msg("%s: %s", path, error.text);
    }
    return document;
}

/* An array of records, which is not empty. */
static json_t *loaded_records(const char *path) {
    json_t *records = loaded(path);
    assert_int_not_equal(json_array_size(records), 0);
    return records;
}

static json_t *loaded_properties(const char *path) {
    json_t *document = loaded(path);
    json_t *properties = json_incref(json_object_get(document, "properties"));
    json_decref(document);
    assert_int_not_equal(json_array_size(properties), 0);
    return properties;
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

/* The first object of an array that has the same value under `key` as `like`, or NULL. */
static const json_t *counterpart(const json_t *array, const json_t *like, const char *key) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (json_equal(json_object_get(item, key), json_object_get(like, key))) {
            return item;
        }
    }
    return NULL;
}

static char *dumped(const json_t *value) {
    return value != NULL ? json_dumps(value, JSON_ENCODE_ANY) : strdup("nothing");
}

/* Compares the texts, which also tells -0.0 from 0.0, and has the order of the draws. */
static bool is_same_at(const json_t *then, const json_t *now, const char *key, bool explains) {
    char *const before = dumped(json_object_get(then, key));
    char *const after = dumped(json_object_get(now, key));
    const bool is_same = strcmp(before, after) == 0;
    if (!is_same && explains) {
        (void)fprintf(stderr, "%s %s: \"%s\" was\n%s\nand is\n%s\n", text_at(then, "name"),
                      text_at(then, "path"), key, before, after);
    }
    free(before);
    free(after);
    return is_same;
}

/* Of these keys, which end with NULL, those that `then` has are the same in `now`. */
static void assert_same(const json_t *then, const json_t *now, const char *const *keys) {
    for (; *keys != NULL; keys++) {
        assert_true(json_object_get(then, *keys) == NULL || is_same_at(then, now, *keys, true));
    }
}
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void assert_same_targets(const json_t *then, const json_t *now, const char *const *keys) {
    const json_t *targets = json_object_get(then, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i);
        assert_same(target, counterpart(json_object_get(now, "targets"), target, "label"), keys);
    }
}

/* Runs the subject, which must not warn, and returns its properties' results. */
static json_t *results_of(const char *format, ...) QN_PRINTF_(1, 2);
static json_t *results_of(const char *format, ...) {
    char flags[1024];
    va_list arguments;
    va_start(arguments, format);
    assert_between(vsnprintf(flags, sizeof flags, format, arguments), 1, sizeof flags - 1);
    va_end(arguments);
    const shell_result *run = shell("rm -f now.json; '" SUBJECT "' %s --json now.json", flags);
    assert_string_equal(run->err, "");
    assert_between(run->status, 0, 1);
    return loaded_properties("now.json");
}

/* Saved cases. */

/* The notes and utilities of such a case depend on the compiler, so its record leaves them out. */
static bool counts_blocks(const json_t *record) {
    return json_object_get(record, "notes") == NULL;
}

static void assert_replays_as(const json_t *record, const json_t *replay) {
    assert_same(record, replay,
                KEYS("name", "status", "cause", "counterexample", "found", "notes"));
    assert_same_targets(record, replay, KEYS("goal", "best"));
    const char *remarks = text_at(replay, "remarks");
    /* A replay takes the hottest places, which a file has among its values, for notes. */
    const char *const of_notes = "the same choices gave other values or notes";
    if (counts_blocks(record) && strncmp(remarks, of_notes, strlen(of_notes)) == 0) {
        remarks += strcspn(remarks, "\n");
        remarks += strspn(remarks, "\n");
    }
    assert_string_equal(remarks, "");
}

RELEASE_TEST(each_saved_case_replays_to_the_same_values) {
    json_t *records = loaded_records("cases.json");
    glob_t files = paths_like("cases/*/*/*.yaml");
    assert_int_equal(json_array_size(records), files.gl_pathc);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (json_object_get(record, "member") != NULL) {
            assert_string_equal(
                shell("'" SUBJECT "' expand '%s' --size 40", text_at(record, "path"))->out,
                text_at(record, "member"));
            continue;
        }
        const bool crashes = strcmp(text_at(record, "cause"), "signal") == 0;
        json_t *results = results_of("replay '%s' --isolation %s", text_at(record, "path"),
                                     crashes ? "worker" : "none");
        assert_replays_as(record, json_array_get(results, 0));
        json_decref(results);
    }
    globfree(&files);
    json_decref(records);
}

/* The search has one step, so it can only be as good as the saved case by starting from it. */
static void assert_starts_from_best(const json_t *record, const json_t *result) {
    const json_t *targets = json_object_get(result, "targets");
    bool has_values = false;
    for (size_t i = 0; i < json_array_size(targets); i++) {
        has_values |= json_equal(json_object_get(json_array_get(targets, i), "values"),
                                 json_object_get(record, "found"));
    }
    assert_true(has_values);
    assert_same_targets(record, result, KEYS("goal", "best"));
}

static void assert_runs_first(const json_t *record) {
    const char *path = text_at(record, "path");
    assert_int_equal(shell("rm -rf alone; into=alone/$(basename \"$(dirname '%s')\"); "
                           "mkdir -p \"$into\" && cp '%s' \"$into\"",
                           path, path)
                         ->status,
                     0);
    /* With a seed, the search would not start from the store. Nothing that is checked is left to
     * chance. */
    json_t *results = results_of("--filter '%s' --out alone --tests 1 --steps 1 --restarts 0 "
                                 "--max-shrinks none",
                                 text_at(record, "name"));
    const json_t *result = json_array_get(results, 0);
    const char *remarks = text_at(result, "remarks");
    assert_contains(remarks, "ran first");
    /* One step need not reach each of a machine's commands. */
    written_file("remarks", remarks);
    assert_string_equal(shell("grep -vc 'never ran' remarks")->out, "1\n");
    if (strstr(path, "/best") != NULL) {
        assert_starts_from_best(record, result);
    } else if (strstr(path, "/coverage-") == NULL) {
        assert_same(record, result, KEYS("status", "cause", "counterexample", "found", "notes"));
        assert_int_equal(json_integer_value(json_object_get(result, "cases")), 1);
    }
    json_decref(results);
}

RELEASE_TEST(the_store_runs_each_saved_case_first) {
    json_t *records = loaded_records("cases.json");
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (strncmp(text_at(record, "path"), "cases/growth/", strlen("cases/growth/")) != 0) {
            assert_runs_first(record);
        }
    }
    json_decref(records);
}

/* The store `merged` has just the recorded cases whose paths start so, under any names. */
static void assert_merged_store_has(const char *records_path, const char *prefix) {
    json_t *replays = json_array();
    glob_t files = paths_like("merged/*/*.yaml");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        json_t *results = results_of("replay '%s' --isolation worker", files.gl_pathv[i]);
        json_array_extend(replays, results);
        json_decref(results);
    }
    globfree(&files);

    json_t *records = loaded_records(records_path);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (strncmp(text_at(record, "path"), prefix, strlen(prefix)) != 0) {
            continue;
        }
        size_t at = 0;
        while (at < json_array_size(replays) &&
               !(is_same_at(record, json_array_get(replays, at), "name", false) &&
                 is_same_at(record, json_array_get(replays, at), "counterexample", false) &&
                 is_same_at(record, json_array_get(replays, at), "found", false))) {
            at++;
        }
        if (at == json_array_size(replays)) {
            fail_msg("the merged store lacks the case of %s", text_at(record, "path"));
        }
        assert_replays_as(record, json_array_get(replays, at));
        json_array_remove(replays, at);
    }
    assert_int_equal(json_array_size(replays), 0);
    json_decref(records);
    json_decref(replays);
}

/* `merge` writes each case again, without its property's generators. */
RELEASE_TEST(a_store_keeps_its_values_through_a_merge) {
    const shell_result *merge = shell("'" SUBJECT "' merge cases/as-found --out merged");
    assert_string_equal(merge->err, "");
    assert_int_equal(merge->status, 0);
    assert_merged_store_has("cases.json", "cases/as-found/");
    assert_int_equal(shell("cmp {cases/as-found,merged}/crash_fails/*.files/input.txt")->status, 0);
}

/* Shards. */

RELEASE_TEST(shards_merge_to_the_same_verdicts_and_bests) {
    json_t *then = loaded_properties("merged.json");
    json_t *now = results_of("merge shards/store* shards/shard*.json --out merged");
    assert_int_equal(json_array_size(now), json_array_size(then));
    for (size_t i = 0; i < json_array_size(then); i++) {
        const json_t *before = json_array_get(then, i);
        const json_t *after = json_array_get(now, i);
        assert_same(before, after,
                    KEYS("name", "description", "status", "cause", "message", "counterexample",
                         "found", "notes", "seed", "cases", "discards", "searches", "strategy"));
        assert_same_targets(before, after, KEYS("goal", "best", "step", "values"));
    }
    json_decref(then);
    json_decref(now);
    assert_merged_store_has("merged-cases.json", "merged/");
}

/* Configs. */

/* Turns what `config` prints into lines such as "moves:sort: 0". */
#define FLATTEN                                                                     \
    "awk '{sub(/ *#.*/, \"\")} /^[^ ]/ {section = \"\"} /:$/ {section = $1; next} " \
    "NF && !/^format:/ {$1 = $1; print section $0}'"

/* A move that is gone has no setting, and a remark must name it instead. */
static void assert_in_force(const char *config, const char *printed) {
    const shell_result *now = shell("'" SUBJECT "' config --config '%s' --filter "
                                    "\"$(basename '%s' .yaml)\" >now.yaml",
                                    config, printed);
    assert_int_equal(now->status, 0);
    char *const remarks = strdup(now->err);
    const shell_result *compared =
        shell("set -e; " FLATTEN " '%s' >then.txt; " FLATTEN " now.yaml >now.txt; "
              "test -s then.txt; grep -vxFf now.txt then.txt || test $? = 1",
              printed);
    assert_int_equal(compared->status, 0);
    if (compared->out[0] == '\0') {
        assert_string_equal(remarks, "");
    }
    char *rest = NULL;
    for (const char *lost = strtok_r(compared->out, "\n", &rest); lost != NULL;
         lost = strtok_r(NULL, "\n", &rest)) {
        char move[64];
        if (sscanf(lost, "moves:%63[^:]", move) != 1 || strstr(remarks, move) == NULL) {
            fail_msg("%s no longer gives \"%s\", as in %s", config, lost, printed);
        }
    }
    free(remarks);
}

RELEASE_TEST(each_value_of_a_config_is_in_force) {
    glob_t printed = paths_like("configs/*/*.yaml");
    for (size_t i = 0; i < printed.gl_pathc; i++) {
        const char *path = printed.gl_pathv[i];
        char config[256];
        (void)snprintf(config, sizeof config, "%.*s.yaml", (int)(strrchr(path, '/') - path), path);
        assert_in_force(config, path);
        /* What `config` printed is a config too. */
        assert_in_force(path, path);
    }
    globfree(&printed);
}

RELEASE_TEST(a_run_obeys_the_config) {
    json_t *then = loaded_properties("configs/every_key.json");
    for (size_t i = 0; i < json_array_size(then); i++) {
        const json_t *before = json_array_get(then, i);
        const shell_result *run = shell("'" SUBJECT "' --config configs/every_key.yaml --no-store "
                                        "--filter '%s' --json now.json",
                                        text_at(before, "name"));
        assert_int_equal(run->status, 0);
        json_t *now = loaded_properties("now.json");
        assert_same(before, json_array_get(now, 0), KEYS("seed", "strategy", "searches", "cases"));
        json_decref(now);
    }
    json_decref(then);
}

/* The baseline. */

/* Other random numbers give another median, so only a gross change may count as a regression. */
#define BENCH "bench --baseline baseline.json --tests 10 --max-size 20 --threshold 900 --no-store"

static double number_at(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

RELEASE_TEST(the_baseline_compares) {
    json_t *then = loaded_properties("baseline.json");
    for (size_t i = 0; i < json_array_size(then); i++) {
        const json_t *before = json_array_get(then, i);
        json_t *now = results_of(BENCH " --filter '%s'", text_at(before, "name"));
        const json_t *after = json_array_get(now, 0);
        assert_same(before, after, KEYS("status", "seed", "remarks"));

        const json_t *figures = json_object_get(before, "bench");
        const json_t *compared = json_object_get(json_object_get(after, "bench"), "baseline");
        const json_t *worst_input = json_array_get(compared, 0);
        assert_exactly(number_at(worst_input, "before"), number_at(figures, "found"));
        assert_exactly(number_at(worst_input, "now"), number_at(figures, "found"));
        assert_exactly(number_at(json_array_get(compared, 1), "before"),
                       number_at(figures, "found"));
        assert_exactly(number_at(json_array_get(compared, 2), "before"),
                       number_at(figures, "median"));
        json_decref(now);
    }
    json_decref(then);
}

RELEASE_TEST(the_baseline_shows_a_regression) {
    const shell_result *run =
        shell("FACTOR=20 '" SUBJECT "' " BENCH " --filter inversions --json -");
    assert_int_equal(run->status, 1);
    assert_contains(run->out, "\"cause\": \"regression\"");
}
