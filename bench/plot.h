/* Best-so-far curves, as SVG. */
#ifndef BENCH_PLOT_H
#define BENCH_PLOT_H

#include "problems/problem.h"

enum {
    CURVE_POINTS = 31,
    /* Quench, libFuzzer and Hypothesis. */
    PANEL_CURVES = 3,
    MOST_PANELS = 11
};

typedef struct curve {
    double at[CURVE_POINTS];
} curve;

typedef struct panel {
    const problem *posed;
    curve curves[PANEL_CURVES];
} panel;

/* The step of a point. They are spread evenly by their logarithms, from 10 to `steps`. */
size_t curve_step(size_t point, size_t steps);

bool plot_curves(const char *path, const panel *panels, size_t count, size_t steps);

#endif
