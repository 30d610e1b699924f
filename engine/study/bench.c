/* Random cases beside the worst one, and both beside an earlier run. */
#include "study/study.h"

#include "run/conclusion.h"
#include "store/store.h"
#include "study/gauge.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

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

/* `noise` is the standard deviation of the difference. */
static void compare(qn_result *result, const qn_baseline *baseline, qn_comparison figures,
                    double noise) {
    const double sign = result->targets.items[0].record.rating.minimized ? -1 : 1;
    const double loss = sign * (figures.now - figures.before);
    figures.is_regression = loss > baseline->threshold * fabs(figures.before) + deviations * noise;
    *QN_PUSH(&result->bench->comparisons) = figures;
    if (figures.is_regression && result->status == QN_PASSED) {
        result->status = QN_FAILED;
        qn_verdict_fail(&result->verdict, QN_CAUSE_REGRESSION, 0,
                        "%s has got worse than in %s: from %.6g to %.6g", figures.what,
                        baseline->path, figures.before, figures.now);
    }
}

static void compare_all(qn_result *result, const qn_baseline *baseline, qn_reading replayed) {
    const qn_rating *found = &result->targets.items[0].record.rating;
    const double noise = hypot(baseline->spread, found->spread);
    compare(result, baseline,
            (qn_comparison){"the earlier worst input", baseline->found, replayed.median, false},
            hypot(baseline->spread, replayed.spread));
    compare(result, baseline,
            (qn_comparison){"the worst case found", baseline->found, qn_utility_of(found), false},
            noise);
    compare(result, baseline,
            (qn_comparison){"the median", baseline->median, result->bench->median, false},
            noise > 0 ? noise * fabs(baseline->median / baseline->found) : 0);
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
    measure_at_random(trial, &gauge, figures);
    const qn_reading replayed =
        baseline != NULL ? replay_baseline(baseline, &gauge) : (qn_reading){0};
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
    figures->found = qn_utility_of(&result->targets.items[0].record.rating);
    add_worst_case(result);
    if (baseline != NULL) {
        compare_all(result, baseline, replayed);
        qn_result_place(result, trial->property);
    }
    return result;
}
