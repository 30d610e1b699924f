/* Is md4c ever quadratic, in time or in output? Both gates are meant to fail on version 0.4.8. */
#include <md4c-html.h>
#include <quench/quench.h>
#include <string.h>

static const char *const tokens[] = {"a",     " ",  "\n", "\n\n", "[",  "]", "[a]",
                                     "[a]: ", "(",  ")",  "*",    "_",  "`", "<",
                                     "> ",    "- ", "# ", "!",    "\\", "&", "\""};

static void count_bytes(const MD_CHAR *text, MD_SIZE len, void *total) {
    (void)text;
    *(size_t *)total += len;
}

static const char *draw_markdown(void) {
    QN_DRAW(char *, text, qn_tokens(tokens, sizeof tokens / sizeof tokens[0], 0, qn_size()));
    return text;
}

static size_t render(const char *text) {
    size_t bytes = 0;
    md_html(text, (MD_SIZE)strlen(text), count_bytes, &bytes, 0, 0);
    return bytes;
}

QN_FORALL_TARGETED(output_is_linear, .growth = QN_O_N_LOG_N) {
    qn_maximize(render(draw_markdown()));
}

QN_FORALL_TARGETED(time_is_linear, .growth = QN_O_N_LOG_N) {
    const char *text = draw_markdown();
    qn_meter_start();
    render(text);
    qn_maximize(qn_meter_stop().cpu_ns);
}
