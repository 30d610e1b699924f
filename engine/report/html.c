/* Results as one page, which has no scripts and loads nothing. */
#include "report/json.h"
#include "report/markup.h"
#include "report/pages.h"
#include "report/plot.h"
#include "report/terminal.h"

#include <math.h>

enum {
    /* Of each property. The JSON has the rest. */
    MOST_TARGETS = 20,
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
    "max-height:16rem;overflow:auto}\n"
    "table{border-collapse:collapse;margin:.6rem 0}th{color:var(--dim);font-weight:400}\n"
    "td,th{text-align:left;padding:.1rem 1.2rem .1rem 0}\n"
    ".n{text-align:right;white-space:nowrap}.described{padding-left:1.2rem}\n"
    ".good{color:var(--good)}.bad{color:var(--bad);font-weight:600}.good,.bad{white-space:nowrap}\n"
    "figure{display:inline-block;width:28rem;max-width:100%;margin:.4rem .5rem .4rem 0}\n"
    "figcaption span{margin-left:.5rem;font-size:13px}.c1{color:var(--c1)}.c2{color:var(--c2)}\n"
    "text{font-size:115px;fill:var(--dim)}.grid{stroke:var(--rule);stroke-width:8}\n"
    ".line,.dots{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}\n"
    ".line{stroke-width:18}.dots{stroke-width:40}.interval{width:15rem}"
    ".interval .dots{stroke-width:80}\n";

static const json_t *at(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

static qn_numeral numeral_at(const json_t *object, const char *key) {
    const double number = qn_json_number_at(object, key);
    return isnan(number)             ? (qn_numeral){""}
           : number == trunc(number) ? qn_real_numeral(number)
                                     : qn_short_numeral(number);
}

static qn_status status_of(const json_t *property) {
    return qn_status_named(qn_json_string_at(property, "status"));
}

static void add_verdict(qn_text *text, const json_t *property) {
    const qn_status status = status_of(property);
    qn_text_add_markup(text, "<span class=$>$</span>", status == QN_PASSED ? "good" : "bad",
                       json_is_true(at(property, "expected_failure")) ? "failed as expected"
                       : status == QN_GAVE_UP                         ? "gave up"
                                                                      : qn_status_name(status));
}

/* Adds a text as a block, and releases it. */
static void add_block(qn_text *text, qn_text *lines) {
    if (lines->len > 0) {
        qn_text_add_markup(text, "<pre>$</pre>\n", lines->items);
    }
    QN_RELEASE(lines);
}

static void add_lists(qn_text *text, const json_t *values) {
    const char *name = NULL;
    const json_t *value = NULL;
    int drawn = 0;
    json_object_foreach((json_t *)values, name, value) {
        if (json_is_number(json_array_get(value, 1)) && drawn++ < MOST_LISTS) {
            qn_text_add_plot(text, &(qn_plot){name, "index", false, false,
                                              &(qn_curve){.ys = value, .color = 1}, 1});
        }
    }
}

static void add_targets(qn_text *text, const json_t *targets) {
    for (size_t i = 0; i < QN_MIN(json_array_size(targets), (size_t)MOST_TARGETS); i++) {
        const json_t *target = json_array_get(targets, i);
        const char *label = qn_json_string_at(target, "label");
        qn_text_add_markup(text, "<h3>Best utility$$: $, at step $</h3>\n",
                           label[0] != '\0' ? " of " : "", label, numeral_at(target, "best").text,
                           numeral_at(target, "step").text);
        qn_text lines = {0};
        qn_text_add_json_values(&lines, at(target, "values"));
        add_block(text, &lines);
        add_lists(text, at(target, "values"));
    }
    if (json_array_size(targets) > MOST_TARGETS) {
        qn_text_add(text, "<p>--json has the other targets.</p>\n");
    }
}

static void add_histories(qn_text *text, const json_t *histories) {
    for (size_t i = 0; i < json_array_size(histories); i++) {
        const json_t *history = json_array_get(histories, i);
        const json_t *steps = at(history, "step");
        const qn_curve curves[] = {{steps, at(history, "utility"), false, 1, "tried"},
                                   {steps, at(history, "best"), true, 2, "best"},
                                   {steps, at(history, "temperature"), true, 1, NULL}};
        qn_text_format(text, json_array_size(histories) > 1 ? "<div><h3>Search %zu</h3>" : "<div>",
                       i + 1);
        qn_text_add_plot(text, &(qn_plot){"Utility", "step", false, false, curves, 2});
        qn_text_add_plot(text, &(qn_plot){"Temperature", "step", false, true, curves + 2, 1});
        qn_text_add(text, "</div>\n");
    }
}

static void add_growth(qn_text *text, const json_t *growth) {
    static const char *const kinds[] = {"typical", "worst"};
    qn_curve curves[2 * QN_COUNT(kinds)];
    for (size_t i = 0; i < QN_COUNT(kinds); i++) {
        const json_t *fit = at(growth, kinds[i]);
        const char *why = qn_json_string_at(fit, "why");
        qn_text_add_markup(text, "<p>The $ cost: <b>$</b>$$</p>\n", kinds[i],
                           qn_json_string_at(fit, "class"), why[0] != '\0' ? "; " : "", why);
        curves[2 * i] =
            (qn_curve){at(growth, "sizes"), at(fit, "costs"), false, (int)i + 1, kinds[i]};
        curves[2 * i + 1] =
            (qn_curve){at(growth, "sizes"), at(fit, "fitted"), true, (int)i + 1, NULL};
    }
    qn_text_add_plot(text,
                     &(qn_plot){"Cost, with its fits", "n", true, true, curves, QN_COUNT(curves)});
}

static void add_bench(qn_text *text, const json_t *bench) {
    qn_text_add_markup(text,
                       "<p>Random cases: best $, median $, mean $, worst $. The search: $.</p>\n",
                       numeral_at(bench, "best").text, numeral_at(bench, "median").text,
                       numeral_at(bench, "mean").text, numeral_at(bench, "worst").text,
                       numeral_at(bench, "found").text);
    json_t *sizes = json_array();
    json_t *costs = json_array();
    for (size_t i = 0; i < json_array_size(at(bench, "cases")); i++) {
        const json_t *each = json_array_get(at(bench, "cases"), i);
        json_array_append(sizes, json_object_get(each, "size"));
        json_array_append(costs, json_object_get(each, "cost"));
    }
    qn_text_add_plot(text, &(qn_plot){"Cost of random cases", "size", false, false,
                                      &(qn_curve){sizes, costs, false, 1, NULL}, 1});
    json_decref(sizes);
    json_decref(costs);
}

static void add_labels(qn_text *text, const json_t *property) {
    const json_t *labels = at(property, "labels");
    const double cases =
        fmax(qn_json_number_at(property, "cases") - qn_json_number_at(property, "discards"), 1);
    qn_text_add(text, "<table>\n");
    for (size_t i = 0; i < QN_MIN(json_array_size(labels), (size_t)MOST_LABELS); i++) {
        const json_t *label = json_array_get(labels, i);
        const qn_numeral percent =
            qn_short_numeral(100 * qn_json_number_at(label, "cases") / cases);
        qn_text_add_markup(text, "<tr><td>$<td class=n>", qn_json_string_at(label, "label"));
        if (json_is_true(at(label, "is_command"))) {
            qn_text_add_markup(text, "$ calls\n", numeral_at(label, "cases").text);
        } else {
            qn_text_add_markup(text, "$%<td><progress max=100 value=$></progress>\n", percent.text,
                               percent.text);
        }
    }
    qn_text_add(text, json_array_size(labels) > MOST_LABELS
                          ? "</table><p>--json has the other labels.</p>\n"
                          : "</table>\n");
}

static void add_tuning(qn_text *text, const json_t *tuning) {
    const json_t *ranking = at(tuning, "ranking");
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < json_array_size(ranking); i++) {
        const double mean = qn_json_number_at(json_array_get(ranking, i), "mean");
        const double margin = fmax(qn_json_number_at(json_array_get(ranking, i), "margin"), 0);
        least = fmin(least, mean - margin);
        most = fmax(most, mean + margin);
    }
    qn_text_add(text, "<table><tr><th>way to search<th class=n>best utility<th>95% interval"
                      "<th class=n>seeds\n");
    for (size_t i = 0; i < json_array_size(ranking); i++) {
        const json_t *entrant = json_array_get(ranking, i);
        qn_text_add_markup(text, "<tr><td>$$<td class=n>$<td>",
                           qn_json_string_at(entrant, "settings"),
                           json_is_true(at(entrant, "default")) ? " (the default)" : "",
                           numeral_at(entrant, "mean").text);
        qn_text_add_interval(text, qn_json_number_at(entrant, "mean"),
                             qn_json_number_at(entrant, "margin"), least, most);
        qn_text_add_markup(text, "<td class=n>$\n", numeral_at(entrant, "seeds").text);
    }
    qn_text_add_markup(text, "</table><p>$</p>\n", qn_json_string_at(tuning, "verdict"));
}

/* Adds nothing for a property whose row says all. */
static void add_findings(qn_text *text, const json_t *property) {
    qn_text lines = {0};
    qn_text_add_json_details(&lines, property);
    add_block(text, &lines);
    if (json_is_object(at(property, "growth"))) {
        add_growth(text, at(property, "growth"));
    }
    add_lists(text, at(property, "counterexample"));
    add_lists(text, at(property, "found"));
    if (json_is_object(at(property, "bench"))) {
        add_bench(text, at(property, "bench"));
    }
    add_targets(text, at(property, "targets"));
    if (json_array_size(at(property, "targets")) > 0) {
        add_histories(text, at(property, "courses"));
    }
    if (json_array_size(at(property, "labels")) > 0) {
        add_labels(text, property);
    }
    if (json_is_object(at(property, "tuning"))) {
        add_tuning(text, at(property, "tuning"));
    }
}

/* Descriptions stand under their property's name. */
static void add_row(qn_text *text, const json_t *properties, size_t index, bool has_section) {
    const json_t *property = json_array_get(properties, index);
    const char *name = qn_json_string_at(property, "name");
    const char *description = qn_json_string_at(property, "description");
    const size_t head_len = strcspn(name, "/");
    const char *previous = qn_json_string_at(json_array_get(properties, index - 1), "name");
    if (description[0] != '\0' && strncmp(name, previous, head_len + 1) != 0) {
        qn_text head = {0};
        qn_text_add_bytes(&head, name, head_len);
        qn_text_add_markup(text, "<tr><td colspan=4>$\n", qn_text_string(&head));
        QN_RELEASE(&head);
    }
    qn_text_add(text, description[0] != '\0' ? "<tr><td class=described>" : "<tr><td>");
    qn_text_format(text, has_section ? "<a href=#p%zu>" : "<a>", index);
    qn_text_add_markup(text, "$</a><td>", description[0] != '\0' ? description : name);
    add_verdict(text, property);
    qn_text_add_markup(text, "<td class=n>$<td class=n>$\n", numeral_at(property, "cases").text,
                       numeral_at(property, "best").text);
}

void qn_text_add_html(qn_text *text, const json_t *document, const char *program) {
    const json_t *properties = json_object_get(document, "properties");
    size_t counts[QN_INTERRUPTED + 1] = {0};
    qn_text rows = {0};
    qn_text sections = {0};
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        qn_text findings = {0};
        counts[status_of(property)]++;
        add_findings(&findings, property);
        add_row(&rows, properties, i, findings.len > 0);
        if (findings.len > 0) {
            qn_text_format(&sections, "<section id=p%zu>", i);
            qn_text_add_markup(&sections, "<h2>$ ", qn_json_string_at(property, "name"));
            add_verdict(&sections, property);
            qn_text_format(&sections, "</h2>\n%s</section>\n", findings.items);
        }
        QN_RELEASE(&findings);
    }
    qn_text summary = {0};
    qn_text_add_summary(&summary, counts, 0);
    qn_text_add_markup(text,
                       "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
                       "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
                       "<title>$ - Quench</title>\n<style>\n",
                       program);
    qn_text_add(text, style);
    qn_text_add_markup(text, "</style>\n<h1>$</h1>\n<p>$</p>\n", program, summary.items);
    qn_text_format(text,
                   "<table><tr><th>property<th>verdict<th class=n>cases<th class=n>best utility\n"
                   "%s</table>\n%s</html>\n",
                   qn_text_string(&rows), qn_text_string(&sections));
    QN_RELEASE(&summary);
    QN_RELEASE(&rows);
    QN_RELEASE(&sections);
}
