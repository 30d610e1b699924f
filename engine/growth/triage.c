/* A file is not run until its pattern has been tried, since it may take minutes where small members
 * of that pattern take milliseconds. */
#include "growth/triage.h"

#include "growth/amounts.h"
#include "growth/limits.h"

#include <math.h>

/* A file is merely large unless it takes so many times the work for each byte that typical cases
 * do. */
static const double most_linear_ratio = 100;

typedef struct sorter {
    qn_causes *causes;
    bool is_alone; /* then the user asks for a pattern, however small the file is */
    const qn_text *bytes;
    qn_findings file; /* as a case */
} sorter;

/* The family of the costliest row that one accounts for, or QN_ABSENT. With `exceeds`, the curves
 * are of the file's pattern, and otherwise of the file itself. */
static size_t family_of(sorter *self, qn_curves *curves, bool must_exceed) {
    size_t family = QN_ABSENT;
    double most = self->is_alone ? 0 : qn_light_work / qn_least_count;
    QN_FOR_ROWS (row, curves) {
        const qn_judgment judgment =
            must_exceed ? qn_judge_row(curves, row, curves->is_at_end) : (qn_judgment){0};
        qn_series series;
        qn_series_of_row(curves, row, &series);
        const double cost =
            qn_cost_at_size(&series, (double)self->bytes->len - curves->fixed_quantity,
                            fmin(judgment.growth.exponent, qn_least_count));
        const bool is_slow =
            must_exceed ? judgment.answer == QN_EXCEEDS
                        : row->is_block && cost > qn_least_count * (double)self->bytes->len;
        const qn_known *known =
            is_slow && cost > most
                ? qn_find_family(&self->causes->known, curves, row->id, judgment.growth.exponent)
                : NULL;
        if (known != NULL && known->family != QN_ABSENT) {
            family = known->family;
            most = cost;
        }
    }
    return family;
}

static size_t family_by_pattern(sorter *self) {
    qn_causes *causes = self->causes;
    qn_curves *curves = &causes->curves;
    qn_tree pattern = {0};
    size_t family = QN_ABSENT;
    if (qn_pattern_of_bytes(&causes->subject->space, self->bytes, &pattern)) {
        qn_curves_begin(curves, &pattern);
        const bool is_final = qn_follow(curves, qn_light_work);
        family = qn_new_excess(causes, curves, is_final, NULL).row == NULL
                     ? family_of(self, curves, true)
                     : QN_ABSENT;
        if (family == QN_ABSENT && curves->count > 0) {
            qn_consider_pattern(causes, &pattern, 0);
            family = family_of(self, curves, true);
        }
    }
    qn_curves_begin(curves, NULL);
    qn_tree_release(&pattern);
    return family;
}

static double typical_work_per_byte(qn_subject *subject) {
    const qn_input input = {.mode = QN_MODE_TYPICAL,
                            .seed = 1,
                            .size = QN_MIN(subject->space.max_size, (uint64_t)QN_MIDDLING_SIZE),
                            .reach = 1};
    qn_subject_try(subject, &input, qn_cutoff_ms, NULL);
    return fmax(subject->outcome.work / (double)input.size, qn_work_per_item);
}

/* Runs the file itself. If it turns out to be of a family, it gives that. */
static qn_pile pile_of(sorter *self, size_t *family) {
    qn_causes *causes = self->causes;
    qn_subject *subject = causes->subject;
    qn_curves *curves = &causes->curves;
    qn_curves_begin(curves, NULL);
    if (!qn_measure_case(curves, &self->file.tree, self->file.size)) {
        self->file.verdict = subject->outcome.verdict;
        qn_tree_copy(&self->file.tree, &subject->record);
        *family = qn_amount_of_failure(causes, &self->file);
        if (*family != QN_ABSENT) {
            return QN_PILE_UNEXPLAINED;
        }
        qn_curves_begin(curves, NULL);
        curves->cutoff_ms = subject->has_hung ? qn_cutoff_ms : INFINITY;
        if (!qn_measure_case(curves, &self->file.tree, self->file.size)) {
            const qn_verdict *verdict = &subject->outcome.verdict;
            qn_keep_failure(subject, verdict, &subject->record, self->file.size);
            return verdict->kind != QN_VERDICT_FAILED ? QN_PILE_QUICK
                   : verdict->cause == QN_CAUSE_HANG  ? QN_PILE_ENDLESS
                                                      : QN_PILE_FAILING;
        }
    }
    const double effort = qn_last_point(curves)->effort;
    *family = family_of(self, curves, false);
    return effort < qn_light_work ? QN_PILE_QUICK
           : effort < most_linear_ratio * typical_work_per_byte(subject) * (double)self->bytes->len
               ? QN_PILE_LARGE
               : QN_PILE_UNEXPLAINED;
}

void qn_triage(qn_causes *causes, const qn_slow_files *files, qn_texts piles[QN_PILES]) {
    qn_subject *subject = causes->subject;
    size_t *families = qn_allocated(calloc(files->paths.len + 1, sizeof *families));
    /* The patterns go first, so that a file with none can join a family that a later one has shown.
     */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < files->paths.len && qn_subject_goes_on(subject); i++) {
            const qn_text *bytes = &files->contents.items[i];
            sorter self = {causes, files->paths.len == 1, bytes, {.size = subject->space.max_size}};
            if (pass == 0) {
                families[i] = family_by_pattern(&self);
            } else {
                const bool must_run = families[i] == QN_ABSENT &&
                                      qn_case_of_bytes(&subject->executor, bytes, &self.file.tree);
                const qn_pile pile = must_run ? pile_of(&self, &families[i]) : QN_PILE_QUICK;
                if (!qn_subject_goes_on(subject)) {
                    qn_findings_release(&self.file);
                    break; /* its case was cut off */
                }
                qn_texts_add(families[i] < causes->families.len
                                 ? &causes->families.items[families[i]].files
                                 : &piles[pile],
                             files->paths.items[i].items);
            }
            qn_findings_release(&self.file);
        }
    }
    free(families);
    if (causes->families.len == 0 && causes->doubt.len == 0 &&
        (files->paths.len == 1 || piles[QN_PILE_UNEXPLAINED].len > 0)) {
        qn_text_add(&causes->doubt,
                    "the input has no repeated part that makes the cost grow too fast");
    }
}
