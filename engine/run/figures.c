#include "run/figures.h"

void qn_course_release(qn_course *course) {
    QN_RELEASE(&course->steps);
    QN_RELEASE(&course->utilities);
    QN_RELEASE(&course->bests);
    QN_RELEASE(&course->temperatures);
}

void qn_cost_curve_release(qn_cost_curve *curve) {
    QN_RELEASE(&curve->growth);
    QN_RELEASE(&curve->doubt);
    QN_RELEASE(&curve->costs);
    QN_RELEASE(&curve->fitted);
}

void qn_family_release(qn_slow_family *family) {
    QN_RELEASE(&family->growth);
    QN_RELEASE(&family->pattern);
    QN_RELEASE(&family->label);
    QN_RELEASE(&family->place);
    for (size_t i = 0; i < family->callers.len; i++) {
        QN_RELEASE(&family->callers.items[i]);
    }
    QN_RELEASE(&family->callers);
    QN_RELEASE(&family->sizes);
    QN_RELEASE(&family->costs);
    QN_RELEASE(&family->totals);
    QN_RELEASE(&family->path);
    qn_tree_release(&family->document);
}

void qn_families_release(qn_slow_families *families) {
    for (size_t i = 0; i < families->len; i++) {
        qn_family_release(&families->items[i]);
    }
    QN_RELEASE(families);
}

void qn_growth_figures_free(qn_growth_figures *figures) {
    if (figures != NULL) {
        qn_families_release(&figures->families);
        QN_RELEASE(&figures->sizes);
        qn_cost_curve_release(&figures->typical);
        qn_cost_curve_release(&figures->worst);
        QN_RELEASE(&figures->ending);
    }
    free(figures);
}

void qn_bench_figures_free(qn_bench_figures *figures) {
    if (figures != NULL) {
        QN_RELEASE(&figures->cases);
        QN_RELEASE(&figures->worst_case);
        QN_RELEASE(&figures->comparisons);
    }
    free(figures);
}

void qn_tuning_figures_free(qn_tuning_figures *figures) {
    if (figures != NULL) {
        for (size_t i = 0; i < figures->ranking.len; i++) {
            QN_RELEASE(&figures->ranking.items[i].settings);
        }
        QN_RELEASE(&figures->ranking);
        QN_RELEASE(&figures->verdict);
    }
    free(figures);
}
