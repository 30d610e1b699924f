/* cmocka's ways out of a test. The last test says each time that it runs. */
#include <quench/cmocka.h>

#include <stdio.h>

QN_CMOCKA_TEST(skips_some, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (x % 2 == 0) {
        skip();
    }
}

QN_CMOCKA_TEST(skips_in_another_file, .seed = 1) {
    _skip(__FILE__, __LINE__);
}

QN_CMOCKA_TEST(fails, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    assert_true(x < 500);
}

static void comes_last(void **state) {
    (void)state;
    FILE *runs = fopen("runs", "a");
    assert_non_null(runs);
    (void)fputs("once\n", runs);
    (void)fclose(runs);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(skips_some),
                                       cmocka_unit_test(skips_in_another_file),
                                       cmocka_unit_test(fails), cmocka_unit_test(comes_last)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
