#include "run/result.h"

#include "archive/hot_spots.h"

#include <math.h>

const qn_reported_case *qn_main_case(const qn_result *result) {
    const bool shows_best = !result->final.is_set && result->targets.len > 0;
    return shows_best ? &result->targets.items[0].best : &result->final;
}

static void release_reported(qn_reported_case *reported) {
    qn_tree_release(&reported->tree);
    QN_RELEASE(&reported->printed.stream);
    QN_RELEASE(&reported->path);
    QN_RELEASE(&reported->explanation);
}

void qn_list_targets(qn_archive *archive, qn_target_results *targets) {
    qn_record_list reported = {0};
    qn_archive_settle(archive, &reported);
    for (size_t i = 0; i < reported.len; i++) {
        qn_target_result *target = QN_PUSH(targets);
        *target = (qn_target_result){.record.rating = reported.items[i]->rating};
        qn_text_add(&target->record.label, qn_text_string(&reported.items[i]->label));
        qn_text_add(&target->record.place, qn_text_string(&reported.items[i]->place));
    }
    QN_RELEASE(&reported);
}

void qn_targets_release(qn_target_results *targets) {
    for (size_t i = 0; i < targets->len; i++) {
        QN_RELEASE(&targets->items[i].record.label);
        QN_RELEASE(&targets->items[i].record.place);
        release_reported(&targets->items[i].best);
    }
    QN_RELEASE(targets);
}

/* JSON does not have identities. */
static bool look_alike(const qn_verdict *a, const qn_verdict *b) {
    return a->line == b->line && strcmp(a->file, b->file) == 0 &&
           strcmp(a->message, b->message) == 0;
}

static void absorb_failure(qn_result *result, const qn_verdict *verdict,
                           qn_reported_case *reported) {
    bool is_new = verdict->kind == QN_VERDICT_FAILED && verdict->cause != QN_CAUSE_GROWTH &&
                  !look_alike(verdict, &result->verdict);
    for (size_t i = 0; i < result->other_failures.len; i++) {
        is_new &= !look_alike(verdict, &result->other_failures.items[i].verdict);
    }
    if (is_new) {
        *QN_PUSH(&result->other_failures) = (qn_failure){*verdict, *reported};
        *reported = (qn_reported_case){0};
    }
}

void qn_result_absorb(qn_result *result, qn_result *other) {
    absorb_failure(result, &other->verdict, &other->final);
    for (qn_failure *each = other->other_failures.items; each < QN_END(&other->other_failures);
         each++) {
        absorb_failure(result, &each->verdict, &each->reported);
    }
    if (other->growth != NULL && other->growth->families.len > 0) {
        result->growth = result->growth != NULL ? result->growth : QN_NEW(qn_growth_figures);
        result->growth->patterns += other->growth->patterns;
        qn_families_absorb(&result->growth->families, &other->growth->families);
    }
}

static void release_trade_off(qn_trade_off *point) {
    QN_RELEASE(&point->utilities);
    release_reported(&point->reported);
}

/* The archive's front does the judging. Each of its steps is a place among the two results' points.
 */
void qn_result_absorb_trade_offs(qn_result *result, qn_result *other) {
    if (result->axes.len == 0) {
        QN_SWAP(&result->axes, &other->axes);
    }
    QN_EXTEND(&other->trade_offs, result->trade_offs.items, result->trade_offs.len);
    result->trade_offs.len = 0;
    qn_front front = {0};
    for (size_t axis = 0; axis < QN_MIN(result->axes.len, (size_t)QN_MOST_AXES); axis++) {
        *QN_PUSH(&front.axes) = (qn_axis){.minimized = result->axes.items[axis].minimized};
    }
    for (size_t i = 0; i < other->trade_offs.len; i++) {
        const qn_numbers *utilities = &other->trade_offs.items[i].utilities;
        double scores[QN_MOST_AXES] = {0};
        for (size_t axis = 0; axis < QN_MIN(front.axes.len, utilities->len); axis++) {
            scores[axis] = utilities->items[axis] * (front.axes.items[axis].minimized ? -1 : 1);
        }
        qn_front_offer(&front, scores, i, &(qn_tree){0});
    }
    qn_front_sort(&front);
    for (const qn_front_point *each = front.points.items; each < QN_END(&front.points); each++) {
        *QN_PUSH(&result->trade_offs) = other->trade_offs.items[each->step];
        other->trade_offs.items[each->step] = (qn_trade_off){0};
    }
    qn_front_release(&front);
}

void qn_parts_release(qn_parts *parts) {
    for (size_t i = 0; i < parts->len; i++) {
        qn_class_counts_release(&parts->items[i].classes);
        qn_targets_release(&parts->items[i].targets);
        QN_RELEASE(&parts->items[i].blocks);
    }
    QN_RELEASE(parts);
}

void qn_results_release(qn_results *results) {
    for (size_t i = 0; i < results->list.len; i++) {
        qn_result_free(results->list.items[i]);
    }
    QN_RELEASE(&results->list);
    QN_RELEASE(&results->remarks);
}

qn_result *qn_results_add(qn_results *results, const char *name, qn_status status,
                          const char *message) {
    qn_result *result = QN_NEW(qn_result);
    *result = (qn_result){.status = status, .random_best = NAN, .position = QN_NO_POSITION};
    qn_text_add(&result->name, name);
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", message);
    *QN_PUSH(&results->list) = result;
    return result;
}

size_t qn_results_with(const qn_results *results, qn_status status) {
    size_t count = 0;
    for (size_t i = 0; i < results->list.len; i++) {
        count += results->list.items[i]->status == status;
    }
    return count;
}

void qn_result_free(qn_result *result) {
    if (result == NULL) {
        return;
    }
    qn_findings_release(&result->findings);
    qn_targets_release(&result->targets);
    release_reported(&result->final);
    for (size_t i = 0; i < result->other_failures.len; i++) {
        release_reported(&result->other_failures.items[i].reported);
    }
    QN_RELEASE(&result->other_failures);
    for (size_t i = 0; i < result->trade_offs.len; i++) {
        release_trade_off(&result->trade_offs.items[i]);
    }
    QN_RELEASE(&result->trade_offs);
    for (size_t i = 0; i < result->axes.len; i++) {
        QN_RELEASE(&result->axes.items[i].label);
    }
    QN_RELEASE(&result->axes);
    for (size_t i = 0; i < result->courses.len; i++) {
        qn_course_release(&result->courses.items[i]);
    }
    QN_RELEASE(&result->courses);
    qn_growth_figures_free(result->growth);
    qn_comparison_figures_free(result->comparison);
    qn_bench_figures_free(result->bench);
    qn_tuning_figures_free(result->tuning);
    qn_parts_release(&result->parts);
    QN_RELEASE(&result->name);
    QN_RELEASE(&result->strategy);
    QN_RELEASE(&result->output);
    for (size_t i = 0; i < result->attachments.len; i++) {
        QN_RELEASE(&result->attachments.items[i]);
    }
    QN_RELEASE(&result->attachments);
    QN_RELEASE(&result->replay);
    QN_RELEASE(&result->rerun);
    QN_RELEASE(&result->values);
    QN_RELEASE(&result->report);
    free(result);
}

qn_status qn_result_status(const qn_result *result) {
    return result->status;
}

bool qn_result_has_warning(const qn_result *result) {
    return qn_first_warning(&result->findings.remarks) != NULL;
}

uint64_t qn_result_seed(const qn_result *result) {
    return result->seed;
}

uint64_t qn_result_cases(const qn_result *result) {
    return result->findings.tally.cases;
}

double qn_result_best(const qn_result *result, const char *label) {
    for (size_t i = 0; i < result->targets.len; i++) {
        const qn_target_result *target = &result->targets.items[i];
        if (strcmp(qn_text_string(&target->record.label), label != NULL ? label : "") == 0) {
            return qn_utility_of(&target->record.rating);
        }
    }
    return NAN;
}

const char *qn_result_message(const qn_result *result) {
    return result->status != QN_PASSED ? result->verdict.message : "";
}

const char *qn_result_values(const qn_result *result) {
    return qn_text_string(&result->values);
}

const char *qn_result_report(const qn_result *result) {
    return qn_text_string(&result->report);
}
