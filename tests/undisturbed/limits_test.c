/* Our limits, timers and scratch folder do not disturb a subject that is correct. */
#include "support/support.h"

#define REPLAY "'" QUENCH "' replay sample --fail-on-exit any "

TEST(only_what_a_program_really_takes_counts_against_it) {
    static const char *const rows[][2] = {
        {"memfd", "passed"},
        {"sparse", "passed"},
        {"shared", "passed"},
        {"copied", "ran out of memory"},
        {"file", "wrote more than 256 MB"},
        {"deleted-file", "wrote more than 256 MB"},
    };
    written_file("sample", "a");
    FOR_EACH (row, rows) {
        const shell_result *run =
            shell(REPLAY "--memory-limit-mb 200 -- '" PROGRAM "' %s", (*row)[0]);
        assert_contains(run->out, (*row)[1]);
        assert_int_equal(run->status, strcmp((*row)[1], "passed") != 0);
    }
}

TEST(a_programs_relative_paths_lead_where_they_did) {
    static const char *const commands[] = {
        "test -f cls/M",
        "test -d cls/",
        "ls cls",
        "ls ../beside",
        "ls ../here/cls/M",
        "ls 'odd name, (1)'",
        "grep --file=cls/M cls/M",
        "grep --file=list list",
        "grep '--file=odd name, (1)/M' list",
        "grep -fcls/M list",
        "grep -R --include=M word .",
        "sh -c 'ls $(echo $0 | tr : \" \")' cls:../beside",
        "sh -c 'ls $CLASSPATH'",
        "sh script.sh",
        /* Words that only look like paths are not changed. */
        "expr length . = 1 '&' length cls = 3 '&' length .. = 2",
    };
    shell("mkdir -p beside here/cls here/from_variable 'here/odd name, (1)'; cd here;"
          "echo word | tee sample list cls/M 'odd name, (1)/M'");
    written_file("here/script.sh", "ls \"$(dirname \"$0\")/list\"\n");
    FOR_EACH (command, commands) {
        const shell_result *run =
            shell("cd here; CLASSPATH=from_variable " REPLAY "-- %s 2>&1", *command);
        assert_contains(run->out, "passed");
        assert_int_equal(run->status, 0);
    }
}

TEST(what_a_program_was_not_given_is_out_of_its_way) {
    written_file("sample", "a");
    written_file("litter.sh", "echo theirs >log; echo theirs >new\n");
    shell("echo mine >log; mkdir given; echo mine >given/kept");
    assert_int_equal(shell(REPLAY "-- sh litter.sh given")->status, 0);
    assert_string_equal(shell("cat log given/kept new")->out, "mine\nmine\n");
}

TEST(a_time_is_placed_with_no_signal_or_timer_disturbed) {
    const shell_result *run =
        shell("'" SUBJECT "' --no-store --seed 1 --filter waits_between_its_work");
    assert_contains(run->out, "grows as n^");
    assert_contains(run->out, "spin");
    assert_lacks(run->out, "is false");
    assert_lacks(run->out, "signal");
}

TEST(a_worker_whose_memory_builds_up_is_not_interrupted) {
    const shell_result *run = shell("'" SUBJECT "' --no-store --seed 1 --filter fills_a_cache");
    assert_contains(run->out, "1 passed");
}
