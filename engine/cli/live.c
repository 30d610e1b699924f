#include "cli/live.h"

#include "base/clock.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    QUIET_MS = 400,
    PAUSE_MS = 100,
    USUAL_COLUMNS = 80
};

static bool is_shown;

bool qn_live_is_due(double started_ms) {
    static double shown_ms;
    const double now_ms = qn_now_ms();
    if (now_ms - started_ms < QUIET_MS || now_ms - shown_ms < PAUSE_MS) {
        return false;
    }
    shown_ms = now_ms;
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

void qn_live_show(qn_text *line) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t len = QN_MIN(line->len, (window.ws_col > 0 ? window.ws_col : USUAL_COLUMNS) - 1U);
    while (len > 0 && qn_continues_character(line->items[len])) {
        len--;
    }
    (void)fprintf(stderr, "\r%.*s\033[K", (int)len, qn_text_string(line));
    is_shown = true;
    QN_RELEASE(line);
}

void qn_live_clear(void) {
    if (is_shown) {
        (void)fputs("\r\033[K", stderr);
    }
    is_shown = false;
}

void qn_text_add_time_left(qn_text *line, double started_ms, double share) {
    if (share > 0 && share <= 1) {
        const double seconds = (qn_now_ms() - started_ms) / 1000 * (1 - share) / share;
        qn_text_format(line, seconds < 120 ? ", %.0f s left" : ", %.0f min left",
                       seconds < 120 ? seconds : seconds / 60);
    }
}
