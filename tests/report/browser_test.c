/* HTML in a real browser. */
#include "support/support.h"

#define PROGRAM "'" SUBJECT "' --no-store --seed 1 "
#define THREE "--filter rising --filter hostile --filter misused "

/* What a browser makes of a page, as the lines that probe.js writes. */
static const char *browsed(const char *page, const char *flags) {
    need("chromium");
    const shell_result *ran = shell(
        "(cat %s; echo '<script>'; cat '" SOURCE "/tests/report/probe.js'; echo '</script>') "
        ">probed.html && chromium --headless $(test $(id -u) = 0 && echo --no-sandbox) "
        "--user-data-dir=profile "
        "--disable-background-networking --disable-component-update %s --dump-dom probed.html",
        page, flags);
    assert_int_equal(ran->status, 0);
    return ran->out;
}

TEST(a_browser_shows_the_plots_and_hostile_text_as_text) {
    shell(PROGRAM THREE "--filter squares --html out.html");
    const char *seen = browsed("out.html", "");
    assert_contains(seen, "title: report_subject - Quench\n");
    assert_contains(seen, "foreign elements: 0\n");
    assert_contains(seen,
                    "plots: Utility; Temperature; xs; Utility; Temperature; Cost, with its fits\n");
    assert_contains(seen, "empty curves: 0\n");
    assert_contains(seen, "verdicts: passed; failed; error; passed\n");
    assert_contains(seen, "hostile text: true\n");
    assert_contains(seen, "paper: rgb(255, 255, 255)\n");
    assert_contains(browsed("out.html", "--blink-settings=preferredColorScheme=0"),
                    "paper: rgb(13, 17, 23)\n");
}

TEST(a_crowded_page_leads_with_what_is_wrong_and_clips_nothing) {
    shell(PROGRAM "--filter 'crowded_*' --html out.html");
    const char *seen = browsed("out.html", "");
    assert_contains(
        seen, "sections: crowded_families failed; crowded_bytes failed; crowded_labels passed; ");
    assert_contains(seen, "clipped labels: 0\n");
    assert_contains(seen, "foreign elements: 0\n");
    assert_contains(seen, "targets: label 39; label 38; ");
    assert_contains(file_text("out.html"), "bytes = &#34;\\x00&#34; * 600</pre>");
}
