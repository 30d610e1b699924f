/* Families with numbers, names, products and depth; other ways in; and sorting slow files. */
#include "support/support.h"

#define PROGRAM "'" KINDS "' --seed 1 "

static const shell_result *check_run(const shell_result *run, int status, const char *words) {
    assert_contains(run->out, words);
    assert_int_equal(run->status, status);
    return run;
}

/* It is found from the sample, replays from its file, and passes once it is fixed. */
static void check_family(const char *property, const char *sample, int steps, const char *pattern) {
    assert_int_equal(shell("printf '%s' >sample", sample)->status, 0);
    const char *corpus = sample[0] != '\0' ? "--corpus sample" : "";
    check_run(shell(PROGRAM "--max-size 8192 --steps %d --filter %s %s", steps, property, corpus),
              1, pattern);
    check_run(shell(PROGRAM "--max-size 8192 replay .quench/%s/family-*", property), 1, pattern);
    check_run(shell("FIXED=1 " PROGRAM "--max-size 8192 --steps %d --filter %s %s", steps, property,
                    corpus),
              0, "does not grow too fast");
}

TEST(an_offset_follows_the_turn) {
    check_family("offsets", "PAGEabc\\13\\0\\0\\0PAGEdef\\0\\0\\0\\0", 20,
                 "{11 i + 11 as u32le}\" * n");
    assert_contains(shell("cat .quench/offsets/family-*")->out, "format: 3\n");
    assert_string_equal(
        shell(PROGRAM "expand .quench/offsets/family-* --size 33 | od -An -tu1 -j18 -N4 | xargs")
            ->out,
        "22 0 0 0\n");
}

TEST(a_count_follows_n) {
    check_family("counts", "LIST\\0\\0\\0\\2firstother", 20, "\"LIST{n + 1 as u32be}\" + ");
}

TEST(a_length_in_digits_follows_n) {
    check_family("lengths", "5:hello,", 20, "{n + 4}:");
}

TEST(each_name_may_be_defined_by_the_one_before) {
    check_family("references", "a = one two\\nb = $a\\n", 20, "$a{i}");
}

TEST(two_runs_may_be_slow_only_together) {
    check_family("products", "", 50, " * n + \"\\n\" + \"?\" * n");
}

TEST(a_keyword_is_learnt_from_comparisons) {
    check_family("keywords", "", 50, "\"(pragma[\" + \",\" * n");
}

TEST(a_number_that_passes_a_limit_is_a_family_and_otherwise_a_remark) {
#define AMOUNTS PROGRAM "--steps 20 --memory-limit-mb 100 --filter amounts "
    const shell_result *run = check_run(shell(AMOUNTS "--json r.json"), 1, "\"R{n as u32be}\"\n");
    assert_contains(run->out, "exceeds the memory limit");
    assert_contains(file_text("r.json"), "\"cause\": \"growth\"");
    assert_int_not_equal(shell("ls .quench/amounts/failure-*")->status, 0);
    assert_string_equal(
        shell(PROGRAM "expand .quench/amounts/family-* --size 16909060 | od -An -tu1 | xargs")->out,
        "82 1 2 3 4\n");
    assert_int_equal(shell("'" KINDS "' accept .quench/amounts/family-*")->status, 0);
    check_run(shell(AMOUNTS), 0, "(accepted)");
    check_run(shell("FIXED=1 " AMOUNTS "--no-store"), 0, "follows its number, but stays within");
}

TEST(a_stack_that_overflows_past_max_size_is_found_with_its_pattern) {
    check_run(shell(PROGRAM "--steps 30 --filter depth --max-shrinks 10"), 1,
              "\"[\" + \",\" * n fails from about n = ");
    check_run(shell("FIXED=1 " PROGRAM "--steps 30 --filter depth --no-store"), 0,
              "no growth beyond");
}

TEST(a_cause_shows_its_other_ways_in) {
    const shell_result *run = check_run(
        shell(PROGRAM "--steps 30 --max-size 1024 --filter causes --json r.json"), 1, "also by ");
    assert_contains(run->out, "\")\" * n\n");
    assert_contains(run->out, "\"]\" * n\n");
    assert_string_equal(
        shell("grep -c '\"place\": \"' r.json; ls .quench/causes/family-* | wc -l")->out, "3\n4\n");
    assert_int_equal(shell("'" KINDS "' accept .quench/causes/family-*")->status, 0);
    check_run(shell(PROGRAM "--steps 30 --max-size 1024 --filter causes"), 0, "no new growth");
}

TEST(a_pile_of_files_is_sorted_by_cause) {
    assert_int_equal(
        shell("mkdir pile; cd pile; run() { seq -s ' x' $2 $(($2 + 90)); yes \"$1\" | head -n $2 | "
              "tr -d '\\n'; echo the end; }; "
              "for n in 3000 4000 5000; do run ')' $n >\"a $n\"; run ';' $n >b$n; run $'\\t' $n "
              ">c$n; done; run ']' 3500 >a; "
              "run 'lorem ipsum ' 30000 >large; echo 'a (b);' >quick; echo '#forever#' >../endless")
            ->status,
        0);
    const shell_result *run = check_run(
        shell("ENDLESS=1 " PROGRAM "growth --case-timeout-ms 2000 --max-shrinks 1 --filter causes "
              "--from pile endless --json r.json --html r.html"),
        1, "4 files: pile/a 'pile/a 3000' 'pile/a 4000' 'pile/a 5000'\n");
    assert_contains(run->out, "3 files: pile/b3000 pile/b4000 pile/b5000\n");
    assert_contains(run->out, "3 files: pile/c3000 pile/c4000 pile/c5000\n");
    assert_contains(run->out, "never end\n          1 file: endless\n");
    assert_contains(run->out, "merely large\n          1 file: pile/large\n");
    assert_contains(run->out, "not slow\n          1 file: pile/quick\n");
    assert_string_equal(shell("grep -c '\"place\": \"' r.json")->out, "3\n");
    assert_contains(file_text("r.html"), "<code>pile/large</code>");
    assert_contains(shell(PROGRAM "merge r.json --html m.html; cat m.html")->out,
                    "<code>pile/c5000</code>");
}

TEST(jobs_share_a_run_with_no_time_limit) {
    check_run(shell(PROGRAM "--steps 30 --max-size 1024 --filter causes --jobs 2"), 1,
              "find_column at ");
}

TEST(a_terminal_is_shown_each_family_as_it_is_confirmed) {
    written_file("run", PROGRAM "--steps 30 --max-size 1024 --filter causes");
    assert_contains(shell("TERM=xterm script -qc 'sh run' /dev/null")->out,
                    "found n^2 \";\" * n, in look_back at ");
    assert_lacks(shell("sh run 2>&1")->out, "found n^2");
}
