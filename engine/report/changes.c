/* What a comparison found, as lines of a report. */
#include "report/figures.h"

#include <math.h>

void qn_text_add_change_costs(qn_text *text, const qn_change *change, const char *cost) {
    const bool is_time = strcmp(cost, "time") == 0;
    const double unit = is_time ? 1e6 : 1;
    if (isnan(change->costs[0]) || isnan(change->costs[1])) {
        return;
    }
    qn_text_format(text, is_time ? "from %.3g to %.3g %s" : "from %.0f to %.0f %s",
                   change->costs[0] / unit, change->costs[1] / unit,
                   is_time                       ? "ms"
                   : strcmp(cost, "blocks") == 0 ? "blocks"
                                                 : "bytes");
    qn_text_format(text, ", on %.0f bytes", change->size);
    if (!isnan(change->ratios[0])) {
        qn_text_format(text, "; the ratio is between %.2f and %.2f", change->ratios[0],
                       change->ratios[1]);
    }
}

void qn_text_add_change(qn_text *text, const qn_change *change, const char *cost,
                        const char *indent) {
    qn_text lines[3] = {0};
    qn_text_add(&lines[0], qn_text_string(&change->input));
    qn_text_add_change_costs(&lines[1], change, cost);
    qn_text_add_cause(&lines[2], &change->place, &change->callers);
    qn_text_add_line(text, "%s%s: it %s", indent, qn_text_string(&change->kind),
                     qn_text_string(&change->summary));
    for (size_t i = 0; i < QN_COUNT(lines); i++) {
        if (lines[i].len > 0) {
            qn_text_add_line(text, "%s    %s", indent, lines[i].items);
        }
        QN_RELEASE(&lines[i]);
    }
    if (change->command.len > 0) {
        qn_text_add_line(text, "%s    repeat: %s", indent, change->command.items);
    }
}

void qn_text_add_changes(qn_text *text, const qn_result *result, const char *indent) {
    const qn_comparison_figures *figures = result->comparison;
    for (size_t i = 0; figures != NULL && i < figures->changes.len; i++) {
        qn_text_add_change(text, &figures->changes.items[i], qn_text_string(&figures->cost),
                           indent);
    }
    if (figures != NULL && result->status == QN_PASSED) {
        qn_text_add_line(text, "%sno regression was found, by %s", indent,
                         qn_text_string(&figures->cost));
    }
}
