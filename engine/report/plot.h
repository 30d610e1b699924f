/* Plots, as SVG within the HTML report, whose style sheet colors them. */
#ifndef QN_REPORT_PLOT_H
#define QN_REPORT_PLOT_H

#include "run/figures.h"

/* Points that are not finite are left out. */
typedef struct qn_curve {
    const qn_numbers *xs; /* NULL for 0, 1, 2 and so on */
    const qn_numbers *ys;
    bool is_line;     /* or else dots */
    int color;        /* 1 or 2; or 3 for a dashed line to compare with */
    const char *name; /* for the legend; may be NULL */
} qn_curve;

typedef struct qn_plot {
    const char *title;
    const char *x_name;
    bool is_log_x; /* these hold only if every number is positive */
    bool is_log_y;
    const qn_curve *curves;
    size_t count;
} qn_plot;

/* Adds nothing if there is no point to draw. Long curves are thinned. */
void qn_text_add_plot(qn_text *text, const qn_plot *plot);

/* A mean and its margin, on a scale from `least` to `most`, for a table's cell. */
void qn_text_add_interval(qn_text *text, double mean, double margin, double least, double most);

/* Four digits or so, with no exponent up to millions. */
qn_numeral qn_short_numeral(double value);

#endif
