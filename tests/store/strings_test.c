/* Texts and bytes in saved cases. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' "

TEST(a_text_is_saved_by_value_so_a_new_word_or_letter_does_not_change_it) {
    shell(PROGRAM "--filter has_no_select --seed 1");
    assert_contains(shell("cat .quench/*/*")->out,
                    "choices:\n  query: \"* from \"\n  name: \"y\\n\"\n");
    const shell_result *run = shell("FIRST_WORD=0 " PROGRAM "replay .quench/*/*");
    assert_contains(run->out, "query = \"* from \"");
    assert_lacks(run->out, "was saved");
    assert_int_equal(run->status, 1);
}

TEST(a_text_that_its_generator_can_no_longer_make_keeps_the_rest_and_says_so) {
    shell(PROGRAM "--filter has_no_select --seed 1");
    const shell_result *run = shell("FIRST_WORD=3 " PROGRAM "replay .quench/*/*");
    assert_contains(run->out, "query = \"from \"");
    assert_contains(run->out, "the draws have changed since");
    assert_contains(run->out, "it is not known to be fixed");
    assert_int_not_equal(run->status, 0);
}

TEST(any_bytes_come_back_as_they_were_and_stay_arrays_in_json) {
    FOR_SEEDS (seed) {
        const shell_result *run =
            shell("rm -rf .quench; " PROGRAM "--filter any_bytes --json a.json --seed %d | grep sum"
                  " >before; " PROGRAM "replay .quench/*/* | grep sum | cmp - before",
                  (int)seed);
        assert_int_equal(run->status, 0);
        assert_contains(file_text("before"), "sum == 0 is false");
        assert_contains(file_text("a.json"), "\"bytes\": [");
    }
}

TEST(a_wrong_escape_is_refused_with_its_place) {
    static const char *const escapes[] = {"ab\\q", "ab\\x4", "ab\\x{00f}", "ab\\x{00", "ab\\"};
    FOR_EACH (escape, escapes) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "format: 2\nproperty: any_bytes\nkind: failure\n"
                       "choices:\n  bytes: {escaped bytes: '%s'}\nsize: 1\n",
                       *escape);
        const shell_result *run = shell(PROGRAM "replay %s", written_file("case.yaml", text));
        assert_contains(run->err, "case.yaml:5:26: character 3 of the bytes begins no escape");
        assert_int_equal(run->status, 2);
    }
}

TEST(a_megabyte_takes_at_most_four_on_disk) {
    for (int seed = 1; seed <= 3; seed++) {
        const shell_result *run = shell("rm -rf .quench; BYTES=1048576 " PROGRAM
                                        "--filter any_bytes --seed %d >/dev/null\n"
                                        "cat .quench/*/* | wc -c",
                                        seed);
        assert_between(strtod(run->out, NULL), 1 << 20, 4 << 20);
    }
}

TEST(a_long_input_shrinks_to_the_one_byte_that_matters) {
    assert_lacks(shell(PROGRAM "--filter long_input --seed 1")->out, "cut short");
    assert_string_equal(
        shell("sed -n '/^choices/,$p' .quench/*/* | grep -v ^size | tr -d '0\\n '")->out,
        "choices:bytes:{escapedbytes:'\\x{}d\\x{}'}");
}
