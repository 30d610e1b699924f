/* Random cases beside the worst one, and both beside an earlier run. */
#include "bench/bench.h"

#include "bench/gauge.h"
#include "run/conclusion.h"
#include "store/store.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_LABEL_BYTES = 100
};

/* A difference is beyond the noise at so many standard deviations. */
static const double deviations = 3;

static void measure_at_random(const qn_trial *trial, qn_gauge *gauge, qn_bench_figures *figures) {
    const uint64_t tests = qn_trial_count(trial, QN_OPTION_TESTS);
    const uint64_t seed = qn_trial_plan(trial, 0).seed;
    QN_VEC(double) costs = {0};
    for (uint64_t i = 0; i <= tests && qn_gauge_goes_on(gauge); i++) {
        const double reach = (double)i / (double)QN_MAX(tests, 1);
        const qn_input input = {
            .mode = QN_MODE_RANDOM,
            .seed = qn_hash_mix(seed, i),
            .reach = reach,
            .size = (uint64_t)llround(reach * (double)qn_trial_count(trial, QN_OPTION_MAX_SIZE))};
        const double cost = qn_gauge_measure(gauge, &input);
        /* The first case only warms the code. */
        if (i > 0 && !isnan(cost)) {
            *QN_PUSH(&figures->cases) =
                (qn_costed_case){input.size, qn_tree_choices(&gauge->record) - 1, cost};
            *QN_PUSH(&costs) = cost;
        }
    }
    figures->best = figures->median = figures->mean = figures->worst = NAN;
    if (costs.len > 0) {
        gsl_stats_minmax(gauge->minimized ? &figures->worst : &figures->best,
                         gauge->minimized ? &figures->best : &figures->worst, costs.items, 1,
                         costs.len);
        figures->mean = gsl_stats_mean(costs.items, 1, costs.len);
        figures->median = gsl_stats_median(costs.items, 1, costs.len);
    }
    QN_RELEASE(&costs);
}

/* A hot spot's label is only its rank. */
static bool is_objective(const qn_target_result *target) {
    return target->record.place.len == 0;
}

/* The target that has this one's label and goal, or NULL. */
static qn_target_result *find_like(qn_result *result, const qn_record *earlier) {
    for (qn_target_result *each = result->targets.items; each < QN_END(&result->targets); each++) {
        if (strcmp(qn_text_string(&each->record.label), qn_text_string(&earlier->label)) == 0 &&
            each->record.rating.minimized == earlier->rating.minimized) {
            return each;
        }
    }
    return NULL;
}

/* `noise` is the standard deviation of the difference. A figure that is gone may hide any loss. */
static void compare(qn_result *result, const qn_baseline *baseline, qn_comparison figures,
                    bool minimized, double noise) {
    const double loss = (minimized ? -1 : 1) * (figures.now - figures.before);
    const bool is_gone = isnan(figures.now) && !isnan(figures.before);
    figures.is_regression =
        is_gone || loss > baseline->threshold * fabs(figures.before) + deviations * noise;
    *QN_PUSH(&result->bench->comparisons) = figures;
    if (figures.is_regression && result->status == QN_PASSED) {
        result->status = QN_FAILED;
        qn_verdict_fail(
            &result->verdict, QN_CAUSE_REGRESSION, 0,
            is_gone
                ? "%s has no utility now, and in %s had %.6g; if that is meant, make a new baseline"
                : "%s has got worse than in %s: from %.6g to %.6g",
            figures.what, baseline->path, figures.before, figures.now);
    }
}

/* Returns the noise of that. */
static double compare_worst(qn_result *result, const qn_baseline *baseline,
                            const qn_record *earlier) {
    const qn_target_result *now = find_like(result, earlier);
    qn_comparison figures = {"the worst case found", qn_utility_of(&earlier->rating),
                             now != NULL ? qn_utility_of(&now->record.rating) : NAN, false};
    if (earlier != &baseline->targets->items->record) {
        (void)snprintf(figures.what, sizeof figures.what, "the worst case found for \"%.*s\"",
                       (int)qn_fitting_len(qn_text_string(&earlier->label), MOST_LABEL_BYTES),
                       qn_text_string(&earlier->label));
    }
    const double noise = hypot(earlier->rating.spread, now != NULL ? now->record.rating.spread : 0);
    compare(result, baseline, figures, earlier->rating.minimized, noise);
    return noise;
}

static void compare_all(qn_result *result, const qn_baseline *baseline, qn_reading replayed) {
    const qn_target_result *first = baseline->targets->items;
    const bool minimized = first->record.rating.minimized;
    compare(result, baseline,
            (qn_comparison){"the earlier worst input", baseline->found, replayed.median, false},
            minimized, hypot(first->record.rating.spread, replayed.spread));
    const double noise = compare_worst(result, baseline, &first->record);
    compare(result, baseline,
            (qn_comparison){"the median", baseline->median, result->bench->median, false},
            minimized, noise > 0 ? noise * fabs(baseline->median / baseline->found) : 0);
    for (const qn_target_result *each = first + 1; each < QN_END(baseline->targets); each++) {
        if (is_objective(each)) {
            compare_worst(result, baseline, &each->record);
        }
    }
}

/* The figures are of one target, which the result has first. */
static void put_first(qn_result *result, uint64_t id) {
    for (size_t i = 1; i < result->targets.len; i++) {
        if (result->targets.items[i].record.rating.id == id) {
            QN_SWAP(&result->targets.items[0], &result->targets.items[i]);
        }
    }
}

static qn_reading replay_baseline(const qn_baseline *baseline, qn_gauge *gauge) {
    qn_saved_case saved = {0};
    qn_text error = {0};
    qn_reading reading = {NAN, 0};
    if (qn_saved_case_parse(&saved, baseline->worst_case, "its worst_case", &error)) {
        reading = qn_gauge_measure_well(gauge, &saved.tree, saved.size);
    } else if (qn_gauge_goes_on(gauge)) {
        gauge->findings->ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&gauge->findings->verdict, QN_VERDICT_MISUSE, NULL, 0, "in %s, %s",
                       baseline->path, error.items);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
    return reading;
}

static void add_worst_case(qn_result *result) {
    const qn_target_result *target = &result->targets.items[0];
    qn_saved_case saved;
    qn_saved_case_of_best(&saved, result->name.items, &target->record, &target->best.tree,
                          target->best.size);
    qn_text_add_saved_case(&result->bench->worst_case, &saved);
    qn_saved_case_release(&saved);
}

qn_result *qn_study_bench(const qn_trial *trial) {
    const qn_baseline *baseline = trial->study_context;
    const qn_setup setup = qn_trial_setup(trial);
    qn_findings findings = {0};
    qn_bench_figures *figures = QN_NEW(qn_bench_figures);
    qn_gauge gauge;
    qn_gauge_init(&gauge, &setup, &findings);
    const bool compares = baseline != NULL && baseline->targets != NULL;
    if (compares && is_objective(baseline->targets->items)) {
        const qn_record *first = &baseline->targets->items->record;
        gauge.has_target = true;
        gauge.target = qn_target_id(qn_text_string(&first->label));
        gauge.minimized = first->rating.minimized;
    }
    measure_at_random(trial, &gauge, figures);
    const qn_reading replayed = compares ? replay_baseline(baseline, &gauge) : (qn_reading){0};
    qn_gauge_release(&gauge);

    qn_trial search = *trial;
    search.study = NULL;
    search.reads_store = false;
    qn_result *result =
        qn_ends_trial(&findings) ? qn_trial_conclude(trial, &findings, 0) : qn_trial_run(&search);
    qn_findings_release(&findings);
    if (result->status != QN_PASSED || result->targets.len == 0 || result->final.is_set) {
        qn_bench_figures_free(figures);
        return result;
    }
    result->bench = figures;
    put_first(result, gauge.target);
    figures->found = qn_utility_of(&result->targets.items[0].record.rating);
    add_worst_case(result);
    if (compares) {
        compare_all(result, baseline, replayed);
        qn_result_place(result, trial->property);
    } else if (baseline != NULL) {
        qn_text_add_line(&result->findings.remarks, QN_WARNING "%s has no figures of %s",
                         baseline->path, trial->property->name);
    }
    return result;
}
