/* Families, and the verdicts of the gate. Every cost here is counted. */
#include "platform/sanitizers.h"
#include "support/support.h"

#define UNSEEDED "'" SUBJECT "' --steps 30 "
#define PROGRAM UNSEEDED "--seed 1 "
#define PARSES "--max-size 512 --filter parses "

TEST(exact_costs_are_judged_exactly) {
    static const struct {
        const char *property;
        const char *report;
        int status;
    } rows[] = {
        {"power", "n^1.5 [0] * n\n", 1},
        {"root", "n^0.5 [0] * n\n", 1},
        {"two_logs", "n log^2 n [0] * n\n", 1},
        {"faint", "n^2   [0] * n\n", 1},
        {"late", "n^2   [0] * n\n", 1},
        {"infinite", "grows as infinity", 1},
        {"start_up", "n^2   [0] * n\n", 1},
        {"capped_exponential", "exponential [0] * n\n", 1},
        {"second_label", "by writes", 1},
        {"second_label_of_a_number", "grows as n^2", 1},
        {"double_loop --max-size 256", "n^2   [0] * n\n", 1},
        {"keyword_from_a_start --max-size 1024", "\"Zq7#kw\" * n\n", 1},
        {"mostly_discarded", "too few sizes had a valid case", 1},
        {"endless", "text = \"<!\"\n", 1},
        {"after_a_long_set_up --time-limit-ms 300", "after_a_long_set_up", 1},
        {"recursion --max-size 200", "[{left = ..., right = leaf}] * n\n", 1},
        {"machine --max-size 1024", "()] * n\n", 1},
        {"closed_list --steps 300 --max-size 1024", "\"[\" + \"1,\" * n + \"1]\"", 1},
        {"window --max-size 16384", "and then level off", 0},
        {"capped", "faster than 1 up to a size of 1", 0},
        {"stepped", "no growth beyond n was found, in ", 0},
        {"long_token --max-size 1024", "           1024\n    the ladder ends at max_size", 0},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell(PROGRAM "--no-store --filter %s", row->property);
        assert_contains(run->out, row->report);
        assert_int_equal(run->status, row->status);
    }
}

TEST(the_work_of_libc_is_counted_unless_asan_has_it) {
    const shell_result *run = shell(PROGRAM "--no-store --filter moves_each_item --max-size 1024");
    assert_contains(run->out, __asan_poison_memory_region != NULL ? "functions is not counted"
                                                                  : "grows as n^2");
}

TEST(each_cause_has_one_shrunk_family_in_every_report) {
    const shell_result *run =
        shell("FAULTS=']<' " PROGRAM PARSES "--no-store --json r.json --html r.html");
    assert_contains(run->out, "n^2   \"]\" * n\n");
    assert_contains(run->out, "n^2   \"<\" * n\n");
    assert_contains(run->out, "look_back at ");
    assert_contains(run->out, "look_ahead at ");
    assert_string_equal(shell("grep -c '\"pattern\"' r.json")->out, "2\n");
    assert_contains(file_text("r.html"), "<code>&#34;&#60;&#34; * n</code>");
    static const char *const of_each_card[] = {"<mark>", "allowed: n<", "an ordinary input"};
    FOR_EACH (part, of_each_card) {
        assert_string_equal(shell("grep -o '%s' r.html | wc -l", *part)->out, "2\n");
    }
}

TEST(one_seed_gives_one_search) {
    assert_int_equal(shell("for run in 1 2; do FAULTS=']<' " PROGRAM PARSES
                           "--no-store | grep -v '1 s at' | sort >$run; done; cmp 1 2")
                         ->status,
                     0);
}

TEST(a_saved_family_fails_the_gate_until_it_is_fixed_or_accepted) {
    assert_int_equal(shell("FAULTS=']' " PROGRAM PARSES "--out kept")->status, 1);
    assert_int_equal(
        shell("FAULTS=']' " UNSEEDED "--max-size 512 replay kept/parses/family-*.yaml")->status, 1);
    assert_int_equal(
        shell("FAULTS=']' " UNSEEDED "--max-size 512 replay kept/parses/witness.yaml")->status, 1);
    assert_int_equal(
        shell("FAULTS= " UNSEEDED "--max-size 512 replay kept/parses/family-*.yaml")->status, 0);
    assert_string_equal(shell("FAULTS= " UNSEEDED "expand kept/parses/family-*.yaml --size 5")->out,
                        "]]]]]");
    const shell_result *run = shell("FAULTS= " UNSEEDED PARSES "--out kept");
    assert_contains(run->out, ".yaml ran first, and does not grow too fast");
    assert_int_equal(run->status, 0);

    shell("sed -i 's/accepted: false/accepted: true/' kept/parses/family-*.yaml");
    run = shell("FAULTS=']' " PROGRAM PARSES "--out kept");
    assert_contains(run->out, "\"]\" * n  (accepted)");
    assert_int_equal(run->status, 0);
    assert_int_equal(shell("FAULTS=']<' " PROGRAM PARSES "--out kept")->status, 1);
}

TEST(a_family_can_be_written_by_hand) {
    shell("mkdir -p hand/keyword; printf '%%s\\n' 'format: 2' 'property: keyword' 'kind: family' "
          "'size: 100' 'choices:' '  text:' "
          "'  - {of: \"<\"}' '  - {times: 1, of: [\"Zq7#kw\", {counter: 1}]}' "
          ">hand/keyword/mine.yaml");
    assert_string_equal(shell(UNSEEDED "expand hand/keyword/mine.yaml --size 22")->out,
                        "<Zq7#kw0Zq7#kw1Zq7#kw2");
    assert_int_equal(shell(UNSEEDED "--max-size 1024 --filter keyword --out hand")->status, 1);
    shell("sed -i 's/times: 1/times: 99/' hand/keyword/mine.yaml");
    const shell_result *run = shell(UNSEEDED "--max-size 1024 --filter keyword --out hand");
    assert_contains(run->out, "mine.yaml could not be measured");
    assert_int_equal(run->status, 1);
}

TEST(a_cost_that_is_linear_in_a_lengthening_part_passes) {
    written_file("ramp.yaml", "format: 2\nproperty: counts_a_letter\nkind: family\nsize: 100\n"
                              "choices:\n  text:\n  - {times: 1, of: [{lengthening: \"a\"}]}\n"
                              "  - {times: 1, of: [\"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb\"]}\n");
    assert_int_equal(shell(UNSEEDED "--max-size 4096 replay ramp.yaml")->status, 0);
    assert_int_equal(shell("FAULTS= " UNSEEDED "--max-size 4096 replay ramp.yaml")->status, 1);
}

TEST(samples_and_words_lead_to_what_chance_does_not) {
    shell("mkdir samples; echo 'x Zq7#kw y' >samples/a; echo 'kw=\"Zq7\\x23kw\"' >words");
    assert_int_equal(shell(PROGRAM "--no-store --max-size 1024 --filter keyword")->status, 0);
    assert_int_equal(shell(PROGRAM "--no-store --filter has_no_keyword")->status, 0);
    static const char *const flags[] = {"--corpus samples", "--dictionary words"};
    FOR_EACH (flag, flags) {
        assert_contains(shell(PROGRAM "--no-store --max-size 1024 --filter keyword %s", *flag)->out,
                        "\"Zq7#kw\" * n\n");
        assert_contains(shell(PROGRAM "--no-store --filter has_no_keyword %s", *flag)->out,
                        "text = \"Zq7#kw\"\n");
    }
}

TEST(a_plain_file_is_replayed_or_made_a_pattern) {
    shell("(printf 'see: '; yes Zq7#kw | head -200 | tr '\\n' ' ') >slow.txt; printf 'harmless' "
          ">plain.txt");
    const shell_result *run =
        shell(UNSEEDED "growth --max-size 1024 --no-store --filter keyword --from slow.txt");
    assert_contains(run->out, "\"Zq7#kw\" * n\n");
    assert_int_equal(run->status, 1);
    assert_contains(
        shell(UNSEEDED "growth --max-size 1024 --no-store --filter keyword --from plain.txt")->out,
        "has no repeated part");
    assert_contains(shell(UNSEEDED "replay plain.txt --filter keyword")->out,
                    "text = \"harmless\"\n");
    assert_contains(shell(UNSEEDED "replay plain.txt")->err, "say with --filter");
}

TEST(each_failure_on_the_way_is_shrunk_and_saved_beside_the_families) {
    const shell_result *run =
        shell(PROGRAM "--steps 100 --max-size 512 --filter has_three_faults --json r.json");
    assert_contains(run->out, "n^2   \"]\" * n\n");
    assert_contains(run->out, "SIGABRT");
    assert_contains(run->out, "bbbbbbbb\") == NULL");
    assert_contains(file_text("r.json"), "\"other_failures\": [\n");
    assert_string_equal(shell("ls .quench/has_three_faults | grep -c failure")->out, "2\n");
}

TEST(jobs_and_shards_share_a_run_that_has_a_time_limit) {
    assert_contains(
        shell("FAULTS=']' " PROGRAM PARSES "--no-store --time-limit-ms 1500 --jobs 2")->out,
        "n^2   \"]\" * n\n");
    shell("i=0; for faults in '' ']' ']<'; do i=$((i+1)); FAULTS=$faults " PROGRAM PARSES
          "growth --no-store --time-limit-ms 1000 --shard $i/3 --json $i.json & done; wait");
    const shell_result *run = shell(UNSEEDED "merge 1.json 2.json 3.json --json all.json");
    assert_int_equal(run->status, 1);
    assert_string_equal(shell("grep -c '\"pattern\"' all.json")->out, "2\n");
}
