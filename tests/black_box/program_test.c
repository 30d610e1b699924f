/* The quench command, and qn_run_program. */
#include "support/support.h"

#define COMMAND "mkdir -p scratch; printf 'a!' >sample; TMPDIR=$PWD/scratch '" QUENCH "' "
#define SEARCH COMMAND "--seed 1 --steps 20 --max-size 8 --corpus sample "

/* What is left when a worker is killed goes a moment later. */
static void assert_nothing_is_left(void) {
    assert_int_equal(shell("for try in $(seq 200); do [ -z \"$(ls scratch; pgrep -f '^" PROGRAM
                           " ')\" ] && exit; sleep 0.05; done; exit 1")
                         ->status,
                     0);
}

TEST(a_crash_is_shrunk_saved_and_replayed) {
    static const char *const ways[] = {"", "@@"};
    FOR_EACH (way, ways) {
        const shell_result *run = shell(SEARCH "--json r.json -- '" PROGRAM "' crash %s", *way);
        assert_contains(run->out, "killed by signal 6");
        assert_contains(run->out, "last words");
        assert_contains(run->out, "input = \"\\x00!\"");
        assert_int_equal(run->status, 1);
        assert_int_equal(
            shell("eval \"$(sed -n 's/.*\"replay\": \"\\(.*\\)\",/\\1/p' r.json)\"")->status, 1);
    }
    assert_int_equal(shell(COMMAND "replay .quench/*/crash-* -- '" PROGRAM "' crash")->status, 1);
    assert_int_equal(shell(COMMAND "replay .quench/*/crash-* -- '" PROGRAM "' none")->status, 0);
}

TEST(limits_hold_and_nothing_is_left) {
    assert_contains(
        shell(SEARCH "--no-store --max-shrinks 2 --case-timeout-ms 300 -- '" PROGRAM "' hang")->out,
        "hung: ");
    assert_nothing_is_left();
    assert_contains(shell(COMMAND "replay sample --case-timeout-ms 300 -- '" PROGRAM "' hang")->out,
                    "hung: ");
    assert_contains(
        shell(COMMAND "replay sample --memory-limit-mb 100 -- '" PROGRAM "' memory")->out,
        "ran out of memory");
    assert_contains(shell(COMMAND "replay sample -- yes")->out, "wrote more than 256 MB");
    assert_int_equal(shell(SEARCH "--no-store -- '" PROGRAM "' litter")->status, 0);
    assert_nothing_is_left();
    assert_int_not_equal(shell("ls litter")->status, 0);
}

TEST(a_status_fails_only_if_the_user_says_so) {
    assert_int_equal(shell(SEARCH "--no-store -- '" PROGRAM "' status")->status, 0);
    assert_int_equal(shell(SEARCH "--no-store --fail-on-exit 1,2 -- '" PROGRAM "' status")->status,
                     0);
    assert_contains(shell(SEARCH "--no-store --fail-on-exit 1,70 -- '" PROGRAM "' status")->out,
                    "the status 70");
    assert_int_equal(shell(SEARCH "--no-store --fail-on-exit any -- '" PROGRAM "' status")->status,
                     1);
}

TEST(a_family_is_found_by_output_and_expanded_with_no_program) {
    const shell_result *run =
        shell("printf ']]]]]]]]]]]]' >slow;" COMMAND
              "growth --from slow --max-size 512 --cost output -- '" PROGRAM "' echo");
    assert_contains(run->out, "n^2   \"]\" * n\n");
    assert_int_equal(run->status, 1);
    written_file("mine.yaml", "format: 2\nproperty: any\nkind: family\nsize: 9\n"
                              "choices: {text: [{times: 1, of: {escaped bytes: ']\\x00'}}]}\n");
    assert_string_equal(shell(COMMAND "expand mine.yaml --size 4 | tr '\\0' 0")->out, "]0]0");
    assert_string_equal(shell(COMMAND "sample 'range(3, 3)' --count 1")->out, "3\n");
}

TEST(mistakes_are_named) {
    static const struct {
        const char *arguments;
        const char *message;
        int status;
    } rows[] = {
        {"growth -- no-such-program", "there is no such program on the PATH", 2},
        {"-- ./sample", "cannot run ./sample: Permission denied", 2},
        {"growth", "growth needs a program after --", 2},
        {"--fail-on-exit 1,x -- wc", "--fail-on-exit cannot be", 2},
        {"--steps 20 -- '" PROGRAM "'", "usage: program FAULT", 1},
    };
    FOR_EACH (row, rows) {
        const shell_result *run = shell(COMMAND "--no-store %s 2>&1", row->arguments);
        assert_contains(run->out, row->message);
        assert_int_equal(run->status, row->status);
    }
}

TEST(the_manual_and_the_completion_agree_with_the_command) {
    assert_string_equal(shell("'" QUENCH "' --help >help; sed 's/\\\\//g' '" SOURCE
                              "/command/quench.1' | grep -o -- '--[a-z][a-z-]*' | while read -r "
                              "flag; do grep -q -- \"^  $flag \" help || echo $flag; done")
                            ->out,
                        "");
    written_file("complete.bash", ". \"$1\"; COMP_WORDS=(quench \"$3\"); COMP_CWORD=1; _quench "
                                  "\"$2\"; echo \"${COMPREPLY[@]}\"");
    assert_string_equal(shell("for word in gr --corp; do bash complete.bash '" SOURCE
                              "/command/quench.bash' '" QUENCH "' $word; done")
                            ->out,
                        "growth\n--corpus\n");
}

BODY(counts_bytes) {
    QN_DRAW(char *, text, qn_string(0, 50));
    const qn_program_run *run =
        qn_run_program((const char *const[]){"wc", "-c", NULL}, text, strlen(text));
    QN_ASSERT_EQ(run->status, 0);
    QN_ASSERT_EQ(run->output_bytes, run->output_len);
    QN_ASSERT_LT(strtol(run->output, NULL, 10), 3);
}

TEST(a_property_runs_a_program) {
    assert_values(RUN(counts_bytes, NULL, .seed = 1), QN_FAILED, "text = \"aaa\"");
}

TEST(a_grammar_gives_the_inputs) {
    written_file("g.abnf", "other = \"b\"\ninput = 1*3%x78-7A [ \"!\" ]\n");
    const shell_result *run = shell(
        COMMAND "--no-store --seed 1 --steps 200 --grammar g.abnf:input -- '" PROGRAM "' crash");
    assert_contains(run->out, "input = \"x!\"");
    assert_contains(run->out, "--grammar g.abnf:input");
    assert_contains(shell(COMMAND "--grammar g.abnf:none -- wc")->err, "no rule none");
    assert_contains(shell(COMMAND "--near-misses -- wc")->err, "need a --grammar");
}
