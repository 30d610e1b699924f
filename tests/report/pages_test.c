/* JUnit in a real reader, what a page has, and what a terminal gets. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' --no-store --seed 1 "
#define THREE "--filter rising --filter hostile --filter misused "
#define HOSTILE_START "</pre></svg><img src=x onerror=\"document.title='run'\">]]>&amp;$"

TEST(a_junit_reader_gets_the_verdicts_and_the_text) {
    assert_int_equal(shell(PROGRAM THREE "--junit out.xml")->status, 2);
    written_file("read.py", "from junitparser import JUnitXml\n"
                            "for suite in JUnitXml.fromfile('out.xml'):\n"
                            "    print(suite.name, suite.tests, suite.failures, suite.errors)\n"
                            "    for case in suite:\n"
                            "        print(case.name, [type(r).__name__ for r in case.result])\n"
                            "        for r in case.result: print(r.message, r.text, sep='\\n')\n");
    const shell_result *read = shell("/usr/bin/python3 read.py");
    assert_string_equal(read->err, "");
    assert_contains(read->out,
                    "report_subject 3 1 1\nrising []\nhostile ['Failure']\n" HOSTILE_START);
    assert_contains(read->out, "\nx = 990\n");
    assert_contains(read->out, "misused ['Error']\n");
}

TEST(a_page_stays_small_after_many_steps_and_for_a_large_case) {
    assert_int_equal(shell(PROGRAM "--filter endless --filter wide --html out.html")->status, 0);
    assert_between(strlen(file_text("out.html")), 10000, 50000);
}

TEST(bench_and_tune_have_pages_too) {
    assert_contains(shell(PROGRAM "bench --filter rising --html -")->out, "Cost of random cases");
    const char *page = shell(PROGRAM "tune --filter rising --steps 50 --html -")->out;
    assert_contains(page, "annealing (the default)<td class=n>");
    assert_contains(page, "<svg class=interval");
    assert_int_equal(strncmp(page, "<!DOCTYPE", strlen("<!DOCTYPE")), 0);
}

TEST(calls_warnings_and_comparisons_are_not_lost) {
    const char *xml = shell(PROGRAM "--filter '*machine' --junit -")->out;
    assert_contains(xml, "\n  2. add {&#34;x&#34;: 0}\n");
    assert_contains(xml, "warning: add never ran");
    assert_lacks(strstr(xml, "add never ran") + 1, "add never ran");
    shell(PROGRAM "bench --filter rising --json before.json");
    assert_contains(shell(PROGRAM "bench --filter rising --baseline before.json --html -")->out,
                    "against the baseline, ");
}

#define ON_TERMINAL(variables, arguments)                                                        \
    shell("TERM=xterm " variables " script -qec \"" PROGRAM arguments "\" /dev/null </dev/null") \
        ->out

TEST(a_terminal_gets_color_and_a_live_line_and_a_log_gets_neither) {
    const char *shown = ON_TERMINAL("NO_COLOR=", "--filter endless");
    static const char *const parts[] = {" steps, ", "/s, best 10, temp ", " s left: endless\033[K",
                                        "\r\033[Kendless \033[32mpassed\033[0m"};
    FOR_EACH (part, parts) {
        assert_contains(shown, *part);
    }
    assert_contains(ON_TERMINAL("NO_COLOR=1", "--filter rising"), "rising passed");
    assert_lacks(shell(PROGRAM "--filter endless --time-limit-ms 600 2>&1")->out, "\033");
}
