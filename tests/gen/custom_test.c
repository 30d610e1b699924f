/* Users' own generators, shrinkers and names, and what qn_sample shows of them. */
#include "support/support.h"

static const char *sampled(const qn_gen *gen, size_t count, size_t depth) {
    FILE *file = fopen("sample.txt", "we");
    assert_true(depth > 0 ? qn_sample_shrinks(file, gen, count, depth, 1)
                          : qn_sample(file, gen, count, 1));
    assert_int_equal(fclose(file), 0);
    return file_text("sample.txt");
}

static void make_one(void *out, size_t size, qn_dice *dice, void *user) {
    (void)size;
    (void)dice;
    (void)user;
    *(int *)out = 1;
}

static bool one_to_zero(void *value, size_t index, void *user) {
    (void)user;
    const bool has_candidate = *(int *)value == 1 && index == 0;
    *(int *)value = 0;
    return has_candidate;
}

TEST(a_shrinker_from_one_to_zero_has_that_tree) {
    const qn_gen *one = qn_with_domain(QN_CUSTOM(int, make_one, NULL), qn_int(0, 1));
    assert_string_equal(sampled(one, 3, 0), "1\n1\n1\n");
    assert_string_equal(sampled(one, 10, 5), "1\n");
    assert_string_equal(sampled(qn_with_shrinker(one, one_to_zero, NULL), 10, 5), "1\n  0\n");
}

TEST(a_tree_of_candidates_is_cut_at_its_count_and_its_depth) {
    const char *tree = sampled(qn_int(1000, 1000000), 2, 1);
    assert_string_equal(strchr(tree, '\n'), "\n  1000\n  1001\n  ...\n");
}

/* An outsider, the value itself, a step back up, and last a step towards 50. */
static bool towards_fifty(void *value, size_t index, void *user) {
    (void)user;
    const int x = *(int *)value;
    const int candidates[] = {-5, x, x == 60 ? 61 : x, x > 50 ? x - 1 : x + 1};
    *(int *)value = candidates[index % COUNT(candidates)];
    return x != 50 && index < COUNT(candidates);
}

BODY(always_fails) {
    QN_DRAW_LIST(int, xs, qn_list(user, 2, 5));
    QN_DRAW(int, plain, qn_int(0, 100));
    QN_ASSERTF(xs.items[0] >= 0 && xs.items[1] >= 0, "outside the domain");
    QN_ASSERT(plain < 3);
}

TEST(a_shrinker_replaces_the_automatic_passes_and_cannot_leave_the_domain_or_loop) {
    void *gen = (void *)qn_with_shrinker(qn_int(0, 59), towards_fifty, NULL);
    FOR_SEEDS (seed) {
        assert_values(RUN(always_fails, gen, .seed = seed), QN_FAILED, "xs = [50, 50], plain = 3");
    }
    assert_values(RUN(always_fails, gen, .seed = 1, .isolation = "worker"), QN_FAILED,
                  "xs = [50, 50], plain = 3");
    gen = (void *)qn_with_shrinker(qn_int(60, 61), towards_fifty, NULL);
    assert_lacks(qn_result_report(RUN(always_fails, gen, .seed = 1)), "cut short");
}

TEST(no_shrink_keeps_a_value_while_the_rest_shrinks) {
    const qn_gen *kept =
        qn_no_shrink(qn_starting_from(qn_int(0, 1000), (int[]){777, 777, 777, 777, 777, 777}, 6));
    assert_values(RUN(always_fails, (void *)kept, .seed = 3), QN_FAILED,
                  "xs = [777, 777], plain = 3");
}

static const qn_gen *multiples(qn_arguments *arguments) {
    const int factor = (int)qn_take_integer(arguments, 1, 9);
    return qn_array(QN_CONSTANT(int, 2 * factor), 2);
}

TEST(expressions_give_what_they_name) {
    assert_null(qn_register("doubled", multiples));
    assert_string_equal(qn_register("doubled", multiples), "its name is taken");
    assert_string_equal(qn_register("9 lives", multiples), "its name is no C identifier");
    static const char *const rows[][2] = {
        {"doubled(4)", "[8, 8]\n"},
        {" list ( pair(range(10, 10), constant(true)) ,1, 1 ) ", "[{first = 10, second = true}]\n"},
        {"pair(constant('é\"'), float(0.5, 5e-1))", "{first = \"é\\\"\", second = 0.5}\n"},
        {"range(-0x10_0000_0000, -68719476736)", "-68719476736\n"},
        {"pair(string('x', 2, 2), bytes(0, 0))", "{first = \"xx\", second = \"\"}\n"},
        {"linear(3, 3)", "3\n"},
    };
    FOR_EACH (row, rows) {
        assert_string_equal(sampled(qn_arbitrary((*row)[0]), 1, 0), (*row)[1]);
    }
}

BODY(draws_an_expression) {
    QN_DRAW(int, x, qn_arbitrary(user));
}

TEST(a_bad_expression_gives_its_column_and_what_was_expected) {
    static const char *const rows[][2] = {
        {"", "column 1: expected a generator's name"},
        {"list(integr)", "column 6: no generator is named integr; did you mean integer?"},
        {"list(integer", "column 13: expected a comma or a closing bracket"},
        {"list(integer,)", "column 14: expected a generator's name, a number or a text"},
        {"list()", "column 6: expected a generator as argument 1 of list"},
        {"range(1)", "column 8: expected a whole number as argument 2 of range"},
        {"range(1.5, 2)", "column 7: expected a whole number"},
        {"range(5, 1)", "column 10: expected a number from 5 to"},
        {"range(1x, 2)", "column 7: expected a number, not 1x"},
        {"boolean(1)", "column 9: boolean takes no more arguments"},
        {"constant('é') x", "column 15: expected the end"},
        {"constant('a)", "column 10: expected a closing quote"},
        {"list(float(2, 1))", "column 6: qn_double(2, 1): the lower bound is above"},
    };
    FOR_EACH (row, rows) {
        assert_contains(qn_result_message(RUN(draws_an_expression, (void *)(*row)[0], .seed = 1)),
                        (*row)[1]);
    }
    static char deep[500001];
    for (size_t i = 0; i + 1 < sizeof deep; i++) {
        deep[i] = "list("[i % 5];
    }
    assert_contains(qn_result_message(RUN(draws_an_expression, deep, .seed = 1)),
                    "column 165: this nests past the limit of 32");
}

static bool repeats_itself(void *value, size_t index, void *crashes) {
    (void)index;
    *(int *)value = 0;
    if (crashes != NULL) {
        abort();
    }
    return true;
}

static void print_nothing(FILE *out, const void *value, void *user) {
    (void)out;
    (void)value;
    (void)user;
    abort();
}

BODY(is_zero) {
    QN_DRAW(int, x, user);
    QN_ASSERT_EQ(x, 0);
}

static const char *report_of(const qn_gen *gen) {
    const qn_result *result = RUN(is_zero, (void *)gen, .seed = 1, .isolation = "worker");
    assert_status(result, QN_FAILED);
    return qn_result_report(result);
}

TEST(a_faulty_shrinker_or_printer_is_named) {
    assert_lacks(report_of(qn_with_shrinker(qn_int(0, 99), repeats_itself, NULL)), "cut short");
    assert_contains(report_of(qn_with_shrinker(qn_int(0, 99), repeats_itself, "crash")),
                    "qn_with_shrinker crashed");
    assert_contains(report_of(qn_with_printer(qn_int(0, 99), print_nothing, NULL)),
                    "a printer or a qn_note crashed");
}
