/* The labels of a search, and the best case of each. */
#include "search/loop.h"

#include <quench/target.h>

#include <math.h>

qn_search *qn_label_add(qn_loop *loop) {
    qn_search *label = QN_NEW(qn_search);
    label->loop = loop;
    label->current_score = NAN;
    *QN_PUSH(&loop->labels) = label;
    loop->open_labels++;
    return label;
}

qn_search *qn_label_claim(qn_loop *loop, const char *name, uint64_t id) {
    qn_search *first = loop->labels.items[0];
    qn_search *label = first->label == NULL ? first : qn_label_add(loop);
    label->label = qn_copy_string(name);
    label->id = id;
    return label;
}

static qn_search *refuse(qn_loop *loop, const qn_target *target, const char *why) {
    qn_loop_refuse(loop, "the target %s%s%s", qn_label_of(&loop->outcome, target),
                   target->id != QN_PLAIN_TARGET ? " " : "", why);
    return NULL;
}

static qn_search *find_or_add(qn_loop *loop, const qn_target *target) {
    size_t *place = qn_index_at(&loop->label_places, target->id);
    if (*place != QN_ABSENT) {
        return loop->labels.items[*place];
    }
    if (loop->label_places.len > QN_MAX_LABELS) {
        return refuse(loop, target, "is one label past the limit, QN_MAX_LABELS");
    }
    qn_search *label = qn_label_claim(loop, qn_label_of(&loop->outcome, target), target->id);
    *place = loop->labels.len - 1;
    label->minimized = target->minimized;
    return label;
}

qn_search *qn_label_for(qn_loop *loop, const qn_target *target) {
    qn_search *label = loop->labels.items[0];
    if (label->id != target->id || label->label == NULL) {
        label = find_or_add(loop, target);
    }
    if (label != NULL && label->minimized != target->minimized) {
        return refuse(loop, target, "is maximized in one case and minimized in another");
    }
    return label;
}

static qn_rating rating_of(const qn_search *label) {
    qn_rating rating = {.id = label->id,
                        .score = label->best->score,
                        .minimized = label->minimized,
                        .step = label->best->step};
    if (label->is_noisy) {
        rating.samples = QN_MAX(QN_MIN(label->best->sample_count, QN_KEPT_SAMPLES), 1);
        rating.spread = qn_noise_spread(label->best);
    }
    return rating;
}

void qn_label_offer(qn_search *label, const qn_case *tested) {
    if (label->best != NULL && tested->score <= label->best->score) {
        return;
    }
    qn_case_retain(&label->best, tested);
    label->records++;
    if (label->loop->plan->journal != NULL) {
        const qn_rating rating = rating_of(label);
        qn_journal_add(label->loop->plan->journal, &rating, label->label, tested->tree, false);
    }
    const qn_level *level = &label->loop->plan->stop_at;
    if (level->is_set && !label->is_enough &&
        tested->score >= (label->minimized ? -level->value : level->value)) {
        label->is_enough = true;
        label->loop->open_labels--;
    }
}

/* `holders` has, for each step, a record that holds its case. */
static void archive_best(const qn_search *label, qn_archive *archive, qn_index *holders) {
    size_t *holder = qn_index_at(holders, label->best->step);
    qn_kept_case *kept = *holder != QN_ABSENT ? archive->records.items[*holder].kept
                                              : qn_archive_keep(archive, label->best->tree);
    const qn_rating rating = rating_of(label);
    qn_record *record = qn_archive_put(archive, &rating, kept);
    qn_text_add(&record->label, label->label);
    *holder = (size_t)(record - archive->records.items);
}

void qn_labels_finish(qn_loop *loop) {
    qn_archive *archive = &loop->findings->archive;
    qn_index holders = {0};
    for (size_t i = 0; i < archive->records.len; i++) {
        if (archive->records.items[i].kept != NULL) {
            *qn_index_at(&holders, archive->records.items[i].rating.step) = i;
        }
    }
    for (size_t i = 0; i < loop->labels.len; i++) {
        qn_search *label = loop->labels.items[i];
        if (label->best != NULL && label != loop->features.search) {
            archive_best(label, archive, &holders);
        }
        if (label->state != NULL) {
            loop->plan->strategy->destroy(label->state);
        }
        qn_mutator_destroy(label->mutator);
        free(label->label);
        free(label);
    }
    qn_index_release(&holders);
    QN_RELEASE(&loop->labels);
    qn_index_release(&loop->label_places);
}
