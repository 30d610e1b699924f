#include "report/plot.h"

#include "report/markup.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum {
    /* In tenths of a pixel, so that every coordinate is whole. */
    WIDTH = 4400,
    HEIGHT = 2240,
    /* Of the widest digit, and between a label and its axis. */
    CHARACTER = 76,
    GAP = 60,
    TOP = 100,
    BOTTOM = 2000,
    MOST_POINTS = 1000,
    TICKS = 5
};

typedef struct axis {
    double least;
    double most;
    bool is_log;
    int from; /* where it is drawn */
    int to;
} axis;

static qn_numeral rounded_numeral(double value, int digits) {
    /* Both follow the host's locale, and the result does not. */
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", digits, value);
    return qn_real_numeral(strtod(text, NULL));
}

qn_numeral qn_short_numeral(double value) {
    return fabs(value) >= 1000 && fabs(value) < 1e7 ? qn_real_numeral(round(value))
                                                    : rounded_numeral(value, 4);
}

static double number_in(const qn_numbers *numbers, size_t index) {
    return index < numbers->len && isfinite(numbers->items[index]) ? numbers->items[index] : NAN;
}

static bool read_point(const qn_curve *curve, size_t index, double *x, double *y) {
    *x = curve->xs != NULL ? number_in(curve->xs, index) : (double)index;
    *y = number_in(curve->ys, index);
    return !isnan(*x) && !isnan(*y);
}

/* From 0 to 1. The halves keep the widest range finite. */
static double share_of(const axis *along, double value) {
    if (along->least == along->most) {
        return 0.5;
    }
    return along->is_log ? (log(value) - log(along->least)) / (log(along->most) - log(along->least))
                         : (value / 2 - along->least / 2) / (along->most / 2 - along->least / 2);
}

static long place_of(const axis *along, double value) {
    return lround(along->from +
                  (along->to - along->from) * fmin(fmax(share_of(along, value), 0), 1));
}

/* Round numbers within the axis. Returns how many. */
static int find_ticks(const axis *along, double ticks[2 * TICKS]) {
    const double from = along->is_log ? log10(along->least) : along->least;
    const double to = along->is_log ? log10(along->most) : along->most;
    const double rough = to / TICKS - from / TICKS;
    const double unit = pow(10, floor(log10(rough)));
    const double step = along->is_log ? ceil(rough)
                                      : unit * (rough > 5 * unit   ? 10
                                                : rough > 2 * unit ? 5
                                                                   : 2);
    int count = 0;
    while (step > 0 && count < 2 * TICKS && (ceil(from / step) + count) * step <= to) {
        const double tick = (ceil(from / step) + count) * step + 0.0;
        ticks[count++] = along->is_log ? pow(10, tick) : tick;
    }
    if (count >= 2) {
        return count;
    }
    ticks[0] = along->least;
    ticks[1] = along->most;
    return along->least < along->most ? 2 : 1;
}

typedef struct scale {
    int count;
    double ticks[2 * TICKS];
    qn_numeral labels[2 * TICKS];
    int width; /* of the widest label */
} scale;

/* Labels get as many digits as it takes to tell them apart. */
static scale scale_of(const axis *along) {
    scale made = {0};
    made.count = find_ticks(along, made.ticks);
    bool are_distinct = false;
    for (int digits = 4; digits <= DBL_DECIMAL_DIG && !are_distinct; digits++) {
        are_distinct = true;
        made.width = 0;
        for (int i = 0; i < made.count; i++) {
            made.labels[i] = rounded_numeral(made.ticks[i], digits);
            made.width = QN_MAX(made.width, CHARACTER * (int)strlen(made.labels[i].text));
            are_distinct &= i == 0 || strcmp(made.labels[i].text, made.labels[i - 1].text) != 0;
        }
    }
    return made;
}

/* Also places the axes, so that their labels have room. */
static void add_axes(qn_text *text, axis *across, axis *up) {
    const scale xs = scale_of(across);
    const scale ys = scale_of(up);
    *across = (axis){across->least, across->most, across->is_log,
                     QN_MAX(ys.width + GAP, xs.width / 2) + GAP, WIDTH - xs.width / 2 - GAP};
    *up = (axis){up->least, up->most, up->is_log, BOTTOM, TOP};
    for (int i = 0; i < ys.count; i++) {
        const long y = place_of(up, ys.ticks[i]);
        qn_text_format(text,
                       "<path class=grid d='M%d %ldH%d'/>"
                       "<text x=%d y=%ld text-anchor=end>%s</text>",
                       across->from, y, across->to, across->from - GAP, y + 40, ys.labels[i].text);
    }
    long free_from = 0;
    for (int i = 0; i < xs.count; i++) {
        const long x = place_of(across, xs.ticks[i]);
        qn_text_format(text, "<path class=grid d='M%ld %dV%d'/>", x, TOP, BOTTOM);
        if (x - xs.width / 2 >= free_from) {
            qn_text_format(text, "<text x=%ld y=%d text-anchor=middle>%s</text>", x, BOTTOM + 170,
                           xs.labels[i].text);
            free_from = x + xs.width / 2;
        }
    }
}

/* Of each stretch of a long curve, the lowest and the highest point are drawn: no spike is lost. */
static void add_curve(qn_text *text, const qn_curve *curve, const axis *across, const axis *up) {
    const size_t len = curve->ys->len;
    const size_t stretch = len <= MOST_POINTS ? 1 : 2 * len / MOST_POINTS + 1;
    bool has_begun = false;
    qn_text_format(text, "<path class='%s c%d' d='", curve->is_line ? "line" : "dots",
                   curve->color);
    for (size_t start = 0; start < len; start += stretch) {
        size_t low = start;
        size_t high = start;
        const size_t end = QN_MIN(start + stretch, len);
        for (size_t i = start; i < end; i++) {
            low = number_in(curve->ys, i) < number_in(curve->ys, low) ? i : low;
            high = number_in(curve->ys, i) > number_in(curve->ys, high) ? i : high;
        }
        for (size_t i = start; i < end; i++) {
            double x = 0;
            double y = 0;
            if ((i == low || i == high) && read_point(curve, i, &x, &y)) {
                qn_text_format(text, "%c%ld %ldh0", curve->is_line && has_begun ? 'L' : 'M',
                               place_of(across, x), place_of(up, y));
                has_begun = true;
            }
        }
    }
    qn_text_add(text, "'/>");
}

void qn_text_add_plot(qn_text *text, const qn_plot *plot) {
    axis across = {.least = INFINITY, .most = -INFINITY};
    axis up = across;
    const qn_curve *end = plot->curves + plot->count;
    for (const qn_curve *curve = plot->curves; curve < end; curve++) {
        for (size_t i = 0; i < curve->ys->len; i++) {
            double x = 0;
            double y = 0;
            if (read_point(curve, i, &x, &y)) {
                across = (axis){.least = fmin(across.least, x), .most = fmax(across.most, x)};
                up = (axis){.least = fmin(up.least, y), .most = fmax(up.most, y)};
            }
        }
    }
    if (across.least > across.most) {
        return;
    }
    across.is_log = plot->is_log_x && across.least > 0;
    up.is_log = plot->is_log_y && up.least > 0;
    qn_text_add_markup(text, "<figure><figcaption>$", plot->title);
    for (const qn_curve *curve = plot->curves; curve < end; curve++) {
        if (curve->name != NULL) {
            qn_text_format(text, " <span class=c%d>%s ", curve->color,
                           curve->color == 3 ? "&#9476;"
                           : curve->is_line  ? "&#9472;"
                                             : "&#9679;");
            qn_text_add_markup(text, "$</span>", curve->name);
        }
    }
    qn_text_format(text, "</figcaption><svg viewBox='0 0 %d %d' role=img", WIDTH, HEIGHT);
    qn_text_add_markup(text, " aria-label='$'>", plot->title);
    add_axes(text, &across, &up);
    for (const qn_curve *curve = plot->curves; curve < end; curve++) {
        add_curve(text, curve, &across, &up);
    }
    qn_text_add_markup(text, "</svg><div class=axis>$</div></figure>\n", plot->x_name);
}

void qn_text_add_interval(qn_text *text, double mean, double margin, double least, double most) {
    enum {
        FROM = 50,
        TO = 2350
    };
    const axis along = {least, most, false, FROM, TO};
    const double reach = isfinite(margin) ? margin : 0;
    if (isfinite(mean)) {
        qn_text_format(text,
                       "<svg class=interval viewBox='0 0 2400 140'><path class='line c1' "
                       "d='M%ld 70H%ld'/><path class='dots c1' d='M%ld 70h0'/></svg>",
                       place_of(&along, mean - reach), place_of(&along, mean + reach),
                       place_of(&along, mean));
    }
}
