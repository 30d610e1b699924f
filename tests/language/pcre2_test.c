/* PCRE2 is the judge of what a regular expression matches. */
#include "support/support.h"

#include <yaml.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef struct expression {
    const char *pattern;
    pcre2_code *code;
    pcre2_match_data *match;
} expression;

static bool matches(const expression *self, const char *text) {
    return pcre2_match(self->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0,
                       PCRE2_ANCHORED | PCRE2_ENDANCHORED, self->match, NULL) >= 0;
}

BODY(texts_match) {
    const expression *self = user;
    QN_DRAW(char *, text, qn_regex(self->pattern, 0, 300));
    QN_ASSERT(matches(self, text));
    qn_maximize((double)(strlen(text) % 7));
}

/* Half of the cases are edits, since a search makes them. */
static const qn_result *check(const char *pattern, int64_t steps) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    expression self = {
        pattern,
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &error, &offset, NULL),
        pcre2_match_data_create(1, NULL)};
    assert_non_null(self.code);
    const qn_result *result =
        RUN(texts_match, &self, .seed = 1, .steps = steps, .isolation = "none");
    pcre2_match_data_free(self.match);
    pcre2_code_free(self.code);
    return result;
}

TEST(each_piece_of_syntax_means_what_it_does_in_pcre2) {
    static const char *const patterns[] = {"",
                                           "a|b|",
                                           "[^a-y]\\W\\D\\S.",
                                           "[]a][^]b][a\\]-][-a][\\d-][\\b]",
                                           "\\t\\n\\r\\f\\x41\\x{20AC}\\.\\\\\\/\\0101",
                                           "(a)(?:b)(?P<c>c)(?<d>d)",
                                           "a{2}b{1,}c{0,3}d*?e+?f??g{1,2}?",
                                           "a{b}{,x}{}{ }",
                                           "[^\\v]+\\v[\\v]",
                                           "\\e\\a\\cA\\Z",
                                           "^a+$",
                                           "\\Aa*\\z",
                                           "(?m)(^a$\\n)*b",
                                           "(?s).+",
                                           "[a ]*\\b[a ]*\\B[a ]*",
                                           "(?i)abc[d-f][^g]",
                                           "a(?i:b)c(?i)d(?-i)e",
                                           "é+[α-ω🙂]*",
                                           "(a*)*(b?)+(|c){3}"};
    FOR_EACH (pattern, patterns) {
        print_message("%s\n", *pattern);
        assert_status(check(*pattern, 500), QN_PASSED);
    }
}

TEST(the_expressions_of_uap_core_are_honored) {
    FILE *file = fopen(UAP_REGEXES, "r");
    assert_non_null(file);
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    assert_true(yaml_parser_load(&parser, &document));
    size_t count = 0;
    size_t refused = 0;
    for (const yaml_node_t *node = document.nodes.start; node + 1 < document.nodes.top; node++) {
        if (node->type == YAML_SCALAR_NODE &&
            strcmp((const char *)node->data.scalar.value, "regex") == 0) {
            const char *pattern = (const char *)node[1].data.scalar.value;
            const qn_result *result = check(pattern, 10 * (int64_t)seed_count);
            count++;
            if (qn_result_status(result) != QN_PASSED) {
                print_message("%s\n%s", pattern, qn_result_report(result));
                assert_status(result, QN_ERROR);
                refused++;
            }
        }
    }
    print_message("%zu of %zu were refused\n", refused, count);
    assert_between(count, 1000, 2000);
    assert_between(refused, 0, 0.01 * (double)count);
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    (void)fclose(file);
}
