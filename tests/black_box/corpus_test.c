/* Every sample of a corpus runs, whole, before anything else. */
#include "support/support.h"

static void check_text(const uint8_t *bytes, size_t len) {
    QN_ASSERT(len < 7 || memcmp(bytes + len - 7, "Zq7#kw!", 7) != 0);
}

BODY(draws_bytes) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, qn_size()));
    check_text(bytes.items, bytes.len);
}

BODY(checks_its_second_text) {
    QN_DRAW(char *, first, qn_string(0, 20));
    QN_DRAW(char *, second, qn_string(0, 20));
    QN_ASSERT(first != NULL);
    check_text((const uint8_t *)second, strlen(second));
}

BODY(draws_a_number) {
    QN_DRAW(int, number, qn_int(0, 9));
    QN_ASSERT(number < 10);
}

static void write_samples(void) {
    shell("mkdir -p samples/.deep; for i in $(seq 50); do echo $i >samples/$i; done; "
          "printf '%%0500dZq7#kw!' 0 >samples/.deep/.bad");
}

TEST(the_last_and_longest_sample_runs_whatever_the_budget) {
    write_samples();
    assert_values(RUN(draws_bytes, NULL, .corpus = "samples", .tests = 1, .seed = 1), QN_FAILED,
                  "bytes = \"Zq7#kw!\"");
    assert_status(RUN(draws_bytes, NULL, .corpus = "samples", .steps = 2, .seed = 1), QN_FAILED);
}

TEST(each_text_of_a_case_takes_each_sample) {
    assert_status(
        RUN(checks_its_second_text, NULL, .corpus = written_file("bad", "Zq7#kw!"), .seed = 1),
        QN_FAILED);
}

TEST(a_propertys_own_corpus_must_be_of_use_to_it) {
    const qn_result *result =
        RUN(draws_a_number, NULL, .corpus = written_file("sample", "a"), .seed = 1);
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_report(result), "no case drew a text or bytes");
}

TEST(looping_links_are_read_once) {
    shell("mkdir samples; echo a >samples/a; ln -s . samples/b; ln -s . samples/c; "
          "ln -s a samples/d; ln -s nowhere samples/e; ln -s f samples/f");
    assert_contains(qn_result_report(RUN(draws_bytes, NULL, .corpus = "samples", .seed = 1)),
                    " 1 sample ran first");
}

TEST(every_subcommand_runs_the_samples) {
    static const char *const commands[] = {"run --steps 1",
                                           "run --time-limit-ms 1",
                                           "run --shard 1/2",
                                           "run --jobs 2 --restarts 1",
                                           "bench --steps 1",
                                           "growth --steps 1",
                                           "tune"};
    write_samples();
    FOR_EACH (command, commands) {
        const shell_result *run =
            shell("'" SUBJECT "' %s --filter searched --no-store --corpus samples", *command);
        assert_contains(run->out, "it began as the sample samples/.deep/.bad");
        assert_int_equal(run->status, 1);
    }
}

TEST(a_shared_corpus_is_only_for_the_properties_that_draw_text) {
    const shell_result *run =
        shell("'" SUBJECT "' --no-store --strict --corpus %s", written_file("sample", "a"));
    assert_contains(run->out, "takes no samples");
    assert_int_equal(run->status, 0);
}

TEST(a_program_gets_a_sample_that_is_outside_its_grammar) {
    written_file("digits.abnf", "digits = *DIGIT\n");
    const shell_result *run = shell("'" QUENCH "' --no-store --steps 1 --grammar digits.abnf "
                                    "--corpus %s --fail-on-exit 0 -- grep -q x",
                                    written_file("sample", "1x"));
    assert_contains(run->out, "it began as the sample sample");
    assert_int_equal(run->status, 1);
}
