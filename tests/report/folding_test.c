/* Long values are shown by their runs. */
#include "support/support.h"

#include "case/values.h"

static const char *shown(void (*print)(qn_printed *printed), qn_value_length length) {
    static qn_text text;
    qn_printed printed = {0};
    qn_print_token(&printed, QN_TOKEN_NAME, "xs");
    print(&printed);
    qn_print_token(&printed, QN_TOKEN_NOTE, "a note");
    qn_text_truncate(&text, 0);
    qn_text_add_value_lines(&text, &printed, "", length);
    QN_RELEASE(&printed.stream);
    return text.items;
}

static void print_integer(qn_printed *printed, int value) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", value);
    qn_print_token(printed, QN_TOKEN_INTEGER, digits);
}

static void print_runs(qn_printed *printed) {
    qn_print_token(printed, QN_TOKEN_LIST, "");
    for (int i = 0; i < 1000; i++) {
        print_integer(printed, i < 300   ? 7
                               : i < 302 ? 99 - i
                               : i < 600 ? 2 * (302 - i)
                                         : i % 2 * i);
    }
    qn_print_end(printed);
}

TEST(repeats_and_ramps_are_folded_but_not_in_a_file) {
    assert_string_equal(shown(print_runs, QN_FOLDED_VALUES),
                        "xs = [7] * 300 + [-201, -202] + [-2 i] * 298 + "
                        "[0, 601 + 2 i] * 200 (1000 items)\na note\n");
    assert_contains(shown(print_runs, QN_CUT_VALUES), "7, 7,\n  ..., 0, 993,");
    assert_lacks(shown(print_runs, QN_WHOLE_VALUES), "*");
}

static void print_short_run(qn_printed *printed) {
    qn_print_token(printed, QN_TOKEN_LIST, "");
    for (int i = 0; i < 100; i++) {
        print_integer(printed, i);
    }
    qn_print_end(printed);
}

TEST(what_fits_on_a_screen_stays_as_it_is) {
    assert_contains(shown(print_short_run, QN_FOLDED_VALUES), "49, 50, 51,");
}

static void print_many_runs(qn_printed *printed) {
    qn_print_token(printed, QN_TOKEN_LIST, "");
    for (int i = 0; i < 2000; i++) {
        print_integer(printed, i % 20 == 19 ? i * i : 5);
    }
    qn_print_end(printed);
}

TEST(runs_too_many_for_a_screen_are_abridged_instead) {
    const char *text = shown(print_many_runs, QN_FOLDED_VALUES);
    assert_lacks(text, "*");
    assert_contains(text, "3996001] (2000 items)");
}

static void print_calls(qn_printed *printed) {
    qn_print_token(printed, QN_TOKEN_CALLS, "");
    for (int i = 0; i < 201; i++) {
        qn_print_token(printed, QN_TOKEN_RECORD, i < 200 ? "put2" : "get");
        qn_print_token(printed, QN_TOKEN_NAME, "key");
        print_integer(printed, i + 1);
        qn_print_token(printed, QN_TOKEN_NAME, "text");
        qn_print_token(printed, QN_TOKEN_STRING, "a \" 5");
        qn_print_end(printed);
    }
    qn_print_end(printed);
}

TEST(a_run_of_calls_is_one_line) {
    assert_string_equal(shown(print_calls, QN_FOLDED_VALUES),
                        "xs = [\n  1-200. [put2(key = 1 + i, text = \"a \\\" 5\")] * 200\n"
                        "  201. get(key = 201, text = \"a \\\" 5\")\n]\na note\n");
}

static void print_text(qn_printed *printed) {
    char text[1002] = "x";
    for (size_t i = 1; i <= 1000; i++) {
        text[i] = "ba"[i % 2];
    }
    qn_print_token(printed, QN_TOKEN_STRING, text);
}

TEST(a_text_is_folded_too) {
    assert_string_equal(shown(print_text, QN_FOLDED_VALUES), "xs = \"x\" + \"ab\" * 500\na note\n");
}
