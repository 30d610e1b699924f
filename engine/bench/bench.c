/* Random cases beside the worst one, and both beside an earlier run. */
#include "bench/bench.h"

#include "bench/measurer.h"
#include "growth/subject.h"
#include "run/conclusion.h"
#include "run/samples.h"
#include "store/store.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_LABEL_BYTES = 100,
    MOST_SAMPLES = 100
};

static void measure_at_random(const qn_trial *trial, qn_measurer *measurer,
                              qn_bench_figures *figures) {
    const uint64_t tests = qn_trial_count(trial, QN_OPTION_TESTS);
    const uint64_t seed = qn_trial_plan(trial, 0).seed;
    QN_VEC(double) costs = {0};
    for (uint64_t i = 0; i <= tests && qn_measurer_goes_on(measurer); i++) {
        const double reach = (double)i / (double)QN_MAX(tests, 1);
        const qn_input input = {
            .mode = QN_MODE_RANDOM,
            .seed = qn_hash_mix(seed, i),
            .reach = reach,
            .size = (uint64_t)llround(reach * (double)qn_trial_count(trial, QN_OPTION_MAX_SIZE))};
        const double cost = qn_measurer_measure(measurer, &input);
        /* The first case only warms the code. */
        if (i > 0 && !isnan(cost)) {
            *QN_PUSH(&figures->cases) =
                (qn_costed_case){input.size, qn_tree_choices(&measurer->record) - 1, cost};
            *QN_PUSH(&costs) = cost;
        }
    }
    figures->best = figures->median = figures->mean = figures->worst = NAN;
    if (costs.len > 0) {
        gsl_stats_minmax(measurer->minimized ? &figures->worst : &figures->best,
                         measurer->minimized ? &figures->best : &figures->worst, costs.items, 1,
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

/* A figure that is gone may hide any loss. */
static void compare(qn_result *result, const qn_baseline *baseline, const char *what,
                    const qn_estimate costs[2], bool minimized, double threshold) {
    qn_comparison *figures = QN_PUSH(&result->bench->comparisons);
    *figures = (qn_comparison){.before = costs[0].value, .now = costs[1].value};
    (void)snprintf(figures->what, sizeof figures->what, "%.*s",
                   (int)qn_fitting_len(what, sizeof figures->what - 1), what);
    const bool is_gone = isnan(figures->now) && !isnan(figures->before);
    figures->is_regression = is_gone || qn_least_rise(costs[minimized], costs[!minimized]) >
                                            threshold * fabs(figures->before);
    if (figures->is_regression && result->status == QN_PASSED) {
        result->status = QN_FAILED;
        qn_verdict_fail(
            &result->verdict, QN_CAUSE_REGRESSION, 0,
            is_gone
                ? "%s has no utility now, and in %s had %.6g; if that is meant, make a new baseline"
                : "%s has got worse than in %s: from %.6g to %.6g",
            figures->what, baseline->path, figures->before, figures->now);
    }
}

static void add_label(qn_text *what, const qn_text *label) {
    qn_text_format(what, " for \"%.*s\"",
                   (int)qn_fitting_len(qn_text_string(label), MOST_LABEL_BYTES),
                   qn_text_string(label));
}

/* What only today's search has found may be luck, so more is allowed. */
static double lucky_threshold(const qn_baseline *baseline) {
    return fmax(baseline->threshold, QN_COMPARE_THRESHOLD / 100.0);
}

/* `share` is the noise, over the cost. */
static void compare_worst(qn_result *result, const qn_baseline *baseline, const qn_record *earlier,
                          double share) {
    const qn_target_result *now = find_like(result, earlier);
    const double before = qn_utility_of(&earlier->rating);
    const qn_estimate costs[] = {{before, share * fabs(before)},
                                 {now != NULL ? qn_utility_of(&now->record.rating) : NAN, 0}};
    qn_text what = {0};
    qn_text_add(&what, "the worst case found");
    if (earlier != &baseline->earlier->targets.items->record) {
        add_label(&what, &earlier->label);
    }
    compare(result, baseline, what.items, costs, earlier->rating.minimized,
            lucky_threshold(baseline));
    QN_RELEASE(&what);
}

static bool has_same_cases(const qn_result *a, const qn_result *b) {
    bool has = a->seed == b->seed && a->bench->cases.len == b->bench->cases.len;
    for (size_t i = 0; has && i < a->bench->cases.len; i++) {
        has = a->bench->cases.items[i].size == b->bench->cases.items[i].size &&
              a->bench->cases.items[i].choices == b->bench->cases.items[i].choices;
    }
    return has;
}

/* An older baseline has no spread, and is taken to have had today's. */
static void compare_input(qn_result *result, const qn_baseline *baseline,
                          const qn_kept_input *input, qn_estimate now) {
    const double spread =
        isnan(input->spread) ? now.error * fmin(fabs(input->cost / now.value), 1) : input->spread;
    compare(result, baseline, qn_text_string(&input->what),
            (const qn_estimate[]){{input->cost, spread}, now}, input->minimized,
            baseline->threshold);
}

static void compare_all(qn_result *result, const qn_baseline *baseline,
                        const qn_estimate *replayed) {
    const qn_result *earlier = baseline->earlier;
    const qn_kept_inputs *inputs = &earlier->bench->inputs;
    const qn_target_result *first = earlier->targets.items;
    const double share = replayed->error > 0 ? fabs(replayed->error / replayed->value) : 0;
    compare_input(result, baseline, inputs->items, *replayed);
    compare_worst(result, baseline, &first->record, share);
    const double median = earlier->bench->median;
    compare(result, baseline, "the median",
            (const qn_estimate[]){{median, share * fabs(median)},
                                  {result->bench->median, share * fabs(median)}},
            first->record.rating.minimized,
            has_same_cases(earlier, result) ? baseline->threshold : lucky_threshold(baseline));
    for (size_t i = 1; i < inputs->len; i++) {
        compare_input(result, baseline, &inputs->items[i], replayed[i]);
    }
    for (const qn_target_result *each = first + 1; each < QN_END(&earlier->targets); each++) {
        if (is_objective(each)) {
            compare_worst(result, baseline, &each->record, 0);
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

/* By the input's own label. Where the costs are hot spots, there is none. */
static qn_estimate measure_input(qn_measurer *measurer, const qn_kept_input *input,
                                 const qn_saved_case *saved) {
    const uint64_t target = measurer->target;
    const bool minimized = measurer->minimized;
    if (target != QN_TOP_FEATURE) {
        measurer->target = qn_target_id(qn_text_string(&input->label));
        measurer->minimized = input->minimized;
    }
    const qn_estimate cost = qn_measurer_measure_well(measurer, &saved->tree, saved->size);
    measurer->target = target;
    measurer->minimized = minimized;
    return cost;
}

static qn_estimate replay_input(const qn_baseline *baseline, qn_measurer *measurer,
                                const qn_kept_input *input) {
    qn_saved_case saved = {0};
    qn_text error = {0};
    qn_estimate cost = {NAN, 0};
    if (qn_saved_case_parse(&saved, qn_text_string(&input->file), qn_text_string(&input->what),
                            &error)) {
        cost = measure_input(measurer, input, &saved);
    } else if (qn_measurer_goes_on(measurer)) {
        measurer->findings->ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&measurer->findings->verdict, QN_VERDICT_MISUSE, NULL, 0, "in %s, %s",
                       baseline->path, error.items);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
    return cost;
}

/* Releases the case. */
static qn_kept_input *keep_input(qn_result *result, qn_measurer *measurer,
                                 const qn_target_result *target, qn_saved_case *saved) {
    qn_kept_input *input = QN_PUSH(&result->bench->inputs);
    *input = (qn_kept_input){.minimized = target->record.rating.minimized};
    qn_text_add(&input->label, is_objective(target) ? qn_text_string(&target->record.label) : "");
    const qn_estimate cost = measure_input(measurer, input, saved);
    input->cost = cost.value;
    input->spread = cost.error;
    qn_text_add_saved_case(&input->file, saved);
    qn_saved_case_release(saved);
    return input;
}

/* Each label's worst case, and the samples, whole. */
static void keep_inputs(const qn_trial *trial, qn_result *result, qn_measurer *measurer) {
    const qn_target_result *first = result->targets.items;
    for (const qn_target_result *each = first;
         each < QN_END(&result->targets) && (each == first || is_objective(each)); each++) {
        qn_saved_case saved;
        qn_saved_case_of_best(&saved, result->name.items, &each->record, &each->best.tree,
                              each->best.size);
        qn_kept_input *input = keep_input(result, measurer, each, &saved);
        input->is_worst = true;
        qn_text_add(&input->what, QN_EARLIER_WORST);
        if (each != first) {
            add_label(&input->what, &each->record.label);
        }
    }
    const qn_texts *samples = &trial->corpus.samples;
    for (size_t i = 0; i < QN_MIN(samples->len, (size_t)MOST_SAMPLES); i++) {
        qn_saved_case saved = {.kind = QN_SAVED_COVERAGE,
                               .size = qn_size_for_sample(trial, &samples->items[i])};
        qn_text_add_printable(&saved.property, result->name.items);
        if (qn_case_of_bytes(&measurer->runner.executor, &samples->items[i], &saved.tree)) {
            qn_text_format(&keep_input(result, measurer, first, &saved)->what,
                           "sample %zu, of %zu bytes", i + 1, samples->items[i].len);
        } else {
            qn_saved_case_release(&saved);
        }
    }
}

/* The worst of as many random cases as the search had steps. A failure goes to the findings. */
static double find_rival(const qn_trial *trial, const qn_result *result, qn_findings *findings) {
    const qn_setup setup = qn_trial_setup(trial);
    qn_plan plan = qn_trial_plan(trial, qn_trial_count(trial, QN_OPTION_RESTARTS) + 1);
    plan.strategy = &qn_random;
    plan.key_count = 0;
    plan.seeks_front = plan.uses_starts = false;
    plan.budget = result->findings.tally.cases;
    qn_findings random = {0};
    qn_explore_isolated(&setup, &plan, &random);
    const qn_record *best = qn_archive_leader(&random.archive);
    const qn_record *own =
        qn_archive_find(&random.archive, result->targets.items->record.rating.id);
    best = own != NULL && is_objective(result->targets.items) ? own : best;
    const double rival = best != NULL ? qn_utility_of(&best->rating) : NAN;
    if (random.verdict.kind == QN_VERDICT_FAILED && !qn_ends_trial(findings)) {
        qn_findings_merge(findings, &random);
    }
    qn_findings_release(&random);
    return rival;
}

qn_result *qn_study_bench(const qn_trial *trial) {
    const qn_baseline *baseline = trial->study_context;
    const qn_result *earlier = baseline != NULL ? baseline->earlier : NULL;
    const qn_setup setup = qn_trial_setup(trial);
    qn_findings findings = {0};
    qn_bench_figures *figures = QN_NEW(qn_bench_figures);
    qn_measurer measurer;
    qn_measurer_init(&measurer, &setup, &findings);
    if (earlier != NULL && is_objective(earlier->targets.items)) {
        const qn_record *first = &earlier->targets.items->record;
        measurer.has_target = true;
        measurer.target = qn_target_id(qn_text_string(&first->label));
        measurer.minimized = first->rating.minimized;
    }
    measure_at_random(trial, &measurer, figures);
    QN_VEC(qn_estimate) replayed = {0};
    for (size_t i = 0; earlier != NULL && i < earlier->bench->inputs.len; i++) {
        *QN_PUSH(&replayed) = replay_input(baseline, &measurer, &earlier->bench->inputs.items[i]);
    }

    qn_trial search = *trial;
    search.study = NULL;
    search.reads_store = false;
    qn_result *result = qn_ends_trial(&findings) ? NULL : qn_trial_run(&search);
    if (result != NULL && result->status == QN_PASSED && result->targets.len > 0 &&
        !result->final.is_set) {
        QN_SWAP(&result->bench, &figures);
        put_first(result, measurer.target);
        result->bench->found = qn_utility_of(&result->targets.items[0].record.rating);
        keep_inputs(trial, result, &measurer);
        result->bench->rival = find_rival(trial, result, &findings);
    }
    qn_measurer_release(&measurer);
    if (result == NULL || qn_ends_trial(&findings)) {
        qn_result_free(result);
        result = qn_trial_conclude(trial, &findings, 0);
    } else if (result->bench != NULL && earlier != NULL) {
        compare_all(result, baseline, replayed.items);
        qn_result_place(result, trial->property);
    } else if (result->bench != NULL && baseline != NULL) {
        qn_text_add_line(&result->findings.remarks, QN_WARNING "%s has no figures of %s",
                         baseline->path, trial->property->name);
    }
    QN_RELEASE(&replayed);
    qn_findings_release(&findings);
    qn_bench_figures_free(figures);
    return result;
}
