/* The fields of the figures that a result can hold. */
#include "report/fields.h"

#include "report/figures.h"
#include "report/json_values.h"

#include <math.h>

static void pass_course(qn_codec *codec, qn_course *course) {
    qn_pass_numbers(codec, "step", &course->steps);
    qn_pass_numbers(codec, "utility", &course->utilities);
    qn_pass_numbers(codec, "best", &course->bests);
    qn_pass_numbers(codec, "temperature", &course->temperatures);
}

static void pass_curve(qn_codec *outer, const char *key, qn_cost_curve *curve) {
    qn_codec codec;
    qn_codec interval;
    qn_pass_object(outer, key, true, &codec);
    qn_pass_text(&codec, "class", &curve->growth);
    qn_pass_text(&codec, "why", &curve->doubt);
    qn_pass_number(&codec, "exponent", &curve->exponent);
    qn_pass_list(&codec, "interval", QN_COUNT(curve->interval), &interval);
    qn_pass_number(&interval, NULL, &curve->interval[0]);
    qn_pass_number(&interval, NULL, &curve->interval[1]);
    qn_pass_number(&codec, "base", &curve->base);
    qn_pass_numbers(&codec, "costs", &curve->costs);
    qn_pass_numbers(&codec, "fitted", &curve->fitted);
}

static void pass_texts(qn_codec *codec, const char *key, qn_texts *texts) {
    qn_codec list;
    QN_PASS_LEN(codec, key, texts, &list);
    for (size_t i = 0; i < texts->len; i++) {
        qn_pass_text(&list, NULL, &texts->items[i]);
    }
}

static void pass_listing(qn_codec *codec, qn_listing *listing) {
    pass_texts(codec, "listing", &listing->lines);
    qn_pass_count(codec, "first_line", &listing->first_line);
    qn_pass_count(codec, "line", &listing->line);
}

static void pass_way(qn_codec *codec, qn_way *way) {
    qn_pass_text(codec, "pattern", &way->pattern);
    qn_pass_text(codec, "path", &way->path);
}

static void pass_family(qn_codec *codec, qn_slow_family *family) {
    qn_pass_text(codec, "class", &family->growth);
    qn_pass_number(codec, "exponent", &family->exponent);
    qn_pass_text(codec, "pattern", &family->pattern);
    qn_pass_text(codec, "label", &family->label);
    qn_pass_text(codec, "place", &family->place);
    qn_pass_text(codec, "source", &family->source);
    pass_listing(codec, &family->listing);
    pass_texts(codec, "callers", &family->callers);
    qn_pass_number(codec, "size_of_a_second", &family->second_size);
    qn_pass_count(codec, "least_n", &family->least_n);
    qn_pass_flag(codec, "passes_memory", &family->passes_memory);
    qn_pass_flag(codec, "in_bytes", &family->is_in_bytes);
    qn_pass_flag(codec, "accepted", &family->is_accepted);
    qn_pass_text(codec, "why", &family->why);
    qn_pass_count(codec, "held_back", &family->held_back);
    qn_pass_flag(codec, "instrumented", &family->is_instrumented);
    qn_pass_flag(codec, "by_clock", &family->is_by_clock);
    qn_pass_numbers(codec, "sizes", &family->sizes);
    qn_pass_numbers(codec, "costs", &family->costs);
    qn_pass_numbers(codec, "totals", &family->totals);
    qn_pass_text(codec, "allowed", &family->allowed);
    qn_pass_number(codec, "ordinary", &family->ordinary);
    qn_pass_text(codec, "path", &family->path);
    qn_pass_text(codec, "command", &family->command);
    QN_PASS_EACH(codec, "other_ways", &family->ways, pass_way);
    pass_texts(codec, "files", &family->files);
}

static void pass_growth(qn_codec *codec, qn_growth_figures *figures, qn_reported_case *witness) {
    QN_PASS_EACH(codec, "families", &figures->families, pass_family);
    for (size_t i = 0; i < QN_PILES; i++) {
        pass_texts(codec, qn_pile_names[i].key, &figures->piles[i]);
    }
    qn_pass_count(codec, "patterns", &figures->patterns);
    qn_pass_numbers(codec, "sizes", &figures->sizes);
    pass_curve(codec, "typical", &figures->typical);
    pass_curve(codec, "worst", &figures->worst);
    qn_pass_text(codec, "ending", &figures->ending);
    if (qn_reads_json(codec)) {
        qn_values_from_json(witness, qn_get_json(codec, "witness"));
    } else if (qn_writes_json(codec)) {
        qn_put_json(codec, "witness", qn_json_of_values(witness));
    }
    qn_pass_count(codec, "witness_size", &witness->size);
}

static void pass_change(qn_codec *codec, qn_change *change) {
    qn_pass_text(codec, "kind", &change->kind);
    qn_pass_text(codec, "summary", &change->summary);
    qn_pass_flag(codec, "fails", &change->fails);
    qn_pass_text(codec, "input", &change->input);
    qn_pass_number(codec, "size", &change->size);
    qn_pass_number(codec, "old_cost", &change->costs[0]);
    qn_pass_number(codec, "new_cost", &change->costs[1]);
    qn_pass_number(codec, "least_ratio", &change->ratios[0]);
    qn_pass_number(codec, "greatest_ratio", &change->ratios[1]);
    qn_pass_text(codec, "place", &change->place);
    qn_pass_text(codec, "source", &change->source);
    pass_listing(codec, &change->listing);
    pass_texts(codec, "callers", &change->callers);
    qn_pass_text(codec, "path", &change->path);
    qn_pass_text(codec, "command", &change->command);
}

static void pass_changes(qn_codec *codec, qn_comparison_figures *figures) {
    qn_pass_text(codec, "cost", &figures->cost);
    qn_pass_count(codec, "patterns", &figures->patterns);
    QN_PASS_EACH(codec, "changes", &figures->changes, pass_change);
}

static void pass_kept_input(qn_codec *codec, qn_kept_input *input) {
    qn_pass_text(codec, "what", &input->what);
    qn_pass_text(codec, "label", &input->label);
    qn_pass_flag(codec, "worst", &input->is_worst);
    qn_pass_flag(codec, "minimized", &input->minimized);
    qn_pass_number(codec, "cost", &input->cost);
    qn_pass_number(codec, "spread", &input->spread);
    qn_pass_text(codec, "case", &input->file);
}

/* A baseline of 0.1 or 0.2 has only its `worst_case`, which is of the first target. */
static void pass_kept_inputs(qn_codec *codec, qn_bench_figures *figures, const qn_result *result) {
    QN_PASS_EACH(codec, "inputs", &figures->inputs, pass_kept_input);
    if (qn_reads_json(codec) && figures->inputs.len == 0 && result->targets.len > 0) {
        const qn_record *first = &result->targets.items->record;
        qn_kept_input *input = QN_PUSH(&figures->inputs);
        *input = (qn_kept_input){.is_worst = true, first->rating.minimized, figures->found, NAN};
        qn_text_add(&input->what, QN_EARLIER_WORST);
        qn_text_add(&input->label, first->place.len == 0 ? qn_text_string(&first->label) : "");
        qn_pass_text(codec, "worst_case", &input->file);
    } else if (qn_writes_json(codec) && figures->inputs.len > 0) {
        qn_pass_text(codec, "worst_case", &figures->inputs.items->file);
    }
}

static void pass_costed_case(qn_codec *codec, qn_costed_case *costed) {
    qn_pass_count(codec, "size", &costed->size);
    qn_pass_count(codec, "choices", &costed->choices);
    qn_pass_number(codec, "cost", &costed->cost);
}

static void pass_comparison(qn_codec *codec, qn_comparison *comparison) {
    qn_pass_chars(codec, "what", comparison->what, sizeof comparison->what);
    qn_pass_number(codec, "before", &comparison->before);
    qn_pass_number(codec, "now", &comparison->now);
    qn_pass_flag(codec, "regression", &comparison->is_regression);
}

static void pass_bench(qn_codec *codec, qn_bench_figures *figures, const qn_result *result) {
    qn_pass_number(codec, "best", &figures->best);
    qn_pass_number(codec, "median", &figures->median);
    qn_pass_number(codec, "mean", &figures->mean);
    qn_pass_number(codec, "worst", &figures->worst);
    qn_pass_number(codec, "found", &figures->found);
    qn_pass_number(codec, "ratio", &(double){figures->found / figures->worst});
    qn_pass_number(codec, "rival", &figures->rival);
    pass_kept_inputs(codec, figures, result);
    QN_PASS_EACH(codec, "baseline", &figures->comparisons, pass_comparison);
    QN_PASS_EACH(codec, "cases", &figures->cases, pass_costed_case);
}

void qn_pass_figures(qn_codec *codec, qn_result *result) {
    QN_PASS_EACH(codec, "courses", &result->courses, pass_course);
    qn_codec growth;
    if (qn_pass_object(codec, "growth", result->growth != NULL, &growth)) {
        result->growth = codec->is_reading ? QN_NEW(qn_growth_figures) : result->growth;
        pass_growth(&growth, result->growth, &result->final);
    }
    QN_PASS_OPTIONAL(codec, "comparison", result->comparison, pass_changes);
    qn_codec bench;
    if (qn_pass_object(codec, "bench", result->bench != NULL, &bench)) {
        result->bench = codec->is_reading ? QN_NEW(qn_bench_figures) : result->bench;
        pass_bench(&bench, result->bench, result);
    }
}

static void pass_standing(qn_codec *codec, qn_standing *standing) {
    qn_pass_text(codec, "settings", &standing->settings);
    qn_pass_flag(codec, "default", &standing->is_default);
    qn_pass_number(codec, "mean", &standing->mean);
    qn_pass_number(codec, "margin", &standing->margin);
    qn_pass_number(codec, "step", &standing->mean_step);
    qn_pass_count(codec, "seeds", &standing->seeds);
    qn_pass_count(codec, "breaks", &standing->breaks);
}

void qn_pass_tuning(qn_codec *codec, qn_tuning_figures *figures) {
    QN_PASS_EACH(codec, "ranking", &figures->ranking, pass_standing);
    qn_pass_count(codec, "searches", &figures->searches);
    qn_pass_count(codec, "fresh_seeds", &figures->fresh_seeds);
    qn_pass_count(codec, "wins", &figures->wins);
    qn_pass_count(codec, "losses", &figures->losses);
    qn_pass_flag(codec, "beats_default", &figures->beats_default);
    qn_pass_text(codec, "config", &figures->config);
    qn_pass_text(codec, "verdict", &figures->verdict);
}
