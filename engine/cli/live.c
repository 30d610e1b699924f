#include "cli/live.h"

#include "platform/clock.h"
#include "platform/system.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum {
    QUIET_MS = 400,
    PAUSE_MS = 100,
    USUAL_COLUMNS = 80
};

static bool is_shown;

bool qn_is_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

bool qn_live_is_due(double started_ms) {
    static double shown_ms;
    const double now_ms = qn_now_ms();
    if (now_ms - started_ms < QUIET_MS || now_ms - shown_ms < PAUSE_MS) {
        return false;
    }
    shown_ms = now_ms;
    return qn_is_terminal(STDERR_FILENO);
}

void qn_live_show(qn_text *line) {
    const unsigned columns = qn_terminal_columns(STDERR_FILENO);
    const size_t len =
        qn_fitting_len(qn_text_string(line), (columns > 0 ? columns : USUAL_COLUMNS) - 1U);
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

static void add_blocks(qn_text *line, size_t blocks) {
    if (blocks > 0) {
        qn_text_format(line, ", %zu blocks", blocks);
    }
}

static void add_growth(qn_text *line, const qn_progress *progress) {
    const qn_growth_progress *growth = progress->growth;
    qn_text_format(line, "%.0f patterns, %zu %s", (double)growth->patterns, growth->families,
                   growth->families == 1 ? "family" : "families");
    add_blocks(line, growth->blocks);
    if (growth->limit_ms > 0) {
        qn_text_add_time_left(line, progress->started_ms,
                              (qn_now_ms() - progress->started_ms) / growth->limit_ms);
    }
}

static void add_search(qn_text *line, const qn_progress *progress) {
    const qn_plan *plan = progress->plan;
    const double cases = (double)progress->findings->tally.cases;
    const double elapsed_ms = qn_now_ms() - progress->started_ms;
    qn_text_format(line, "%.0f %s, %.0f/s", cases, plan->strategy != NULL ? "steps" : "tests",
                   cases * 1000 / elapsed_ms);
    qn_archive archive = {0};
    qn_journal_read(progress->journal, &archive);
    const qn_record *leader = qn_archive_leader(&archive);
    if (leader != NULL && leader->rating.kind != QN_FEATURE_BLOCK_REACHED) {
        qn_text_format(line, ", best %.6g", qn_utility_of(&leader->rating));
    }
    add_blocks(line, qn_archive_blocks(&archive, NULL));
    qn_archive_release(&archive);
    if (plan->strategy != NULL && !isnan(progress->findings->temperature)) {
        qn_text_format(line, ", temp %.2g", progress->findings->temperature);
    }
    if (plan->budget != QN_UNLIMITED || plan->time_limit_ms != QN_UNLIMITED) {
        qn_text_add_time_left(
            line, progress->started_ms,
            fmax(cases / (double)plan->budget, elapsed_ms / (double)plan->time_limit_ms));
    }
}

static void show_progress(qn_progress_callback *self, const qn_progress *progress) {
    (void)self;
    static const char *name;
    static double named_ms;
    if (name != progress->name) {
        name = progress->name;
        named_ms = qn_now_ms();
    }
    if (progress->growth != NULL && progress->growth->news != NULL) {
        qn_live_clear();
        (void)fputs(progress->growth->news, stderr);
    }
    if (!qn_live_is_due(named_ms)) {
        return;
    }
    qn_text line = {0};
    if (progress->growth != NULL) {
        add_growth(&line, progress);
    } else if (progress->plan != NULL) {
        add_search(&line, progress);
    } else {
        qn_text_format(&line, "replaying and shrinking, %.0f s in all",
                       (qn_now_ms() - named_ms) / 1000);
    }
    /* The name is last, since a narrow terminal cuts the line. */
    qn_text_add(&line, ": ");
    qn_text_add_printable(&line, name);
    qn_live_show(&line);
}

qn_progress_callback qn_live_progress = {show_progress};
