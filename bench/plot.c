#include "plot.h"

#include <math.h>
#include <stdio.h>

enum {
    FIRST_STEP = 10,
    COLUMNS = 4,
    ROWS = 3,
    CELL_WIDTH = 220,
    CELL_HEIGHT = 165,
    WIDTH = 165,
    HEIGHT = 110,
    MARGIN = 32
};

static const char *const names[PANEL_CURVES] = {"Quench", "libFuzzer", "Hypothesis"};
static const char *const colors[PANEL_CURVES] = {"#d1495b", "#00798c", "#c98a00"};

size_t curve_step(size_t point, size_t steps) {
    const double share = (double)point / (CURVE_POINTS - 1);
    return (size_t)lround(FIRST_STEP * pow((double)steps / FIRST_STEP, share));
}

static void open_cell(FILE *file, size_t cell) {
    (void)fprintf(file, "<g transform='translate(%zu %zu)'>\n",
                  cell % COLUMNS * CELL_WIDTH + MARGIN, cell / COLUMNS * CELL_HEIGHT + MARGIN);
}

static void plot_panel(FILE *file, const panel *drawn, size_t steps) {
    const bool falls = is_minimized(drawn->posed);
    const double top = falls ? 200 : 1;
    (void)fprintf(
        file,
        "<text y='-8' font-weight='bold'>%s%s</text>\n"
        "<path d='M0 0V%dH%d' fill='none' stroke='#999'/>\n"
        "<g text-anchor='end'><text x='-4' y='5'>%g</text><text x='-4' y='%d'>0</text></g>\n",
        drawn->posed->name, falls ? " (lower is better)" : "", HEIGHT, WIDTH, top, HEIGHT);
    for (size_t step = FIRST_STEP; step <= steps; step *= 10) {
        (void)fprintf(file, "<text x='%.0f' y='%d' text-anchor='middle'>%zu</text>\n",
                      WIDTH * log((double)step / FIRST_STEP) / log((double)steps / FIRST_STEP),
                      HEIGHT + 15, step);
    }
    for (size_t tool = PANEL_CURVES; tool-- > 0;) {
        (void)fprintf(file, "<polyline fill='none' stroke-width='2' stroke='%s' points='",
                      colors[tool]);
        for (size_t point = 0; point < CURVE_POINTS; point++) {
            const double share = fmin(fmax(drawn->curves[tool].at[point] / top, 0), 1);
            (void)fprintf(file, "%.1f,%.1f ", (double)(point * WIDTH) / (CURVE_POINTS - 1),
                          HEIGHT * (1 - share));
        }
        (void)fputs("'/>\n", file);
    }
}

bool plot_curves(const char *path, const panel *panels, size_t count, size_t steps) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return false;
    }
    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
                  "font-family='sans-serif' font-size='11' fill='#333'>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n",
                  COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT + MARGIN / 4);
    for (size_t cell = 0; cell < count; cell++) {
        open_cell(file, cell);
        plot_panel(file, &panels[cell], steps);
        (void)fputs("</g>\n", file);
    }
    open_cell(file, count);
    for (size_t tool = 0; tool < PANEL_CURVES; tool++) {
        (void)fprintf(file, "<text y='%zu' font-size='14' font-weight='bold' fill='%s'>%s</text>\n",
                      10 + 22 * tool, colors[tool], names[tool]);
    }
    (void)fputs("<text y='85'>The best so far, as a share</text>"
                "<text y='100'>of the optimum, by steps</text></g>\n</svg>\n",
                file);
    return fclose(file) == 0;
}
