#include "report/cards.h"

#include "base/names.h"
#include "config/options.h"
#include "growth/judge.h"
#include "report/figures.h"
#include "report/markup.h"
#include "report/plot.h"

#include <inttypes.h>
#include <math.h>

static void add_files(qn_text *text, const qn_texts *files, const char *what) {
    if (files->len == 0) {
        return;
    }
    qn_text count = {0};
    qn_text_add_count(&count, files->len, "file");
    qn_text_add_markup(text, "<details><summary>$$</summary><p>", count.items, what);
    for (const qn_text *each = files->items; each < QN_END(files); each++) {
        qn_text_add_markup(text, "<code>$</code><br>", qn_text_string(each));
    }
    qn_text_add(text, "</details>\n");
    QN_RELEASE(&count);
}

static size_t common_indent(const qn_texts *lines) {
    size_t least = SIZE_MAX;
    for (const qn_text *line = lines->items; line < QN_END(lines); line++) {
        const size_t indent = strspn(qn_text_string(line), " \t");
        least = indent < line->len ? QN_MIN(least, indent) : least;
    }
    return least;
}

static void add_code(qn_text *text, const qn_text *place, const qn_listing *listing,
                     const qn_texts *callers) {
    if (place->len > 0) {
        qn_text_add_markup(text, "<p>In <code>$</code></p>\n", place->items);
    }
    const size_t indent = common_indent(&listing->lines);
    for (size_t i = 0; i < listing->lines.len; i++) {
        const qn_text *own = &listing->lines.items[i];
        const uint64_t line = listing->first_line + i;
        qn_text_format(text, "%s<span class=dim>%5" PRIu64 "</span>  ",
                       i == 0 ? "<pre class=listing>" : "\n", line);
        qn_text_add_markup(text, line == listing->line ? "<mark>$</mark>" : "$",
                           qn_text_string(own) + QN_MIN(indent, own->len));
    }
    qn_text_add(text, listing->lines.len > 0 ? "</pre>\n" : "");
    for (const qn_text *each = callers->items; each < QN_END(callers); each++) {
        qn_text_add_markup(text, "<p class=dim>from <code>$</code></p>\n", qn_text_string(each));
    }
}

static void end_card(qn_text *text, const qn_text *command) {
    if (command->len > 0) {
        qn_text_add_markup(text, "<pre class=run>$</pre>\n", command->items);
    }
    qn_text_add(text, "</article>\n");
}

static double per_item(const qn_slow_family *family, const qn_numbers *costs, size_t point) {
    return point < costs->len ? costs->items[point] / family->sizes.items[point] : NAN;
}

/* The point from which a cost for each item rises, past the fixed cost of small members. */
static size_t cheapest_point(const qn_slow_family *family, const qn_numbers *costs) {
    size_t cheapest = 0;
    for (size_t i = 1; i < family->sizes.len; i++) {
        const double least = per_item(family, costs, cheapest);
        cheapest = !(least > 0) || per_item(family, costs, i) < least ? i : cheapest;
    }
    return cheapest;
}

/* It plots the cost for each item. A linear cost is then level, and no steeper one can pass for it.
 * A steep line of code that is still faint in the total is plotted by itself. */
static void add_curves(qn_text *text, const qn_slow_family *family) {
    static const double visible_rise = 4;
    const size_t count = family->sizes.len;
    const qn_numbers *totals = &family->totals;
    if (count == 0) {
        return;
    }
    const bool shows_total =
        !family->is_by_clock &&
        per_item(family, totals, count - 1) >
            visible_rise * per_item(family, totals, cheapest_point(family, totals));
    const qn_numbers *costs = shows_total ? totals : &family->costs;
    const bool is_line_alone =
        !shows_total && !family->is_by_clock &&
        per_item(family, costs, count - 1) != per_item(family, totals, count - 1);
    const size_t start = cheapest_point(family, costs);
    const size_t bound = qn_name_place(qn_growth_names, qn_text_string(&family->allowed));
    qn_numbers lines[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const double size = family->sizes.items[i];
        const double first = family->sizes.items[start];
        const double cost = per_item(family, costs, i);
        const qn_growth growth = (qn_growth)(QN_O_1 + bound);
        *QN_PUSH(&lines[0]) = cost > 0 && size > 0 ? cost : NAN;
        *QN_PUSH(&lines[1]) = growth < QN_O_EXPONENTIAL && i >= start
                                  ? per_item(family, costs, start) * qn_bound_at(growth, size) /
                                        qn_bound_at(growth, first) * first / size
                                  : NAN;
        *QN_PUSH(&lines[2]) = size > 0 ? family->ordinary : NAN;
    }
    qn_text title = {0};
    qn_text allowed = {0};
    qn_text_format(&title, "%s for each %s", family->is_by_clock ? "Nanoseconds" : "Cost",
                   family->is_in_bytes ? "byte" : "item");
    qn_text_format(&allowed, "allowed: %s", qn_text_string(&family->allowed));
    const qn_curve curves[] = {
        {&family->sizes, &lines[0], true, 2, is_line_alone ? "its hot line" : "this family"},
        {&family->sizes, &lines[1], true, 3, family->allowed.len > 0 ? allowed.items : NULL},
        {&family->sizes, &lines[2], true, 1, isnan(family->ordinary) ? NULL : "an ordinary input"}};
    qn_text_add_plot(text, &(qn_plot){title.items, family->is_in_bytes ? "bytes" : "items", true,
                                      true, curves, QN_COUNT(curves)});
    for (size_t i = 0; i < QN_COUNT(lines); i++) {
        QN_RELEASE(&lines[i]);
    }
    QN_RELEASE(&title);
    QN_RELEASE(&allowed);
}

static void add_family_card(qn_text *text, const qn_slow_family *family) {
    qn_text acceptance = {0};
    qn_text facts = {0};
    qn_text_add_acceptance(&acceptance, family);
    qn_text_add_family_harm(&facts, family);
    qn_text_add_markup(text,
                       "<article class='$'><h3><b>$</b><code>$</code>$</h3>\n<div class=sides>",
                       family->is_accepted ? "mild" : "", qn_text_string(&family->growth),
                       qn_text_string(&family->pattern), qn_text_string(&acceptance));
    add_curves(text, family);
    qn_text_add_markup(text, "<div><p>$</p>\n", qn_text_string(&facts));
    add_code(text, &family->place, &family->listing, &family->callers);
    qn_text_add(text, "</div></div>\n");
    for (const qn_way *way = family->ways.items; way < QN_END(&family->ways); way++) {
        qn_text_add_markup(text, "<p>Also by <code>$</code> <code class=dim>$</code></p>\n",
                           qn_text_string(&way->pattern), qn_text_string(&way->path));
    }
    add_files(text, &family->files, " with this cause");
    end_card(text, family->command.len > 0 ? &family->command : &family->path);
    QN_RELEASE(&acceptance);
    QN_RELEASE(&facts);
}

void qn_text_add_family_cards(qn_text *text, const qn_growth_figures *growth) {
    for (size_t i = 0; i < growth->families.len; i++) {
        add_family_card(text, &growth->families.items[i]);
    }
    for (size_t i = 0; i < QN_PILES; i++) {
        qn_text what = {0};
        qn_text_format(&what, ": %s", qn_pile_names[i].words);
        add_files(text, &growth->piles[i], what.items);
        QN_RELEASE(&what);
    }
}

static void add_bars(qn_text *text, const qn_change *change) {
    static const char *const versions[] = {"old", "new"};
    const double most = fmax(change->costs[0], change->costs[1]);
    if (isnan(change->costs[0]) || isnan(change->costs[1]) || !(most > 0)) {
        return;
    }
    qn_text_add(text, "<table class=bars>");
    for (int i = 0; i < 2; i++) {
        qn_text_format(text,
                       "<tr><td class=n>%s<td><div class='bar c%d' style='width:%.0f%%'></div>",
                       versions[i], i + 1, 100 * change->costs[i] / most);
    }
    qn_text_add(text, "</table>\n");
}

void qn_text_add_change_cards(qn_text *text, const qn_comparison_figures *comparison) {
    const qn_changes *changes = &comparison->changes;
    for (const qn_change *each = changes->items; each < QN_END(changes); each++) {
        qn_text costs = {0};
        qn_text_add_change_costs(&costs, each, qn_text_string(&comparison->cost));
        qn_text_add_markup(text,
                           "<article class='$'><h3><b>$</b>the new version $</h3>\n<div "
                           "class=sides><div><pre>$</pre><p>$</p>\n",
                           each->fails ? "" : "mild", qn_text_string(&each->kind),
                           qn_text_string(&each->summary), qn_text_string(&each->input),
                           qn_text_string(&costs));
        add_bars(text, each);
        qn_text_add(text, "</div><div>");
        add_code(text, &each->place, &each->listing, &each->callers);
        qn_text_add(text, "</div></div>\n");
        end_card(text, &each->command);
        QN_RELEASE(&costs);
    }
}
