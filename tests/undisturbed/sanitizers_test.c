/* The user's own options for sanitizers are kept, and no report passes because of them. */
#include "support/support.h"

/* Older sanitizers do not expect as much randomness in addresses as newer kernels have. */
#define RUN_WITH "printf a >sample; FAULT=%s %s='%s' setarch -R "
#define FAULTY "'" BUILT "/faulty-"
#define BRIEFLY " --no-store --seed 1 --max-shrinks 2"

static const struct {
    const char *sanitizer;
    const char *fault;
    const char *variable;
} faults[] = {
    {"address", "overflow", "ASAN_OPTIONS"},     {"address", "leak", "ASAN_OPTIONS"},
    {"address", "leak", "LSAN_OPTIONS"},         {"leak", "leak", "LSAN_OPTIONS"},
    {"undefined", "undefined", "UBSAN_OPTIONS"}, {"thread", "race", "TSAN_OPTIONS"},
    {"memory", "uninitialized", "MSAN_OPTIONS"},
};

static const char *const options[] = {"symbolize=0",
                                      "symbolize=0:exitcode=0:abort_on_error=0:halt_on_error=0",
                                      "symbolize=0 exitcode=0 halt_on_error=1"};

TEST(a_programs_report_fails_whatever_the_options) {
    need(BUILT "/faulty-program-address");
    FOR_EACH (row, faults) {
        FOR_EACH (option, options) {
            const shell_result *run =
                shell(RUN_WITH "'" QUENCH "' replay sample -- " FAULTY "program-%s' 2>&1",
                      row->fault, row->variable, *option, row->sanitizer);
            assert_contains(run->out, "Sanitizer");
            assert_contains(run->out, "killed by signal 6");
            assert_int_equal(run->status, 1);
        }
        assert_int_equal(shell(RUN_WITH "'" QUENCH "' replay sample -- " FAULTY "program-%s'",
                               "none", row->variable, options[0], row->sanitizer)
                             ->status,
                         0);
    }
}

TEST(a_report_in_our_own_processes_fails_whatever_the_options) {
    static const char *const ways[][2] = {
        {"property", BRIEFLY},
        {"property", BRIEFLY " --isolation none"},
        {"harness", BRIEFLY " --steps 20 --corpus sample"},
        {"harness", " ./sample"},
    };
    need(BUILT "/faulty-program-address");
    FOR_EACH (row, faults) {
        for (size_t i = 0; i < COUNT(options) && strcmp(row->sanitizer, "memory") != 0; i++) {
            FOR_EACH (way, ways) {
                const shell_result *run =
                    shell(RUN_WITH FAULTY "%s-%s' %s 2>&1", row->fault, row->variable, options[i],
                          (*way)[0], row->sanitizer, (*way)[1]);
                if (run->status == 0 || strstr(run->out, "Sanitizer") == NULL) {
                    fail_msg("a %s under %s, with %s and%s, ended with %d:\n%s", (*way)[0],
                             row->sanitizer, options[i], (*way)[1], run->status, run->out);
                }
            }
        }
    }
}

/* The causes that evidence/agreement has no builds for. */
TEST(every_report_tells_of_it_and_each_printed_command_repeats_it) {
    static const char *const rows[][3] = {{"address", "overflow", "\"cause\": \"address\""},
                                          {"leak", "leak", "\"cause\": \"leak\""},
                                          {"undefined", "undefined", "\"cause\": \"undefined\""},
                                          {"thread", "race", "\"cause\": \"race\""}};
    static const char *const keys[] = {"replay", "rerun"};
    need(BUILT "/faulty-program-address");
    FOR_EACH (row, rows) {
        const shell_result *run =
            shell("rm -rf .quench; FAULT=%s setarch -R " FAULTY "property-%s' --seed 1 "
                  "--max-shrinks 2 --json out.json --junit out.xml --html out.html >report",
                  (*row)[1], (*row)[0]);
        assert_int_equal(run->status, 1);
        assert_contains(file_text("report"), "1 property: 1 failed");
        assert_contains(file_text("out.json"), (*row)[2]);
        assert_contains(file_text("out.xml"), "failures=\"1\" errors=\"0\"");
        assert_contains(file_text("out.html"), "1 failed");
        FOR_EACH (key, keys) {
            run = shell(
                "rm -f again.json; sed -n 's/^ *%s: \\(.*\\)/\\1 --json again.json/p' report |"
                "FAULT=%s setarch -R sh",
                *key, (*row)[1]);
            assert_int_equal(run->status, 1);
            assert_contains(file_text("again.json"), (*row)[2]);
        }
    }
}

TEST(the_options_are_kept) {
    static const char *const rows[][2] = {
        {"ASAN_OPTIONS", "detect_leaks=0"},
        {"LSAN_OPTIONS", "suppressions=known.supp"},
    };
    static const char *const commands[] = {
        "'" QUENCH "' replay sample -- " FAULTY "program-address'",
        FAULTY "property-address' --tests 3" BRIEFLY,
        FAULTY "harness-address' ./sample",
    };
    need(BUILT "/faulty-program-address");
    written_file("known.supp", "leak:faulty-\n");
    FOR_EACH (row, rows) {
        FOR_EACH (command, commands) {
            assert_int_equal(shell(RUN_WITH "%s", "leak", (*row)[0], (*row)[1], *command)->status,
                             0);
        }
    }
}
