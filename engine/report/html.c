/* Results as one page, which has no scripts and loads nothing. */
#include "case/values.h"
#include "report/cards.h"
#include "report/figures.h"
#include "report/formats.h"
#include "report/front.h"
#include "report/graphs.h"
#include "report/markup.h"
#include "report/plot.h"
#include "report/terminal.h"

#include <math.h>

enum {
    /* Of each property. The JSON has the rest. */
    MOST_TARGETS = 200,
    MOST_CASES = 10,
    MOST_BRIEF_BYTES = 100,
    MOST_LABELS = 50,
    MOST_LISTS = 4
};

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1c2128;--dim:#59636e;--paper:#fff;--rule:#d8dee4;"
    "--shade:#f4f6f8;--good:#1a7f37;--bad:#cf222e;--c1:#0969da;--c2:#bc4c00}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6edf3;--dim:#9ba7b4;--paper:#0d1117;"
    "--rule:#30363d;--shade:#161b22;--good:#56d364;--bad:#ff7b72;--c1:#58a6ff;--c2:#ffa657}}\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:58rem;margin:1.5rem auto;padding:0 1rem;overflow-wrap:anywhere}\n"
    "h1{font-size:1.5rem}h2{font-size:1.15rem}h3{font-size:1rem}a{color:inherit}\n"
    "section{border-top:1px solid var(--rule);margin-top:1.5rem}\n"
    "pre{background:var(--shade);padding:.6rem;white-space:pre-wrap;font-size:13px;"
    "max-height:24rem;overflow:auto}\n"
    ".long{max-height:32rem;overflow:auto}\n"
    "table{border-collapse:collapse;margin:.6rem "
    "0}th{color:var(--dim);font-weight:400;white-space:nowrap}\n"
    "td,th{text-align:left;padding:.1rem 1.2rem .1rem 0}\n"
    ".n{text-align:right;white-space:nowrap}.described{padding-left:1.2rem}\n"
    ".good{color:var(--good)}.bad{color:var(--bad);font-weight:600}.good,.bad{white-space:nowrap}\n"
    "figure{display:inline-block;width:28rem;max-width:100%;margin:.4rem .5rem .4rem 0}\n"
    "figcaption "
    "span{display:inline-block;margin-left:.5rem;font-size:13px}.c1{color:var(--c1)}.c2{color:var(-"
    "-c2)}\n"
    ".axis{text-align:center;font-size:12px;color:var(--dim)}figure{vertical-align:top}\n"
    "svg{display:block}summary{cursor:pointer}.wrong{font-weight:600;white-space:pre-wrap}\n"
    ".run{border-left:3px solid var(--c1);user-select:all}.name{min-width:11rem}\n"
    "text{font-size:115px;fill:var(--dim)}.grid{stroke:var(--rule);stroke-width:8}\n"
    ".line,.dots{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}\n"
    ".line{stroke-width:18}.dots{stroke-width:40}.interval{width:15rem}"
    ".interval .dots{stroke-width:80}\n"
    ".edges{fill:none;stroke:var(--c1);stroke-width:14}"
    ".vertices{fill:var(--shade);stroke:var(--dim);stroke-width:10}\n"
    ".c3{color:var(--dim)}.line.c3{stroke-width:12;stroke-dasharray:50 "
    "50}.default{font-weight:600}.race td{border-top:1px solid var(--rule)}\n"
    "article{border:1px solid var(--rule);border-left:4px solid var(--bad);border-radius:6px;"
    "padding:0 .9rem;margin:1rem 0}article.mild{border-left-color:var(--dim)}\n"
    "article h3{font-weight:400}article h3 b{margin-right:.6rem;color:var(--bad)}.mild h3 "
    "b{color:inherit}\n"
    ".sides{display:flex;flex-wrap:wrap;gap:0 1rem}.sides>*{flex:1 1 22rem;min-width:0;margin:0}\n"
    ".sides p{margin:.2rem 0}.listing{white-space:pre;margin:.4rem "
    "0;tab-size:4}.dim{color:var(--dim)}\n"
    "mark{background:none;color:var(--bad);font-weight:600}\n"
    ".bar{height:.9rem;min-width:2px;background:currentColor}.bars{width:100%}.bars "
    "td:last-child{width:90%}\n"
    "@media(max-width:34rem){.name{min-width:6rem}td,th{padding-right:.5rem}.interval{width:6rem}"
    "text{font-size:140px}}\n"
    ".graph text{text-anchor:middle;dominant-baseline:central;fill:var(--ink);font-size:130px}\n";

static qn_numeral numeral_of(double number) {
    return isnan(number)             ? (qn_numeral){""}
           : number == trunc(number) ? qn_real_numeral(number)
                                     : qn_short_numeral(number);
}

static void add_verdict(qn_text *text, const qn_result *result) {
    qn_text_add_markup(text, "<span class=$>$</span>", result->status == QN_PASSED ? "good" : "bad",
                       result->has_failed_as_expected ? "failed as expected"
                       : result->status == QN_GAVE_UP ? "gave up"
                                                      : qn_status_name(result->status));
}

/* Adds a text as a block, and releases it. */
static void add_block(qn_text *text, qn_text *lines) {
    if (lines->len > 0) {
        qn_text_add_markup(text, "<pre>$</pre>\n", lines->items);
    }
    QN_RELEASE(lines);
}

/* Plots the draws that are lists of numbers, or graphs. */
static void add_lists(qn_text *text, const qn_reported_case *reported) {
    json_t *values = qn_json_of_values(reported);
    const char *name = NULL;
    const json_t *list = NULL;
    int drawn = 0;
    json_object_foreach(values, name, list) {
        qn_text_add_graphs(text, name, list);
        if (json_is_number(json_array_get(list, 1)) &&
            !qn_find_drawn_bytes(&reported->printed, name, &(qn_token){0}) &&
            drawn++ < MOST_LISTS) {
            qn_numbers items = {0};
            for (size_t i = 0; i < json_array_size(list); i++) {
                const json_t *item = json_array_get(list, i);
                *QN_PUSH(&items) = json_is_number(item) ? json_number_value(item) : NAN;
            }
            qn_text_add_plot(text, &(qn_plot){name, "index", false, false,
                                              &(qn_curve){.ys = &items, .color = 1}, 1});
            QN_RELEASE(&items);
        }
    }
    json_decref(values);
}

static void add_command(qn_text *text, const qn_text *command) {
    if (command->len > 0) {
        qn_text_add_markup(text, "<pre class=run>$</pre>\n", command->items);
    }
}

static void add_path(qn_text *text, const qn_text *path) {
    if (path->len > 0) {
        qn_text_add_markup(text, "<p>Saved as <code>$</code></p>\n", path->items);
    }
}

/* The notes have a block of their own, since a long one scrolls. Releases `lines`. */
static void add_draws(qn_text *text, const qn_reported_case *reported, qn_text *lines) {
    qn_text_add_draw_lines(lines, reported);
    add_block(text, lines);
    qn_text notes = {0};
    qn_text_add_asides(&notes, &reported->printed, QN_TOKEN_NOTE, "", "");
    qn_text_add(&notes, qn_text_string(&reported->explanation));
    add_block(text, &notes);
    add_lists(text, reported);
}

static void add_case(qn_text *text, const qn_reported_case *reported) {
    add_draws(text, reported, &(qn_text){0});
}

static void add_best_case(qn_text *text, const qn_target_result *target) {
    qn_text lines = {0};
    if (target->record.place.len > 0) {
        qn_text_add_line(&lines, "in %s", target->record.place.items);
    }
    qn_text_add_asides(&lines, &target->best.printed, QN_TOKEN_CALLER, "  from ", "  from ");
    add_draws(text, &target->best, &lines);
}

/* Maximized ones come first, and of each kind the best. */
static int compare_targets(const void *a, const void *b) {
    const qn_target_result *first = *(const qn_target_result *const *)a;
    const qn_target_result *second = *(const qn_target_result *const *)b;
    const qn_rating *x = &first->record.rating;
    const qn_rating *y = &second->record.rating;
    return x->minimized != y->minimized ? x->minimized - y->minimized
           : x->score > y->score        ? -1
           : x->score < y->score        ? 1
                                        : (first > second) - (first < second);
}

typedef QN_VEC(const qn_target_result *) ranking;

static ranking rank_targets(const qn_result *result) {
    ranking ranked = {0};
    QN_RESERVE(&ranked, result->targets.len);
    for (size_t i = 0; i < result->targets.len; i++) {
        *QN_PUSH(&ranked) = &result->targets.items[i];
    }
    qsort(ranked.items, ranked.len, QN_ITEM_SIZE(&ranked), compare_targets);
    return ranked;
}

static const char *name_of(const qn_target_result *target) {
    return target->record.label.len > 0 ? target->record.label.items : "(no label)";
}

static void add_target_row(qn_text *text, const qn_target_result *target) {
    const qn_rating *rating = &target->record.rating;
    qn_text brief = {0};
    qn_text_add(&brief, qn_text_string(&target->record.place));
    if (brief.len == 0) {
        qn_text_add_values(&brief, &target->best.printed);
    }
    const size_t len = qn_fitting_len(qn_text_string(&brief), MOST_BRIEF_BYTES);
    const bool is_cut = len < brief.len;
    qn_text_truncate(&brief, len);
    qn_text_add_markup(
        text, "<tr><td class=name>$<td class=n>$<td class=n>$<td class=n>$<td><code>$$</code>\n",
        name_of(target), rating->minimized ? "least" : "most",
        numeral_of(qn_utility_of(rating)).text, numeral_of((double)rating->step).text,
        qn_text_string(&brief), is_cut ? " ..." : "");
    QN_RELEASE(&brief);
}

static void add_targets(qn_text *text, const qn_result *result) {
    ranking ranked = rank_targets(result);
    if (ranked.len == 1) {
        const qn_record *record = &ranked.items[0]->record;
        qn_text_add_markup(text, "<h3>Best utility$$: $, at step $</h3>\n",
                           record->label.len > 0 ? " of " : "", qn_text_string(&record->label),
                           numeral_of(qn_utility_of(&record->rating)).text,
                           numeral_of((double)record->rating.step).text);
        add_best_case(text, ranked.items[0]);
    } else if (ranked.len > 1) {
        qn_text_format(text,
                       "<h3>%zu targets, the best first</h3>\n<div class=long><table "
                       "class=targets><tr><th>label<th>goal"
                       "<th class=n>best<th class=n>at step<th>case or place\n",
                       ranked.len);
        for (size_t i = 0; i < QN_MIN(ranked.len, (size_t)MOST_TARGETS); i++) {
            add_target_row(text, ranked.items[i]);
        }
        qn_text_add(text, ranked.len > MOST_TARGETS
                              ? "</table></div><p>--json has the other targets.</p>\n"
                              : "</table></div>\n");
    }
    for (size_t i = 0; ranked.len > 1 && i < QN_MIN(ranked.len, (size_t)MOST_CASES) &&
                       ranked.items[i]->best.is_set;
         i++) {
        qn_text_add_markup(text, "<details$><summary>The best case of $</summary>\n",
                           i == 0 ? " open" : "", name_of(ranked.items[i]));
        add_best_case(text, ranked.items[i]);
        add_path(text, &ranked.items[i]->best.path);
        qn_text_add(text, "</details>\n");
    }
    QN_RELEASE(&ranked);
}

static void add_courses(qn_text *text, const qn_result *result) {
    if (result->targets.len > 1 && result->courses.len > 0) {
        const qn_target_result *first = result->targets.items;
        qn_text_add_markup(text, "<h3>The search for $</h3>\n",
                           first->record.place.len > 0 ? "hot spots" : name_of(first));
    }
    for (size_t i = 0; i < result->courses.len; i++) {
        const qn_course *course = &result->courses.items[i];
        const qn_curve curves[] = {{&course->steps, &course->utilities, false, 1, "tried"},
                                   {&course->steps, &course->bests, true, 2, "best"},
                                   {&course->steps, &course->temperatures, true, 1, NULL}};
        qn_text_format(text, result->courses.len > 1 ? "<div><h3>Search %zu</h3>" : "<div>", i + 1);
        qn_text_add_plot(text, &(qn_plot){"Utility", "step", false, false, curves, 2});
        qn_text_add_plot(text, &(qn_plot){"Temperature", "step", false, true, curves + 2, 1});
        qn_text_add(text, "</div>\n");
    }
}

static void add_growth(qn_text *text, const qn_growth_figures *growth) {
    qn_text_add_family_cards(text, growth);
    if (growth->ending.len == 0) {
        return;
    }
    static const char *const kinds[] = {"typical", "worst"};
    qn_text_add(text, "<h3>The costliest input that a search found at each size</h3>\n");
    qn_curve curves[2 * QN_COUNT(kinds)];
    for (size_t i = 0; i < QN_COUNT(kinds); i++) {
        const qn_cost_curve *own = i == 0 ? &growth->typical : &growth->worst;
        qn_text_add_markup(text, "<p>The $ cost: <b>$</b>$$</p>\n", kinds[i],
                           qn_text_string(&own->growth), own->doubt.len > 0 ? "; " : "",
                           qn_text_string(&own->doubt));
        curves[2 * i] = (qn_curve){&growth->sizes, &own->costs, false, (int)i + 1, kinds[i]};
        curves[2 * i + 1] = (qn_curve){&growth->sizes, &own->fitted, true, (int)i + 1, NULL};
    }
    qn_text_add_plot(text,
                     &(qn_plot){"Cost, with its fits", "n", true, true, curves, QN_COUNT(curves)});
}

static void add_bench(qn_text *text, const qn_bench_figures *bench) {
    qn_text_add_markup(
        text, "<p>Random cases: best $, median $, mean $, worst $. The search: $.</p>\n",
        numeral_of(bench->best).text, numeral_of(bench->median).text, numeral_of(bench->mean).text,
        numeral_of(bench->worst).text, numeral_of(bench->found).text);
    qn_numbers sizes = {0};
    qn_numbers costs = {0};
    for (size_t i = 0; i < bench->cases.len; i++) {
        *QN_PUSH(&sizes) = (double)bench->cases.items[i].size;
        *QN_PUSH(&costs) = bench->cases.items[i].cost;
    }
    qn_text_add_plot(text, &(qn_plot){"Cost of random cases", "size", false, false,
                                      &(qn_curve){&sizes, &costs, false, 1, NULL}, 1});
    QN_RELEASE(&sizes);
    QN_RELEASE(&costs);
}

static void add_classes(qn_text *text, const qn_findings *findings) {
    const size_t count = findings->classes.list.len;
    const double cases = fmax((double)findings->tally.cases - (double)findings->tally.discards, 1);
    qn_text_add(text, "<table>\n");
    for (size_t i = 0; i < QN_MIN(count, (size_t)MOST_LABELS); i++) {
        const qn_class_count *counted = &findings->classes.list.items[i];
        const qn_numeral percent = qn_short_numeral(100 * (double)counted->count / cases);
        qn_text_add_markup(text, "<tr><td>$<td class=n>", qn_text_string(&counted->label));
        if (counted->is_command) {
            qn_text_add_markup(text, "$ calls\n", numeral_of((double)counted->count).text);
        } else {
            qn_text_add_markup(text, "$%<td><progress max=100 value=$></progress>\n", percent.text,
                               percent.text);
        }
    }
    qn_text_add(text, count > MOST_LABELS ? "</table><p>--json has the other labels.</p>\n"
                                          : "</table>\n");
}

static void add_tuning(qn_text *text, const qn_tuning_figures *tuning) {
    const qn_standing *end = QN_END(&tuning->ranking);
    double least = INFINITY;
    double most = -INFINITY;
    for (const qn_standing *each = tuning->ranking.items; each < end; each++) {
        least = fmin(least, each->mean - fmax(each->margin, 0));
        most = fmax(most, each->mean + fmax(each->margin, 0));
    }
    qn_text_add_markup(text, "<p class=wrong>$</p>\n", qn_text_string(&tuning->verdict));
    if (tuning->beats_default) {
        qn_text_add_markup(text, "<pre>$</pre>\n", qn_text_string(&tuning->config));
    }
    qn_text_add(text,
                "<table class=race><tr><th>configuration<th class=n>best utility<th>95% interval"
                "<th class=n>seeds\n");
    for (const qn_standing *each = tuning->ranking.items; each < end; each++) {
        qn_text_add_markup(text, "<tr class='$'><td>$$<td class=n>$<td>",
                           each->is_default ? "default" : "", qn_text_string(&each->settings),
                           each->is_default ? " (the default)" : "", numeral_of(each->mean).text);
        qn_text_add_interval(text, each->mean, each->margin, least, most);
        qn_text_add_markup(text, "<td class=n>$\n", numeral_of((double)each->seeds).text);
    }
    qn_text_add(text, "</table>\n");
}

static void add_failure(qn_text *text, const qn_verdict *verdict) {
    qn_text lines = {0};
    qn_text_add_failure(&lines, verdict);
    qn_text_add_markup(text, "<p class=wrong>$</p>\n", qn_text_string(&lines));
    QN_RELEASE(&lines);
}

/* What is wrong comes first, and then how to repeat it. Adds nothing for a property whose row says
 * all. */
static void add_findings(qn_text *text, const qn_result *result) {
    const bool is_witness =
        result->growth != NULL && (qn_has_held(result) || result->verdict.cause == QN_CAUSE_GROWTH);
    if (!qn_has_held(result)) {
        add_failure(text, &result->verdict);
    }
    const bool has_cards = result->verdict.cause >= QN_CAUSE_GROWTH &&
                           result->status == QN_FAILED &&
                           (result->comparison != NULL ||
                            (result->growth != NULL && result->growth->families.len > 0));
    if (has_cards) {
        add_command(text, &result->rerun);
    } else if (!qn_has_held(result) || result->targets.len > 0 || result->growth != NULL ||
               result->comparison != NULL) {
        add_command(text, result->replay.len > 0 ? &result->replay : &result->rerun);
    }
    if (!is_witness) {
        add_case(text, &result->final);
    }
    for (const qn_failure *each = result->other_failures.items;
         each < QN_END(&result->other_failures); each++) {
        add_failure(text, &each->verdict);
        add_case(text, &each->reported);
        add_path(text, &each->reported.path);
    }
    qn_text lines = {0};
    qn_text_add_side_notes(&lines, result);
    add_block(text, &lines);
    if (result->growth != NULL) {
        add_growth(text, result->growth);
    }
    if (is_witness && !qn_has_held(result) && result->final.is_set) {
        qn_text_add(text, "<h3>The worst case at the last size</h3>\n");
        add_case(text, &result->final);
    }
    qn_text_add_front_html(text, result);
    if (result->comparison != NULL) {
        qn_text_add_change_cards(text, result->comparison);
    }
    if (result->bench != NULL) {
        add_bench(text, result->bench);
    }
    add_targets(text, result);
    if (result->targets.len > 0) {
        add_courses(text, result);
    }
    if (result->findings.classes.list.len > 0) {
        add_classes(text, &result->findings);
    }
    if (result->tuning != NULL) {
        add_tuning(text, result->tuning);
    }
}

/* In a line: what is wrong, or else the best that was found. */
static void add_gist(qn_text *text, const qn_result *result) {
    const size_t families = result->growth != NULL ? result->growth->families.len : 0;
    ranking ranked = rank_targets(result);
    qn_text gist = {0};
    const char *line = !qn_has_held(result) ? result->verdict.message
                                            : qn_first_warning(&result->findings.remarks);
    if (line != NULL) {
        qn_text_add_bytes(&gist, line,
                          QN_MIN(strcspn(line, "\n"), qn_fitting_len(line, MOST_BRIEF_BYTES)));
    } else if (result->tuning != NULL) {
        qn_text_add(&gist, result->tuning->beats_default ? "a better config was found"
                                                         : "the default is kept");
    } else if (ranked.len > 0) {
        qn_text_format(&gist, "best utility %s",
                       numeral_of(qn_utility_of(&ranked.items[0]->record.rating)).text);
    }
    if (line == NULL && ranked.len > 1) {
        qn_text_format(&gist, ", of \"%s\", the best of %zu targets", name_of(ranked.items[0]),
                       ranked.len);
    }
    if (families > 0) {
        qn_text_format(&gist, "%s%zu slow famil%s", gist.len > 0 ? "; " : "", families,
                       families == 1 ? "y" : "ies");
    }
    if (result->other_failures.len > 0) {
        qn_text_format(&gist, "; and %zu more", result->other_failures.len);
    }
    qn_text_add_markup(text, "<td>$\n", qn_text_string(&gist));
    QN_RELEASE(&gist);
    QN_RELEASE(&ranked);
}

/* Descriptions stand under their property's name. */
static void add_row(qn_text *text, const qn_results *results, size_t index, bool has_section) {
    const qn_result *result = results->list.items[index];
    const char *name = qn_text_string(&result->name);
    const size_t head_len = result->head_len;
    const char *previous = index > 0 ? qn_text_string(&results->list.items[index - 1]->name) : "";
    if (head_len > 0 && strncmp(name, previous, head_len + 1) != 0) {
        qn_text head = {0};
        qn_text_add_bytes(&head, name, head_len);
        qn_text_add_markup(text, "<tr><td colspan=4>$\n", qn_text_string(&head));
        QN_RELEASE(&head);
    }
    qn_text_add(text, head_len > 0 ? "<tr><td class=described>" : "<tr><td class=name>");
    qn_text_format(text, has_section ? "<a href=#p%zu>" : "<a>", index);
    qn_text_add_markup(text, "$</a><td>", head_len > 0 ? name + head_len + 1 : name);
    add_verdict(text, result);
    const double cases = result->tuning == NULL ? (double)result->findings.tally.cases : NAN;
    qn_text_add_markup(text, "<td class=n>$", numeral_of(cases).text);
    add_gist(text, result);
}

void qn_text_add_html(qn_text *text, const qn_results *results, const char *program) {
    qn_text rows = {0};
    qn_text wrong = {0};
    qn_text right = {0};
    for (size_t i = 0; i < results->list.len; i++) {
        const qn_result *result = results->list.items[i];
        qn_text findings = {0};
        add_findings(&findings, result);
        add_row(&rows, results, i, findings.len > 0);
        if (findings.len > 0) {
            qn_text *sections = result->status != QN_PASSED ? &wrong : &right;
            qn_text_format(sections, "<section id=p%zu>", i);
            qn_text_add_markup(sections, "<h2>$ ", qn_text_string(&result->name));
            add_verdict(sections, result);
            qn_text_format(sections, "</h2>\n%s</section>\n", findings.items);
        }
        QN_RELEASE(&findings);
    }
    qn_text summary = {0};
    qn_text_add_summary(&summary, results);
    qn_text_add_markup(text,
                       "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
                       "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
                       "<title>$ - Quench</title>\n<style>\n",
                       program);
    qn_text_add(text, style);
    qn_text_add_markup(text, "</style>\n<h1>$</h1>\n<p style='white-space:pre-line'>$</p>\n",
                       program, summary.items);
    qn_text_format(text,
                   "<table><tr><th>property<th>verdict<th class=n>cases<th>\n"
                   "%s</table>\n%s%s</html>\n",
                   qn_text_string(&rows), qn_text_string(&wrong), qn_text_string(&right));
    QN_RELEASE(&summary);
    QN_RELEASE(&rows);
    QN_RELEASE(&wrong);
    QN_RELEASE(&right);
}
