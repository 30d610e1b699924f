/* `compare`, on the pairs of bench/pairs/subject.c, and what a pull request is told. */
#include "support/support.h"

#include <jansson.h>

#define COMMAND "'" QUENCH "' "
#define BRIEF " --seed 1 --steps 40 --max-size 8192 --corpus sample"

/* The old version and the new, as ./0 and ./1. */
static void build(const char *change, const char *fault, const char *new_flags) {
    written_file("sample", "b one\na two words\nc 3\n");
    assert_int_equal(shell("cp '" SOURCE "'/bench/pairs/* . && for new in 0 1; do " BUILD
                           " -DCHANGE=%s -DFAULT=%s -DIS_NEW=$new $([ $new = 0 ] || echo %s) -o "
                           "$new || exit; done",
                           change, fault, new_flags)
                         ->status,
                     0);
}

static const shell_result *compared(const char *change, const char *fault) {
    build(change, fault, "");
    return shell("rm -rf .quench;" COMMAND "compare 0 1" BRIEF);
}

static void assert_run(const shell_result *run, int status, const char *words) {
    assert_contains(run->out, words);
    assert_contains(run->out, status == 0 ? " passed" : status == 1 ? " FAILED" : "quench: ");
    assert_int_equal(run->status, status);
}

TEST(a_regression_has_its_function_and_a_command_that_repeats_it) {
    static const char *const rows[][4] = {
        {"COSTLIER", "NO_FAULT", "slower: it costs at least", "first at subject.c:"},
        {"HELPER", "SHARED_QUADRATIC", "added_helper at subject.c:", ", from first"},
        {"QUADRATIC", "SHARED_QUADRATIC", "new family: it grows as n^2", "first at subject.c:"},
        {"CUBIC", "NO_FAULT", "worse family: it grows as n^3", "is within n^2"},
        {"CRASH", "SHARED_CRASH", "signal 6 (Aborted) in first", "input = \"a"}};
    FOR_EACH (row, rows) {
        const shell_result *run = compared((*row)[0], (*row)[1]);
        assert_run(run, 1, (*row)[2]);
        assert_contains(run->out, (*row)[3]);
        written_file("report", run->out);
        static const char repeat[] =
            "eval \"$(sed -n 's/^ *\\(repeat\\|replay\\): //p' report | head -1)\"";
        assert_run(shell(repeat), 1, (*row)[2]);
        assert_int_equal(shell("cp 0 1; %s", repeat)->status, 0);
    }
}

TEST(the_harness_itself_passes_the_case_of_a_regression) {
    assert_run(compared("COSTLIER", "NO_FAULT"), 1, "slower: ");
    assert_run(shell("./1 replay .quench/1/failure-*.yaml"), 0, "replaying");
}

TEST(a_harmless_change_passes) {
    static const char *const rows[][3] = {{"RENAMED", "SHARED_QUADRATIC", "no regression"},
                                          {"INLINED", "SHARED_CRASH", "no regression"},
                                          {"FIXED_COST", "NO_FAULT", "no regression"},
                                          {"CHEAPER", "NO_FAULT", "faster: it costs less"},
                                          {"FEATURE_FOR_SKIPPED", "NO_FAULT", "new work: "},
                                          {"FEATURE_FOR_REJECTED", "SHARED_CRASH", "new work: "}};
    FOR_EACH (row, rows) {
        assert_run(compared((*row)[0], (*row)[1]), 0, (*row)[2]);
    }
}

TEST(the_threshold_is_in_percent_and_a_fix_is_shown) {
    assert_run(compared("SLIGHTLY_COSTLIER", "NO_FAULT"), 0, "no regression");
    assert_run(shell(COMMAND "compare 0 1 --threshold 20" BRIEF), 1, "--threshold 20 --from");
    build("QUADRATIC", "NO_FAULT", "");
    assert_run(shell(COMMAND "compare 1 0" BRIEF), 0, "fixed: it no longer grows as n^2");
}

TEST(builds_that_count_differently_go_by_the_clock) {
    build("UNCHANGED", "NO_FAULT", "-O3 -funroll-loops");
    assert_contains(shell(COMMAND "compare 0 1 --corpus sample --from sample")->out,
                    "so this goes by the clock");
}

TEST(mistakes_are_named) {
    static const char *const rows[][2] = {
        {"compare ./a", "compare takes two versions"},
        {"compare -- wc", "compare takes two versions"},
        {"compare ./a ./b", "cannot run ./b"},
        {"compare --build make -- wc -- wc", "--build is for"},
        {"compare --revision nope -- wc", "git has no commit nope"}};
    FOR_EACH (row, rows) {
        assert_run(shell(COMMAND "%s 2>&1", (*row)[0]), 2, (*row)[1]);
    }
}

static const json_t *at(const json_t *value, const char *path) {
    for (; *path != '\0'; path += strspn(path, "/")) {
        const size_t len = strcspn(path, "/");
        value =
            json_is_array(value) ? json_array_get(value, 0) : json_object_getn(value, path, len);
        path += len;
    }
    assert_non_null(value);
    return value;
}

#define GIT "git -c user.name=a -c user.email=a@example.org "

/* The head has a quadratic, and more lines above it each time. The clone lacks the base. */
static json_t *sarif_of_action(int lines) {
    const shell_result *run = shell(
        "rm -rf clone; (cd origin && yes '' | head -%d | cat - ../parser.py >'src/my parser.py' "
        "&& " GIT
        "commit -qam head) && git clone -q --depth 1 \"file://$PWD/origin\" clone && cd clone && "
        "BASE=$(git -C ../origin rev-list --max-parents=0 HEAD) BUILD='touch built' "
        "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=../summary PATH=\"$(dirname " COMMAND "):$PATH\" "
        "ARGUMENTS=\"--seed 1 --steps 40 --max-size 1024 --call 'src/my parser.py:parse' -- "
        "/usr/bin/python3 -B\" '" SOURCE "/command/action.sh'",
        lines);
    assert_run(run, 1, "new family: it grows as n^2");
    char annotation[100];
    (void)snprintf(annotation, sizeof annotation,
                   "::error file=src/my parser.py,line=%d,title=my parser.py-parse%%3A the new",
                   lines + 3);
    assert_contains(run->err, annotation);
    assert_string_equal(shell("cd clone; git status --short; git worktree list | wc -l")->out,
                        "?? .quench/\n?? built\n?? quench-reports/\n1\n");
    return json_load_file("clone/quench-reports/results.sarif", 0, NULL);
}

TEST(the_action_compares_with_the_base_and_marks_the_line) {
    written_file("parser.py", "def parse(data):\n"
                              "    for at in range(data.count(b'`')):\n"
                              "        for _ in range(at): pass\n");
    assert_int_equal(shell("git init -q origin && cd origin && mkdir src && echo 'def parse(data): "
                           "pass' >'src/my parser.py' && git add . && " GIT "commit -qm base")
                         ->status,
                     0);
    json_t *first = sarif_of_action(1);
    json_t *second = sarif_of_action(5);
    static const char place[] = "runs/0/results/0/locations/0/physicalLocation";
    assert_string_equal(json_string_value(at(at(first, place), "artifactLocation/uri")),
                        "src/my%20parser.py");
    assert_int_equal(json_integer_value(at(at(second, place), "region/startLine")), 8);
    static const char prints[] = "runs/0/results/0/partialFingerprints";
    assert_true(json_equal(at(first, prints), at(second, prints)));
    assert_contains(file_text("summary"), "### ` my parser.py-parse `: failed\n\n```text\n");
    json_decref(first);
    json_decref(second);
}

TEST(users_text_stays_text) {
    written_file("bad.py", "def f(data):\n    raise KeyError('````\\n[a](b) {0} %0A @all')\n");
    written_file("input", "x");
    const shell_result *run = shell("GITHUB_ACTIONS=true " COMMAND
                                    "replay input --markdown - --sarif s.sarif --fail-on any "
                                    "--call bad.py:f -- /usr/bin/python3");
    assert_contains(run->out, "`````text\n");
    assert_contains(run->err, "%250A");
    assert_contains(file_text("s.sarif"), "\\\\[a\\\\](b) {{0}}");
    assert_contains(shell(COMMAND "replay input --sarif input -- wc")->err, "must not replace");
}

static void assert_code_builds_it(const char *size) {
    assert_int_equal(shell(COMMAND "expand case.yaml %s >bytes && test -s bytes", size)->status, 0);
    shell(COMMAND "expand case.yaml %s --as c >code.c; " COMMAND
                  "expand case.yaml %s --as python >code.py",
          size, size);
    const shell_result *run =
        shell("n=$(sed -n 's/^# .*(\\(.*\\))\\./\\1/p' code.py); "
              "cc -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror -c code.c && "
              "printf '#include <stdio.h>\\nint main(void) { input made = make_input(%%s); "
              "fwrite(made.bytes, 1, made.len, stdout); }' \"$n\" >>code.c && cc code.c && ./a.out "
              "| cmp - bytes "
              "&& echo \"import sys; sys.stdout.buffer.write(make_input($n))\" >>code.py && "
              "/usr/bin/python3 -W error code.py | cmp - bytes");
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
}

TEST(expand_gives_any_case_as_bytes_or_as_code) {
    written_file("crash", "\"\\?\?/%s*/\x01"
                          "7\xff\n");
    shell("rm -rf .quench;" COMMAND "--corpus crash --max-shrinks 0 --fail-on-exit 0 -- grep -qa "
          "7; cp .quench/*/failure-*.yaml case.yaml");
    assert_code_builds_it("");
    assert_int_equal(shell("cmp bytes crash")->status, 0);
    assert_contains(shell(COMMAND "expand case.yaml --as go")->err, "expected c or python");
    written_file("case.yaml",
                 "format: 3\nproperty: any\nkind: family\nsize: 9\nchoices:\n  input:\n"
                 "  - {of: ['<%d', {number: 7, step: 3, bytes: 2, big_endian: 1}]}\n"
                 "  - {times: 2, of: [' a', {counter: 1}, {lengthening: '?'}]}\n"
                 "  - {times: 1, of: [{number: 250, step: 102, bytes: 1}, 'x']}\n"
                 "  - {of: [{number: 12, step: 5}, '/>']}\n");
    assert_code_builds_it("--size 3000");
}
