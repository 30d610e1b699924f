/* The texts of languages: their spread, and how they are searched, shrunk and saved. */
#include "support/support.h"

#include <jansson.h>

static char json_grammar[2000];

static const qn_gen *json(size_t max_len) {
    return qn_grammar(json_grammar, NULL, 0, max_len);
}

static void load_json_grammar(void) {
    (void)snprintf(json_grammar, sizeof json_grammar, "%s",
                   file_text(SOURCE "/bench/real/grammars/json.abnf"));
}

typedef struct census {
    size_t types[JSON_NULL + 1];
    size_t tenths[11]; /* of the greatest length */
    size_t refused;
} census;

BODY(loads_in_jansson) {
    census *seen = user;
    QN_DRAW(char *, text, json(500));
    json_error_t error;
    json_t *value = json_loads(text, JSON_DECODE_ANY, &error);
    seen->tenths[strlen(text) / 50]++;
    if (value == NULL) {
        const enum json_error_code code = json_error_code(&error);
        QN_ASSERTF(code == json_error_null_character || code == json_error_null_byte_in_key ||
                       code == json_error_numeric_overflow ||
                       strstr(error.text, "invalid Unicode") != NULL,
                   "%s", error.text);
        seen->refused++;
        return;
    }
    seen->types[json_typeof(value)]++;
    json_decref(value);
}

TEST(json_is_valid_and_of_every_type_and_length) {
    load_json_grammar();
    census seen = {0};
    assert_status(RUN(loads_in_jansson, &seen, .seed = 1, .tests = 10000, .isolation = "none"),
                  QN_PASSED);
    FOR_EACH (count, seen.types) {
        assert_between(*count, 20, 6000);
    }
    for (size_t i = 0; i < 10; i++) {
        assert_between(seen.tenths[i], 100, 7000);
    }
    assert_between(seen.refused, 1, 4000);
}

/* Whether an object has an array that has `true`. */
static bool has_fault(const json_t *value, bool is_member) {
    bool has = false;
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        has |= (is_member && json_is_true(item)) || has_fault(item, false);
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member) {
        has |= has_fault(member, true);
    }
    return has;
}

BODY(nested_fault) {
    QN_DRAW(char *, text, json(400));
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    const bool has = has_fault(value, false);
    json_decref(value);
    QN_ASSERT(!has);
}

TEST(a_nested_failure_shrinks_to_its_minimum) {
    load_json_grammar();
    for (uint64_t seed = 1; seed <= 100; seed++) {
        assert_values(RUN(nested_fault, NULL, .seed = seed, .tests = 10000, .isolation = "none"),
                      QN_FAILED, "text = \"{\\\"\\\":[true]}\"");
    }
}

BODY(nests_deeply) {
    QN_DRAW(char *, text, json(200));
    size_t depth = 0;
    for (; *text == '[' || *text == ' '; text++) {
        depth += *text == '[';
    }
    qn_maximize(depth);
}

TEST(a_search_grafts_rules) {
    load_json_grammar();
    FOR_SEEDS (seed) {
        assert_between(qn_result_best(RUN(nests_deeply, NULL, .seed = seed, .steps = 5000), NULL),
                       60, 100);
    }
}

static const char *const entry = "entry = date \":\" 1*3%x61-63\ndate = <a day of the year>";

BODY(replaced_rule) {
    const qn_gen *date = QN_ONE_OF(QN_CONSTANT(char *, "02-28"), QN_CONSTANT(char *, "12-31"));
    QN_DRAW(char *, text, qn_with_rule(qn_grammar(entry, "entry", 0, 20), "date", date));
    QN_ASSERT(text[0] == '0' || strchr(text, 'b') == NULL);
}

TEST(a_rule_can_be_a_generator) {
    assert_values(RUN(replaced_rule, NULL, .seed = 1), QN_FAILED, "text = \"12-31:b\"");
}

BODY(octets) {
    QN_DRAW_LIST(uint8_t, bytes, qn_grammar_bytes("frame = %x00 1*%xF0-FF", NULL, 0, 9));
    QN_ASSERT(bytes.len < 3 && bytes.items[0] == 0 && bytes.items[1] >= 0xF0);
}

TEST(a_grammar_can_give_bytes) {
    assert_values(RUN(octets, NULL, .seed = 1), QN_FAILED, "bytes = \"\\x00\\xf0\\xf0\"");
}

BODY(near_miss) {
    QN_DRAW(char *, text, qn_with_near_misses(qn_regex("<[a-z]{3}>", 0, 9)));
    QN_ASSERT(strlen(text) != 4 || strchr(text, '>') != NULL);
}

TEST(near_misses_leave_the_language) {
    const qn_result *result = RUN(near_miss, NULL, .seed = 1, .tests = 1000);
    assert_status(result, QN_FAILED);
    assert_contains(qn_result_values(result), "aaa\"");
}

BODY(starts_from_text) {
    const char *start = "[1, {\"rare key\": 2}]";
    QN_DRAW(char *, text, qn_starting_from(json(100), &start, 1));
    qn_maximize(0);
    QN_ASSERT(strstr(text, "rare key") == NULL);
}

TEST(a_starting_text_is_parsed_and_shrinks_within_the_language) {
    load_json_grammar();
    assert_values(RUN(starts_from_text, NULL, .seed = 1, .steps = 20), QN_FAILED,
                  "text = \"\\\"rare key\\\"\"");
}

TEST(a_saved_text_outlives_a_change_of_the_pattern) {
    assert_contains(shell("PATTERN='x[0-9]+' " SUBJECT " --seed 1")->out, "text = \"x77\"");
    assert_contains(shell("cat .quench/*/failure-*.yaml")->out, "x77");
    assert_contains(
        shell("PATTERN='[a-z]+(-|\\d*)' " SUBJECT " replay .quench/*/failure-*.yaml")->out,
        "text = \"x77\"");
}

/* Each key is compared with those before it, up to an equal one. */
BODY(distinct_keys) {
    QN_DRAW(char *, text,
            qn_grammar("all = \"{\" *( 1*ALPHA *DIGIT \";\" ) \"}\"", NULL, 0, qn_size()));
    size_t steps = 1;
    for (const char *key = text + 1; *key != '}'; key = strchr(key, ';') + 1) {
        const size_t len = strcspn(key, ";") + 1;
        for (const char *other = text + 1; steps++, strncmp(other, key, len) != 0;) {
            other = strchr(other, ';') + 1;
        }
    }
    qn_maximize(steps);
}

TEST(a_family_comes_from_a_repeat_with_distinct_keys) {
    const qn_result *result = RUN(distinct_keys, NULL, .seed = 1, .growth = QN_O_N_LOG_N,
                                  .max_size = 4096, .steps = 3000);
    assert_status(result, QN_FAILED);
    assert_contains(qn_result_report(result), "{i};\" * n");
}
