#include "report/terminal.h"

#include "case/values.h"
#include "report/figures.h"
#include "report/front.h"
#include "report/history.h"

#include <inttypes.h>
#include <math.h>

#define INDENT "    "

enum {
    /* Past this many labels, only --verbose shows the rest. */
    MOST_TARGETS = 20,
    MOST_OUTPUT_LINES = 30
};

static const struct {
    const char *name;
    const char *verb;
    const char *tallied;
} statuses[] = {
    [QN_PASSED] = {"passed", "passed", "passed"},
    [QN_FAILED] = {"failed", "FAILED", "failed"},
    [QN_FLAKY] = {"flaky", "is FLAKY: it failed", "flaky"},
    [QN_GAVE_UP] = {"gave_up", "GAVE UP", "gave up"},
    [QN_ERROR] = {"error", "has an ERROR", "with errors"},
    [QN_INTERRUPTED] = {"interrupted", "was INTERRUPTED", "interrupted"},
};

const char *qn_status_name(qn_status status) {
    return statuses[status].name;
}

qn_status qn_status_named(const char *name) {
    for (qn_status status = QN_PASSED; status <= QN_INTERRUPTED; status++) {
        if (strcmp(statuses[status].name, name) == 0) {
            return status;
        }
    }
    return QN_ERROR;
}

static void add_place(qn_text *text, const qn_verdict *verdict) {
    if (verdict->line > 0) {
        qn_text_add_printable(text, verdict->file);
        qn_text_format(text, ":%d: ", verdict->line);
    }
}

static void add_effort(qn_text *text, const qn_result *result) {
    const bool is_search = result->strategy.len > 0;
    if (result->findings.ending == QN_ENDED_BY_SAVED_CASE) {
        qn_text_add(text, " on a saved case");
        return;
    }
    const bool has_found = result->verdict.kind == QN_VERDICT_FOUND;
    qn_text_add(text, result->status != QN_PASSED || has_found ? " after " : " ");
    if (result->growth != NULL || result->comparison != NULL) {
        const uint64_t patterns =
            result->growth != NULL ? result->growth->patterns : result->comparison->patterns;
        qn_text_add_count(text, patterns > 0 ? patterns : result->findings.tally.cases,
                          patterns > 0 ? "pattern" : "case");
        return;
    }
    qn_text_add_count(
        text, result->findings.tally.cases - (is_search ? 0 : result->findings.tally.discards),
        result->is_replay ? "replay"
        : is_search       ? "step"
                          : "test");
    if (is_search) {
        qn_text_add(text, " of ");
        qn_text_add_printable(text, result->strategy.items);
    }
    if (result->searches > 1) {
        qn_text_format(text, ", in %" PRIu64 " searches", result->searches);
    }
    qn_text_add(text, result->findings.ending == QN_ENDED_BY_LEVEL ? " (stop_at was reached)"
                      : result->findings.ending == QN_ENDED_BY_TIME
                          ? " (the time limit was reached)"
                          : "");
}

static void add_verb(qn_text *text, const char *verb, qn_status status,
                     const qn_report_style *style) {
    const char *color = status == QN_PASSED   ? "\033[32m"
                        : status == QN_FAILED ? "\033[1;31m"
                                              : "\033[1;33m";
    qn_text_format(text, " %s%s%s", style->has_color ? color : "", verb,
                   style->has_color ? "\033[0m" : "");
}

static void add_headline(qn_text *text, const qn_result *result, const qn_report_style *style) {
    const bool has_passed = result->status == QN_PASSED;
    if (!has_passed) {
        add_place(text, &result->verdict);
    }
    qn_text_add_printable(text, qn_text_string(&result->name));
    add_verb(text, statuses[result->status].verb, result->status, style);
    qn_text_add(text, has_passed && result->verdict.kind == QN_VERDICT_FOUND ? ": found" : "");
    if (result->status != QN_ERROR) {
        add_effort(text, result);
    }
    qn_text_add(text, "\n");
    if (!has_passed) {
        qn_text_add_lines(text, result->verdict.message, INDENT);
    }
}

static void add_shrinking(qn_text *text, const qn_reported_case *reported) {
    static const char *const limits[] = {[QN_SHRUNK_OUT_OF_RUNS] = "max_shrinks",
                                         [QN_SHRUNK_OUT_OF_TIME] = "shrink_limit_ms",
                                         [QN_SHRUNK_UNTIL_INTERRUPT] = "an interrupt"};
    if (reported->shrink_runs == 0 && reported->shrink_ending == QN_SHRUNK_FULLY) {
        return;
    }
    qn_text_add(text,
                reported->shrinks > 0 ? INDENT "shrunk in " : INDENT "found nothing simpler in ");
    qn_text_add_count(text, reported->shrink_runs, "run");
    if (reported->shrink_ending != QN_SHRUNK_FULLY) {
        qn_text_format(text, ", and cut short by %s: a simpler case may exist",
                       limits[reported->shrink_ending]);
    }
    qn_text_add(text, "\n");
}

static void add_utility(qn_text *text, const qn_rating *rating) {
    if (rating->samples == 0) {
        qn_text_add(text, qn_real_numeral(qn_utility_of(rating)).text);
        return;
    }
    qn_text_format(text, "%.6g", qn_utility_of(rating));
    if (rating->samples > 1) {
        qn_text_format(text, " +/- %.2g (noisy: the median of %" PRIu32 " runs)", rating->spread,
                       rating->samples);
    } else {
        qn_text_add(text, " (noisy, and measured only once)");
    }
}

/* This and the next three return whether they abridged a value. */
static bool add_case(qn_text *text, const qn_printed *printed, bool is_verbose) {
    const bool has_abridged = qn_text_add_value_lines(
        text, printed, INDENT INDENT, is_verbose ? QN_WHOLE_VALUES : QN_FOLDED_VALUES);
    qn_text_add_asides(text, printed, QN_TOKEN_HOTTEST,
                       INDENT INDENT "hottest: ", INDENT INDENT "         ");
    return has_abridged;
}

static void add_explanation(qn_text *text, const qn_reported_case *reported, const char *indent) {
    if (reported->explanation.len > 0) {
        qn_text_add_lines(text, reported->explanation.items, indent);
    }
}

static bool add_other_failures(qn_text *text, const qn_result *result, bool is_verbose) {
    bool has_abridged = false;
    for (const qn_failure *each = result->other_failures.items;
         each < QN_END(&result->other_failures); each++) {
        qn_text_add(text, INDENT "also: ");
        add_place(text, &each->verdict);
        qn_text_add_line(text, "%s", each->verdict.message);
        has_abridged |= add_case(text, &each->reported.printed, is_verbose);
        add_explanation(text, &each->reported, INDENT INDENT);
        if (each->reported.path.len > 0) {
            qn_text_add_line(text, INDENT INDENT "saved as %s", each->reported.path.items);
        }
    }
    return has_abridged;
}

static bool add_target(qn_text *text, const qn_result *result, const qn_target_result *target,
                       bool is_verbose) {
    qn_text_add(text, result->is_replay ? INDENT "utility" : INDENT "best utility");
    if (target->record.label.len > 0) {
        qn_text_add(text, " of ");
        qn_text_add_quoted(text, target->record.label.items, target->record.label.len);
    }
    qn_text_add(text, result->final.shrinks > 0 ? " before shrinking: " : ": ");
    add_utility(text, &target->record.rating);
    qn_text_format(text, result->is_replay ? "\n" : ", at step %" PRIu64 "\n",
                   target->record.rating.step);
    if (target->record.place.len > 0) {
        qn_text_add_line(text, INDENT INDENT "in %s", target->record.place.items);
    }
    qn_text_add_asides(text, &target->best.printed, QN_TOKEN_CALLER, INDENT INDENT "  from ",
                       INDENT INDENT "  from ");
    const bool has_abridged = add_case(text, &target->best.printed, is_verbose);
    if (target->best.path.len > 0 && result->targets.len > 1) {
        qn_text_add_line(text, INDENT INDENT "saved as %s", target->best.path.items);
    }
    return has_abridged;
}

static bool add_targets(qn_text *text, const qn_result *result, bool is_verbose) {
    const size_t printed =
        is_verbose ? result->targets.len : QN_MIN(result->targets.len, MOST_TARGETS);
    bool has_abridged = false;
    for (size_t i = 0; i < printed; i++) {
        has_abridged |= add_target(text, result, &result->targets.items[i], is_verbose);
    }
    if (printed < result->targets.len) {
        qn_text_format(text, INDENT "and %zu more labels, which --verbose and --json show\n",
                       result->targets.len - printed);
    }
    return has_abridged;
}

static void add_classes(qn_text *text, const qn_result *result, bool is_verbose) {
    const double cases =
        (double)QN_MAX(result->findings.tally.cases - result->findings.tally.discards, 1);
    size_t hidden = 0;
    for (size_t i = 0; i < result->findings.classes.list.len; i++) {
        const qn_class_count *counted = &result->findings.classes.list.items[i];
        if (counted->is_command) {
            continue;
        }
        if (i >= MOST_TARGETS && counted->required == 0 && !is_verbose) {
            hidden++;
            continue;
        }
        const double percent = 100 * (double)counted->count / cases;
        qn_text_format(text, percent > 0 && percent < 0.05 ? INDENT " <0.1%% " : INDENT "%5.1f%% ",
                       percent);
        qn_text_add_printable(text, qn_text_string(&counted->label));
        qn_text_format(text, counted->required > 0 ? " (%g%% required)\n" : "\n",
                       counted->required);
    }
    if (hidden > 0) {
        qn_text_format(text, INDENT "and %zu rarer labels, which --verbose and --json show\n",
                       hidden);
    }
}

static void add_commands_run(qn_text *text, const qn_result *result) {
    const qn_class_count *end = QN_END(&result->findings.classes.list);
    size_t printed = 0;
    for (const qn_class_count *counted = result->findings.classes.list.items; counted < end;
         counted++) {
        if (counted->is_command) {
            qn_text_add(text, printed++ == 0 ? INDENT "commands run: " : ", ");
            qn_text_add_printable(text, qn_text_string(&counted->label));
            qn_text_format(text, " %" PRIu64, counted->count);
        }
    }
    qn_text_add(text, printed > 0 ? "\n" : "");
}

static void add_oddities(qn_text *text, const qn_tally *tally) {
    uint64_t explained = 0;
    for (size_t i = 0; i < QN_DISCARD_REASONS && tally->reasons[i].count > 0; i++) {
        const qn_discard_reason *reason = &tally->reasons[i];
        qn_text_add(text, INDENT "discarded ");
        qn_text_add_count(text, reason->count, "case");
        qn_text_add(text, reason->verdict.line > 0 ? " at " : ": ");
        add_place(text, &reason->verdict);
        qn_text_add_printable(text, reason->verdict.message);
        qn_text_add(text, "\n");
        explained += reason->count;
    }
    if (explained < tally->discards) {
        qn_text_format(text, INDENT "discarded %" PRIu64 " more for other reasons\n",
                       tally->discards - explained);
    }
    if (tally->nans > 0) {
        qn_text_add(text, INDENT "the utility was NaN in ");
        qn_text_add_count(text, tally->nans, "case");
        qn_text_add(text, ", which ranked last\n");
    }
}

/* A sanitizer's stacks end at the property's body, or at the call of a clean-up: the frames below
 * are all Quench's. */
static void add_output(qn_text *text, const qn_text *output, bool is_verbose) {
    qn_text line = {0};
    bool is_past_body = false;
    int lines = 0;
    qn_text_add(text, output->len > 0 ? INDENT "it wrote:\n" : "");
    for (size_t at = 0; at < output->len; at += line.len + 1) {
        qn_text_truncate(&line, 0);
        qn_text_add_bytes(&line, output->items + at, strcspn(output->items + at, "\n"));
        const bool is_frame = strncmp(line.items, "    #", strlen("    #")) == 0;
        is_past_body &= is_frame;
        if (is_past_body) {
            continue;
        }
        const bool is_dump = strstr(line.items, "Shadow bytes around") == line.items;
        if ((lines++ == MOST_OUTPUT_LINES || is_dump) && !is_verbose) {
            qn_text_add(text, INDENT INDENT "... (--verbose shows more)\n");
            break;
        }
        qn_text_add_lines(text, line.items, INDENT INDENT);
        is_past_body = is_frame && (strstr(line.items, " in qn_body_") != NULL ||
                                    strstr(line.items, " in qn_call_guarded") != NULL);
    }
    QN_RELEASE(&line);
}

static void add_commands(qn_text *text, const qn_result *result) {
    if (result->replay.len > 0) {
        qn_text_format(text, INDENT "replay: %s\n", result->replay.items);
    }
    if (result->rerun.len > 0) {
        qn_text_format(text, INDENT "%s: %s\n", result->replay.len > 0 ? "rerun" : "replay",
                       result->rerun.items);
    } else if (!result->findings.used_saved_cases) {
        qn_text_format(text, INDENT "seed: %" PRIu64 "\n", result->seed);
    }
}

/* For a text, the typical case is only noise, and a family with a place says more than the worst.
 */
static bool is_ladder_redundant(const qn_result *result) {
    return qn_has_ladder(result) && result->growth->families.len > 0 &&
           result->growth->families.items->is_in_bytes &&
           result->growth->families.items->place.len > 0;
}

void qn_text_add_report(qn_text *text, const qn_result *result, const qn_report_style *style) {
    if (result->tuning != NULL) {
        qn_text_add_tuning(text, result);
        return;
    }
    add_headline(text, result, style);
    /* What the headline speaks of comes first: the families, or else a case that failed. */
    const bool leads_with_case = !qn_has_ladder(result) && result->final.is_set;
    const bool hides_ladder = style->has_flags && !style->is_verbose && is_ladder_redundant(result);
    if (!leads_with_case) {
        qn_text_add_families(text, result, INDENT);
    }
    if (qn_has_ladder(result) && !hides_ladder) {
        qn_text_add_ladder(text, result);
    }
    qn_text_add_changes(text, result, INDENT);
    qn_text_add_bench(text, result);
    bool has_abridged = !hides_ladder && add_case(text, &result->final.printed, style->is_verbose);
    add_output(text, &result->output, style->is_verbose);
    add_shrinking(text, &result->final);
    add_explanation(text, &result->final, INDENT);
    has_abridged |= add_other_failures(text, result, style->is_verbose);
    if (leads_with_case) {
        qn_text_add_families(text, result, INDENT);
    }
    has_abridged |= add_targets(text, result, style->is_verbose);
    qn_text_add_front(text, result, style->is_verbose);
    if (has_abridged && style->has_flags) {
        qn_text_add(text,
                    INDENT "long values are abridged; --verbose and --json show them whole\n");
    }
    if (result->blocks_reached > 0) {
        qn_text_format(text, INDENT "the search reached %" PRIu64 " blocks\n",
                       result->blocks_reached);
    }
    add_classes(text, result, style->is_verbose);
    add_commands_run(text, result);
    add_oddities(text, &result->findings.tally);
    if (style->is_verbose) {
        qn_text_add_history(text, result);
    }
    if (result->findings.remarks.len > 0) {
        qn_text_add_lines(text, result->findings.remarks.items, INDENT);
    }
    for (size_t i = 0; i < result->attachments.len; i++) {
        qn_text_add_line(text, INDENT "attached: %s", result->attachments.items[i].items);
    }
    const bool is_plain_pass =
        result->status == QN_PASSED && result->strategy.len == 0 && !style->is_verbose;
    if (!is_plain_pass && result->findings.tally.cases > 0 && !result->is_replay) {
        add_commands(text, result);
    }
}

void qn_text_add_row(qn_text *text, const qn_result *result, size_t width,
                     const qn_report_style *style) {
    enum {
        VALUE_BYTES = 60
    };
    qn_text row = {0};
    qn_text_format(&row, "  %-*s ", (int)width, result->name.items + result->head_len + 1);
    qn_text_add_printable(text, row.items);
    qn_text_truncate(&row, 0);
    const bool is_unreached =
        strncmp(result->verdict.message, "unreached", strlen("unreached")) == 0;
    add_verb(text,
             result->has_failed_as_expected ? "failed as expected"
             : is_unreached                 ? "UNREACHED"
                                            : statuses[result->status].verb,
             result->status, style);
    if (result->status == QN_PASSED && !result->has_failed_as_expected) {
        qn_text_add(&row, " ");
        qn_text_add_count(&row, result->findings.tally.cases - result->findings.tally.discards,
                          "test");
    }
    if (result->targets.len > 0) {
        qn_text_format(&row, ", best utility %.6g",
                       qn_utility_of(&result->targets.items[0].record.rating));
    }
    qn_text values = {0};
    qn_text_add_values(&values, &qn_main_case(result)->printed);
    const size_t len = qn_fitting_len(qn_text_string(&values), VALUE_BYTES);
    qn_text_add_line(text, "%s%s%.*s%s", qn_text_string(&row), len > 0 ? ": " : "", (int)len,
                     qn_text_string(&values), len < values.len ? " ..." : "");
    QN_RELEASE(&row);
    QN_RELEASE(&values);
}

void qn_text_add_brief(qn_text *text, const qn_result *result) {
    qn_text_add_line(text, "%s: %s", qn_text_string(&result->name), qn_status_name(result->status));
    if (result->status != QN_PASSED) {
        qn_text_add_lines(text, result->verdict.message, INDENT);
        qn_text_add_families(text, result, INDENT);
        qn_text_add_changes(text, result, INDENT);
    }
    if (result->status != QN_PASSED && result->replay.len > 0) {
        qn_text_add_line(text, INDENT "replay: %s", result->replay.items);
    }
}

void qn_text_add_summary(qn_text *text, const qn_results *results) {
    const size_t total = results->list.len;
    if (results->remarks.len > 0) {
        qn_text_add_lines(text, results->remarks.items, "");
    }
    qn_text_format(text, "%zu %s", total, total == 1 ? "property" : "properties");
    const char *separator = ": ";
    for (qn_status status = QN_PASSED; status <= QN_INTERRUPTED; status++) {
        const size_t count = qn_results_with(results, status);
        if (count > 0) {
            qn_text_format(text, "%s%zu %s", separator, count, statuses[status].tallied);
            separator = ", ";
        }
    }
    size_t warned = 0;
    for (size_t i = 0; i < results->list.len; i++) {
        const qn_result *result = results->list.items[i];
        warned +=
            result->status == QN_PASSED && qn_first_warning(&result->findings.remarks) != NULL;
    }
    if (warned > 0) {
        qn_text_format(text, "; %zu passed with a WARNING", warned);
    }
    qn_text_add(text, "\n");
}
