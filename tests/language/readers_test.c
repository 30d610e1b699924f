/* What the readers of regular expressions and grammars take, and what they say of the rest. */
#include "support/support.h"

typedef struct source {
    const char *text;
    const char *expected;
    size_t min_len;
    size_t max_len;
} source;

BODY(fails_with_regex) {
    const source *own = user;
    QN_DRAW(char *, text, qn_regex(own->text, own->min_len, own->max_len ? own->max_len : 100));
    QN_ASSERT(text == NULL);
}

BODY(fails_with_grammar) {
    const source *own = user;
    QN_DRAW(char *, text,
            qn_grammar(own->text, NULL, own->min_len, own->max_len ? own->max_len : 100));
    QN_ASSERT(text == NULL);
}

static void check_refusal(body_fn *body, const source *row) {
    const qn_result *result = RUN(body, (void *)row, .seed = 1);
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_message(result), row->expected);
}

TEST(a_wrong_pattern_has_its_column_and_cause) {
    static const source rows[] = {{"ab(?=c)", "column 3: a look-ahead", 0, 0},
                                  {"é(?<!c)", "column 2: a look-behind", 0, 0},
                                  {"(a)\\1", "column 4: a back-reference", 0, 0},
                                  {"a(b", "column 2: ", 0, 0},
                                  {"ab)", "column 3: ", 0, 0},
                                  {"a[b", "column 2: ", 0, 0},
                                  {"[z-a]", "column 2: ", 0, 0},
                                  {"a|*", "column 3: ", 0, 0},
                                  {"a{3,2}", "column 2: ", 0, 0},
                                  {"a{,}", "column 2: this is a count only to some", 0, 0},
                                  {"a{,2}", "column 2: this is a count only to some", 0, 0},
                                  {"a{1, 2}", "column 2: this is a count only to some", 0, 0},
                                  {"a{99999}", "65535", 0, 0},
                                  {"a\\", "column 3: it ends too soon", 0, 0},
                                  {"a\xff", "UTF-8", 0, 0},
                                  {"abcdef", "no text has 0 to 5 bytes; the shortest has 6", 0, 5},
                                  {"a?", "no text has 2 to 5 bytes; the longest has 1", 2, 5},
                                  {"(ab)*", "some are shorter and some longer", 3, 3},
                                  {NULL, "the pattern is NULL", 0, 0}};
    FOR_EACH (row, rows) {
        check_refusal(fails_with_regex, row);
    }
}

TEST(a_wrong_grammar_has_its_line_column_and_cause) {
    static const source rows[] = {
        {"a = \"x\"\n  / b\n", "line 2, column 5: the rule b is not defined", 0, 0},
        {"a = b\nb = \"(\" b \")\"\n", "never end", 0, 0},
        {"a = \"x\"\na = \"y\"\n", "line 2, column 1: ", 0, 0},
        {"a = \"x\nb = \"y\"\n", "line 1, column 5: ", 0, 0},
        {"a = ( \"x\"\n", "line 1, column 5: ", 0, 0},
        {"a = %x42-41\n", "line 1, column 5: ", 0, 0},
        {"a = <a date>\n", "line 1, column 5: the rule a is in prose", 0, 0},
        {"; nothing\n", "no rule", 0, 0},
        {"\n\na = 7DIGIT", "line 3, column 1: no text has 0 to 5 bytes", 0, 5}};
    FOR_EACH (row, rows) {
        check_refusal(fails_with_grammar, row);
    }
}

TEST(sources_past_a_limit_are_refused) {
    enum {
        HUGE = 2 << 20
    };
    char *text = calloc(HUGE + 1, 1);
    memset(text, '(', 5000);
    check_refusal(fails_with_regex, &(source){.text = text, .expected = "200"});
    memcpy(text, (char[]){'a', '='}, 2);
    check_refusal(fails_with_grammar, &(source){.text = text, .expected = "200"});
    memset(text, 'a', 200000);
    check_refusal(fails_with_regex, &(source){.text = text, .expected = "100000"});
    memset(text, 'a', HUGE);
    check_refusal(fails_with_regex, &(source){.text = text, .expected = "1 MB"});
    free(text);
}

TEST(a_grammar_reads_the_same_however_it_was_saved) {
    static const char *const spellings[] = {
        "pair = key \"=\" 2%d48-57\nkey = %s\"Kx\" / %b1011010.1011010.1011010\n",
        "pair = key \"=\" 2%d48-57\r\nkey = %s\"Kx\"\r\nkey =/ %x5A.5A.5A",
        "\xef\xbb\xbfPAIR\xc2\xa0= \xc2\xa0Key \"=\" 2DIGIT ; a comment\nkey = %x4B.78\n",
        "   pair  =  key\n            ; between\n\t    \"=\" 2*2digit\n\n   key   =  %s\"Kx\"\n"};
    FOR_EACH (text, spellings) {
        assert_values(RUN(fails_with_grammar, &(source){.text = *text}, .seed = 1), QN_FAILED,
                      "text = \"Kx=00\"");
    }
}

TEST(only_a_page_break_is_skipped_as_one) {
    static const source rows[] = {
        {"a = \"x\"\n    \"y\" ; see [Page 12]\n", "text = \"xy\"", 0, 0},
        {"a = b ; see [Page 12]\nb = %s\"[Page 12\"\n", "text = \"[Page 12\"", 0, 0},
        {"a = %s\"x\" ; a comment\nRFC 2%s\"z\"\nRFC = %s\"y\"\n", "text = \"xyzz\"", 0, 0},
        {"a = \"x\"\n\nAuthor    Standards Track    [Page 12] \n\f\n"
         "RFC 9999    The \"a\" rule; and more    May 2000\n\n    \"y\"\n",
         "text = \"xy\"", 0, 0}};
    FOR_EACH (row, rows) {
        assert_values(RUN(fails_with_grammar, (void *)row, .seed = 1), QN_FAILED, row->expected);
    }
}

/* A crash, or a report of a sanitizer, fails it. */
BODY(reads_anything) {
    static const char *const pieces[] = {
        "a",  "b", "(", ")", "[",  "]",   "|",    "*",  "{2,3}", "\\",   "^", "$", "-", "?",
        "\n", " ", "=", "/", "\"", "%x4", "a = ", "=/", "\\b",   "(?i)", "é", "<", "2"};
    QN_DRAW(char *, text, qn_tokens(pieces, COUNT(pieces), 0, 14));
    QN_DRAW(bool, is_grammar, qn_bool());
    char grammar[100];
    (void)snprintf(grammar, sizeof grammar, "a = %s", text);
    (void)(is_grammar ? qn_grammar(grammar, NULL, 0, 50) : qn_regex(text, 0, 50));
}

TEST(the_readers_survive_any_source) {
    assert_status(RUN(reads_anything, NULL, .seed = 1, .tests = 20000), QN_PASSED);
}
