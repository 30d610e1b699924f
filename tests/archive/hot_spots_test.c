/* Hot spots and coverage, as a shell sees them. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "
#define REBUILT_PROGRAM "'" REBUILT_SUBJECT "' "
#define PLACES_AND_UTILITIES "sed -n 's/^place: .\\([a-z_]*\\).*/\\1/p; s/^utility: //p' "

TEST(each_hot_spot_is_another_place_in_metered_code_and_has_its_callers) {
    const shell_result *run = shell(PROGRAM "--filter spots --seed 1 --json spots.json");
    assert_contains(run->out, "\"hot spot 1\": 29");
    assert_contains(run->out, "in loop_on_c at subject.c:");
    assert_contains(run->out, "from parse at subject.c:");
    assert_contains(run->out, "text = \"aaaaaaaaaa\"");
    assert_contains(run->out, "text = \"bbbbbbbbbb\"");
    assert_lacks(run->out, "set_up");
    assert_contains(file_text("spots.json"), "\"place\": \"loop_on_b at subject.c:");
    assert_string_equal(shell("grep -h ^place: .quench/spots/*.yaml | sort | uniq -d")->out, "");
}

TEST(hot_spots_and_coverage_survive_a_merge) {
    const shell_result *run = shell(
        "run() { " PROGRAM "--filter spots --filter coverage --seed 1 --restarts 3 --steps 30 "
        "--max-shrinks none \"$@\" >/dev/null; }\n"
        "run --out whole --json whole.json\n"
        "for i in 1 2 3; do run --shard $i/3 --out store$i --json shard$i.json; done\n" PROGRAM
        "merge store? shard?.json --out merged --json merged.json >/dev/null\n"
        "facts() { grep -E '\"(label|place|best|step|blocks_reached)\"' $1; }\n"
        "diff <(facts whole.json) <(facts merged.json)\n"
        "diff <(" PLACES_AND_UTILITIES "whole/spots/*) <(" PLACES_AND_UTILITIES "merged/spots/*)");
    assert_string_equal(run->out, "");
    assert_contains(file_text("merged.json"), "\"label\": \"hot spot 3\"");
    assert_contains(shell("ls merged/spots merged/coverage")->out, "coverage-");
}

TEST(they_survive_a_kill) {
    shell("set -m; " PROGRAM "--filter endless >/dev/null & set +m\n"
          "until ls .quench/endless/coverage-* 2>/dev/null; do sleep 0.05; done; kill -KILL $!");
    const shell_result *run = shell(PROGRAM "--filter endless --steps 1");
    assert_contains(run->out, "saved best cases ran first");
    assert_contains(run->out, " of coverage ran first");
}

TEST(after_a_rebuild_a_hot_spot_keeps_its_place_and_is_scored_again) {
    shell(PROGRAM "--filter spots --seed 1");
    assert_contains(shell(PLACES_AND_UTILITIES ".quench/spots/*hot_spot_1.yaml")->out,
                    "loop_on_c\n29");
    const shell_result *run = shell(REBUILT_PROGRAM "replay .quench/spots/*hot_spot_1.yaml");
    assert_contains(run->out, "in loop_on_c at ");
    assert_lacks(run->out, "was saved");
    assert_contains(shell(REBUILT_PROGRAM "--filter spots --steps 1")->out, "had another utility");
    const char *saved = shell(PLACES_AND_UTILITIES ".quench/spots/*hot_spot_1.yaml")->out;
    assert_contains(saved, "loop_on_c\n");
    /* For each of ten letters, a compiler may give the block a turn more or less. */
    assert_between(strtod(strchr(saved, '\n'), NULL), 980, 1010);
}

TEST(a_search_for_coverage_goes_on_from_the_last) {
    const char *first = strstr(shell(PROGRAM "--filter coverage --seed 1")->out, "reached ");
    char reached[32];
    (void)snprintf(reached, sizeof reached, "%.*s", (int)strcspn(first, "\n"), first);
    assert_lacks(shell(PROGRAM "--filter coverage --steps 10 --seed 2 --no-store")->out, reached);
    assert_contains(shell(PROGRAM "--filter coverage --steps 10")->out, reached);
}
