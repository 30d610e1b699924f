#include "report/figures.h"

#include <inttypes.h>
#include <math.h>

const qn_pile_name qn_pile_names[QN_PILES] = {
    [QN_PILE_UNEXPLAINED] = {"unexplained_files", "slow, with no pattern"},
    [QN_PILE_ENDLESS] = {"endless_files", "never end"},
    [QN_PILE_FAILING] = {"failing_files", "fail"},
    [QN_PILE_LARGE] = {"large_files", "merely large"},
    [QN_PILE_QUICK] = {"quick_files", "not slow"}};

static void add_curve(qn_text *text, const char *which, const qn_cost_curve *curve) {
    qn_text_format(text, "    %-8s %s", which, qn_text_string(&curve->growth));
    if (!isnan(curve->base)) {
        qn_text_format(text, ", about %.2f^n", curve->base);
    } else if (!isnan(curve->exponent)) {
        qn_text_format(text, ", exponent %.2f (%.2f to %.2f)", curve->exponent + 0.0,
                       curve->interval[0], curve->interval[1]);
    }
    qn_text_format(text, curve->doubt.len > 0 ? "\n             %s\n" : "\n", curve->doubt.items);
}

static void add_size(qn_text *text, double size, bool is_in_bytes) {
    static const char *const units[] = {"bytes", "KB", "MB", "GB"};
    static const double thousand = 1000;
    size_t unit = 0;
    for (; is_in_bytes && size >= thousand && unit + 1 < QN_COUNT(units); unit++) {
        size /= thousand;
    }
    qn_text_format(text,
                   !is_in_bytes            ? "a size of %.0f"
                   : size < 10 && unit > 0 ? "%.1f %s"
                                           : "%.0f %s",
                   size, units[unit]);
}

void qn_text_add_cause(qn_text *text, const qn_text *place, const qn_texts *callers) {
    qn_text_add(text, qn_text_string(place));
    for (size_t i = 0; i < callers->len; i++) {
        const char *caller = qn_text_string(&callers->items[i]);
        const char *at = strstr(caller, " at ");
        qn_text_format(text, "%s%.*s", i == 0 ? ", from " : ", ",
                       (int)(at != NULL ? (size_t)(at - caller) : strlen(caller)), caller);
    }
}

void qn_text_add_family_harm(qn_text *text, const qn_slow_family *family) {
    const size_t start = text->len;
    if (!isnan(family->second_size)) {
        qn_text_add(text, "1 s at ");
        add_size(text, family->second_size, family->is_in_bytes);
        qn_text_add(text, family->is_instrumented ? " in this instrumented build" : "");
    }
    if (family->least_n > 0) {
        qn_text_format(text, "n = %" PRIu64 " %s", family->least_n,
                       family->passes_memory ? "exceeds the memory limit"
                                             : "takes a second's work");
    }
    if (family->is_by_clock) {
        qn_text_format(text, "%sfound by the clock, not by counts", text->len > start ? "; " : "");
    }
    if (family->label.len > 0 && !family->is_by_clock) {
        qn_text_format(text, "%sby %s", text->len > start ? "; " : "", family->label.items);
    }
}

void qn_text_add_family_facts(qn_text *text, const qn_slow_family *family) {
    const size_t start = text->len;
    qn_text_add_family_harm(text, family);
    qn_text_add(text, family->place.len > 0 && text->len > start ? "; " : "");
    qn_text_add_cause(text, &family->place, &family->callers);
}

void qn_text_add_acceptance(qn_text *text, const qn_slow_family *family) {
    if (!family->is_accepted) {
        return;
    }
    qn_text_add(text, family->why.len > 0 ? "  (accepted: " : "  (accepted");
    qn_text_add_printable(text, qn_text_string(&family->why));
    qn_text_add(text, ")");
    if (family->held_back > 0) {
        qn_text_add(text, ", which covers ");
        qn_text_add_count(text, family->held_back, "other pattern");
    }
}

/* As many on a line as fit. */
static void add_files(qn_text *text, const qn_texts *files, int indent) {
    enum {
        COLUMNS = 80
    };
    qn_text line = {0};
    qn_text_add_count(&line, files->len, "file");
    qn_text_add(&line, ":");
    for (const qn_text *each = files->items; each < QN_END(files); each++) {
        if (line.len + each->len > COLUMNS && each > files->items) {
            qn_text_add_line(text, "%*s%s", indent, "", line.items);
            qn_text_truncate(&line, 1);
            line.items[0] = ' ';
        }
        qn_text_add(&line, " ");
        qn_text_add_shell_word(&line, qn_text_string(each));
    }
    if (files->len > 0) {
        qn_text_add_line(text, "%*s%s", indent, "", line.items);
    }
    QN_RELEASE(&line);
}

void qn_text_add_families(qn_text *text, const qn_result *result, const char *indent) {
    enum {
        CLASS_WIDTH = 5
    };
    for (size_t i = 0; result->growth != NULL && i < result->growth->families.len; i++) {
        const qn_slow_family *family = &result->growth->families.items[i];
        qn_text facts = {0};
        qn_text acceptance = {0};
        qn_text_add_family_facts(&facts, family);
        qn_text_add_acceptance(&acceptance, family);
        qn_text_add_line(text, "%s%-*s %s%s", indent, CLASS_WIDTH, qn_text_string(&family->growth),
                         qn_text_string(&family->pattern), qn_text_string(&acceptance));
        QN_RELEASE(&acceptance);
        const qn_text *lines[] = {&facts, &family->path};
        for (size_t line = 0; line < QN_COUNT(lines); line++) {
            if (lines[line]->len > 0) {
                qn_text_add_line(text, "%s%*s %s", indent, CLASS_WIDTH, "", lines[line]->items);
            }
        }
        QN_RELEASE(&facts);
        const int depth = (int)strlen(indent) + CLASS_WIDTH + 1;
        for (const qn_way *way = family->ways.items; way < QN_END(&family->ways); way++) {
            qn_text_add_line(text, "%*salso by %s", depth, "", qn_text_string(&way->pattern));
            if (way->path.len > 0) {
                qn_text_add_line(text, "%*s  %s", depth, "", way->path.items);
            }
        }
        add_files(text, &family->files, depth);
    }
    for (size_t i = 0; result->growth != NULL && i < QN_PILES; i++) {
        if (result->growth->piles[i].len > 0) {
            qn_text_add_line(text, "%s%s", indent, qn_pile_names[i].words);
            add_files(text, &result->growth->piles[i], (int)strlen(indent) + CLASS_WIDTH + 1);
        }
    }
}

bool qn_has_ladder(const qn_result *result) {
    return result->growth != NULL && result->growth->ending.len > 0;
}

void qn_text_add_ladder(qn_text *text, const qn_result *result) {
    const qn_growth_figures *figures = result->growth;
    if (figures->families.len > 0) {
        qn_text_add(text,
                    "    the ladder, which searches one size at a time and may miss these:\n");
    }
    add_curve(text, "typical:", &figures->typical);
    add_curve(text, "worst:", &figures->worst);
    qn_text_format(text, "    %10s %14s %14s\n", "n", "typical", "worst");
    for (size_t i = 0; i < figures->sizes.len; i++) {
        qn_text_format(text, "    %10.0f %14.10g %14.10g\n", figures->sizes.items[i],
                       figures->typical.costs.items[i], figures->worst.costs.items[i]);
    }
    const char *ending = qn_text_string(&figures->ending);
    qn_text_format(text, "    the ladder ends %s%s\n", strchr(ending, ' ') != NULL ? "" : "at ",
                   ending);
    if (result->final.is_set) {
        qn_text_format(text, "    the witness, at n = %.0f:\n", (double)result->final.size);
    }
}

void qn_text_add_bench(qn_text *text, const qn_result *result) {
    const qn_bench_figures *figures = result->bench;
    if (figures == NULL) {
        return;
    }
    qn_text_add(text, "    ");
    qn_text_add_count(text, figures->cases.len, "random case");
    qn_text_format(text, ": best %.6g, median %.6g, mean %.6g, worst %.6g\n", figures->best,
                   figures->median, figures->mean, figures->worst);
    qn_text_format(text, "    the search's worst: %.6g", figures->found);
    if (isfinite(figures->found / figures->rival) && isfinite(figures->found / figures->median)) {
        qn_text_format(text,
                       ", which is %.3g times their median, and %.3g times the worst of as many "
                       "random cases as it had steps",
                       figures->found / figures->median, figures->found / figures->rival);
    }
    qn_text_add(text, "\n");
    for (size_t i = 0; i < figures->comparisons.len; i++) {
        const qn_comparison *each = &figures->comparisons.items[i];
        qn_text_format(text, "    against the baseline, %s: from %.6g to %.6g", each->what,
                       each->before, each->now);
        if (each->before != 0 && !isnan(each->now)) {
            qn_text_format(text, " (%+.1f%%)",
                           100 * (each->now - each->before) / fabs(each->before));
        }
        qn_text_add(text, each->is_regression ? ", a REGRESSION\n" : "\n");
    }
}

static void add_standing(qn_text *text, const qn_standing *standing) {
    qn_text utility = {0};
    qn_text_format(&utility,
                   isnan(standing->mean)                              ? "-"
                   : isnan(standing->margin)                          ? "%.5g"
                   : standing->margin >= 10 && standing->margin < 1e5 ? "%.5g +/- %.0f"
                                                                      : "%.5g +/- %.2g",
                   standing->mean, standing->margin);
    qn_text_format(text, "    %24s %8.0f %6" PRIu64 "  ", utility.items, standing->mean_step,
                   standing->seeds);
    qn_text_add_printable(text, qn_text_string(&standing->settings));
    qn_text_add(text, standing->is_default ? " (the default)" : "");
    if (standing->breaks > 0) {
        qn_text_add(text, "; it found a case ");
        qn_text_add_count(text, standing->breaks, "time");
    }
    qn_text_add(text, "\n");
    QN_RELEASE(&utility);
}

void qn_text_add_tuning(qn_text *text, const qn_result *result) {
    const qn_tuning_figures *figures = result->tuning;
    if (figures == NULL) {
        return;
    }
    qn_text_add_line(text, "%s: %zu configurations, in %" PRIu64 " searches",
                     qn_text_string(&result->name), figures->ranking.len, figures->searches);
    qn_text_format(text, "    %24s %8s %6s\n", "best utility (95%)", "at step", "seeds");
    for (size_t rank = 0; rank < figures->ranking.len; rank++) {
        add_standing(text, &figures->ranking.items[rank]);
    }
    qn_text_add_line(text, "    %s", qn_text_string(&figures->verdict));
}
