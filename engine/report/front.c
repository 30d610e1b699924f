#include "report/front.h"

#include "case/values.h"
#include "report/markup.h"
#include "report/plot.h"

#include <math.h>

enum {
    MOST_ROWS = 20,
    COLUMN_WIDTH = 12,
    VALUE_BYTES = 60
};

static qn_text heading_of(const qn_axis *axis) {
    qn_text heading = {0};
    qn_text_add_printable(&heading, axis->label.len > 0 ? axis->label.items : "utility");
    qn_text_add(&heading, axis->minimized ? " (min)" : " (max)");
    return heading;
}

static double utility_at(const qn_trade_off *point, size_t axis) {
    return axis < point->utilities.len ? point->utilities.items[axis] : NAN;
}

static qn_text values_of(const qn_trade_off *point) {
    qn_text values = {0};
    qn_text_add_values(&values, &point->reported.printed);
    const size_t len = qn_fitting_len(qn_text_string(&values), VALUE_BYTES);
    if (len < values.len) {
        qn_text_truncate(&values, len);
        qn_text_add(&values, " ...");
    }
    return values;
}

/* A row of utilities, or for no point of headings. */
static void add_row(qn_text *text, const qn_result *result, const qn_trade_off *point) {
    qn_text_add(text, "    ");
    for (size_t axis = 0; axis < result->axes.len; axis++) {
        qn_text heading = heading_of(&result->axes.items[axis]);
        const int width = QN_MAX((int)heading.len, COLUMN_WIDTH);
        if (point != NULL) {
            qn_text_format(text, "  %*.8g", width, utility_at(point, axis));
        } else {
            qn_text_format(text, "  %*s", width, heading.items);
        }
        QN_RELEASE(&heading);
    }
    qn_text values = point != NULL ? values_of(point) : (qn_text){0};
    const qn_text *last =
        point != NULL && point->reported.path.len > 0 ? &point->reported.path : &values;
    qn_text_add_line(text, "%s%s", last->len > 0 ? "  " : "", qn_text_string(last));
    QN_RELEASE(&values);
}

void qn_text_add_front(qn_text *text, const qn_result *result, bool is_whole) {
    const size_t count = result->trade_offs.len;
    const size_t rows = is_whole ? count : QN_MIN(count, (size_t)MOST_ROWS);
    if (count == 0) {
        return;
    }
    qn_text_add(text, "    the Pareto front has ");
    qn_text_add_count(text, count, "point");
    qn_text_add(text, rows < count ? ", which --verbose and --json all show:\n" : ":\n");
    add_row(text, result, NULL);
    for (size_t row = 0; row < rows; row++) {
        add_row(text, result,
                &result->trade_offs.items[rows < count ? row * (count - 1) / (rows - 1) : row]);
    }
}

static void add_plot(qn_text *text, const qn_result *result, size_t x_axis, size_t y_axis) {
    qn_numbers xs = {0};
    qn_numbers ys = {0};
    for (const qn_trade_off *each = result->trade_offs.items; each < QN_END(&result->trade_offs);
         each++) {
        *QN_PUSH(&xs) = utility_at(each, x_axis);
        *QN_PUSH(&ys) = utility_at(each, y_axis);
    }
    qn_text x_name = heading_of(&result->axes.items[x_axis]);
    qn_text y_name = heading_of(&result->axes.items[y_axis]);
    qn_text_add_plot(text, &(qn_plot){y_name.items, x_name.items, false, false,
                                      &(qn_curve){&xs, &ys, false, 2, NULL}, 1});
    QN_RELEASE(&x_name);
    QN_RELEASE(&y_name);
    QN_RELEASE(&xs);
    QN_RELEASE(&ys);
}

void qn_text_add_front_html(qn_text *text, const qn_result *result) {
    if (result->trade_offs.len == 0) {
        return;
    }
    qn_text_add(text, "<h3>The Pareto front</h3>\n");
    for (size_t y_axis = 1; y_axis < result->axes.len; y_axis++) {
        for (size_t x_axis = 0; x_axis < y_axis; x_axis++) {
            add_plot(text, result, x_axis, y_axis);
        }
    }
    qn_text_add(text, "<div class=long><table><tr>");
    for (size_t axis = 0; axis < result->axes.len; axis++) {
        qn_text heading = heading_of(&result->axes.items[axis]);
        qn_text_add_markup(text, "<th class=n>$", heading.items);
        QN_RELEASE(&heading);
    }
    qn_text_add(text, "<th>case<th>saved as\n");
    for (const qn_trade_off *each = result->trade_offs.items; each < QN_END(&result->trade_offs);
         each++) {
        qn_text_add(text, "<tr>");
        for (size_t axis = 0; axis < result->axes.len; axis++) {
            qn_text_format(text, "<td class=n>%.8g", utility_at(each, axis));
        }
        qn_text values = values_of(each);
        qn_text_add_markup(text, "<td><code>$</code><td>$\n", qn_text_string(&values),
                           qn_text_string(&each->reported.path));
        QN_RELEASE(&values);
    }
    qn_text_add(text, "</table></div>\n");
}
