/* Known races are found with default settings, shrink to their fewest switches, and replay.
 * `./dev bench threads` does the same on more seeds. */
#include "support/support.h"

#define PROGRAM "'" RACES "' "

static const struct {
    const char *name;
    const char *message;
    const char *shown;
} races[] = {
    {"lost_update", "is false: 1 == 2", "add_one at races.c:5"},
    {"lock_order",
     "deadlock: thread 0 holds mutex A and awaits mutex B; thread 1 holds mutex B and awaits mutex "
     "A",
     "thread 0 took mutex A in transfer at properties.c:"},
    {"lost_wake_up", "deadlock: thread 0 awaits condition A", "wait_or_set at properties.c:"},
    {"aba", "is_owned[node] is false", " at races.c:"},
    {"unlinearizable_queue", "no serial order", ") -> -1\n"},
};

TEST(each_race_is_found_shrinks_to_one_preemption_and_replays) {
    FOR_EACH (race, races) {
        const shell_result *run = shell(PROGRAM "--seed 1 --filter %s | tee report", race->name);
        assert_contains(run->out, race->message);
        assert_contains(run->out, race->shown);
        assert_string_equal(shell("grep -c 'is preempted' report")->out, "1\n");
        /* With no PATH there is no addr2line to wait for. */
        run = shell("for run in $(seq 20); do PATH= " PROGRAM
                    "replay .quench/%s/failure-*; done | grep -cF '%s'",
                    race->name, race->message);
        assert_string_equal(run->out, "20\n");
    }
}

TEST(each_passes_once_it_is_corrected) {
    FOR_EACH (race, races) {
        const shell_result *run =
            shell("CORRECTED=1 " PROGRAM "--seed 1 --tests 1000 --filter %s", race->name);
        assert_contains(run->out, "passed 1000 tests");
    }
    assert_contains(shell("CORRECTED=1 " PROGRAM "--seed 1 --filter lock_order")->out,
                    "passed 10000 tests");
}

TEST(a_search_finds_the_most_retries) {
    const shell_result *run =
        shell(PROGRAM "--seed 1 --filter most_retries --steps 20000 --stop-at 27 --max-shrinks 0");
    const char *best = strstr(run->out, "utility: ");
    assert_non_null(best);
    assert_between(strtod(best + strlen("utility: "), NULL), 27, 30);
}
