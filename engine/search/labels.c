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

static qn_search *refuse(qn_loop *loop, const qn_target *target, const char *why) {
    qn_verdict_set(&loop->findings->verdict, QN_VERDICT_MISUSE, NULL, 0, "the target %s%s%s",
                   qn_label_of(&loop->outcome, target), target->id != QN_PLAIN_TARGET ? " " : "",
                   why);
    loop->findings->ending = QN_ENDED_BY_VERDICT;
    loop->has_ended = true;
    return NULL;
}

static qn_search *find_or_add(qn_loop *loop, const qn_target *target) {
    size_t *place = qn_index_at(&loop->label_places, target->id);
    if (*place != QN_ABSENT) {
        return loop->labels.items[*place];
    }
    if (loop->labels.len == QN_MAX_LABELS) {
        return refuse(loop, target, "is one label past the limit, QN_MAX_LABELS");
    }
    qn_search *first = loop->labels.items[0];
    qn_search *label = first->label == NULL ? first : qn_label_add(loop);
    *place = loop->labels.len - 1;
    label->label = qn_copy_string(qn_label_of(&loop->outcome, target));
    label->is_block = qn_is_block_label(label->label);
    label->id = target->id;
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

/* Most blocks are run by every case, and only once. So their turns go to the best of a few: by
 * turns the one that the fewest cases have reached, and the one that has run most often. */
qn_search *qn_label_in_turn(qn_loop *loop, size_t place) {
    enum {
        RIVALS = 8
    };
    qn_search *chosen = loop->labels.items[place];
    for (int i = 0; i < RIVALS && chosen->is_block; i++) {
        qn_search *rival =
            loop->labels.items[qn_rng_below(&loop->edit.rng, (uint32_t)loop->labels.len)];
        if (!rival->is_block || rival->best == NULL || chosen->best == NULL || rival->is_enough) {
            continue;
        }
        const bool by_count = place % 2 == 1 && rival->best->score != chosen->best->score;
        if (by_count ? rival->best->score > chosen->best->score : rival->cases < chosen->cases) {
            chosen = rival;
        }
    }
    return chosen;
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
        qn_journal_add(label->loop->plan->journal, rating_of(label), label->label, tested->tree);
    }
    const qn_level *level = &label->loop->plan->stop_at;
    if (level->is_set && !label->is_enough &&
        tested->score >= (label->minimized ? -level->value : level->value)) {
        label->is_enough = true;
        label->loop->open_labels--;
    }
}

static void report_best(const qn_search *label, qn_findings *findings) {
    qn_best *best = QN_PUSH(&findings->bests);
    *best = (qn_best){.rating = rating_of(label)};
    qn_text_add(&best->label, label->label);
    qn_tree_copy(&best->tree, label->best->tree);
}

void qn_labels_finish(qn_loop *loop) {
    for (size_t i = 0; i < loop->labels.len; i++) {
        qn_search *label = loop->labels.items[i];
        if (label->best != NULL) {
            report_best(label, loop->findings);
        }
        if (label->state != NULL) {
            loop->plan->strategy->destroy(label->state);
        }
        qn_mutator_destroy(label->mutator);
        free(label->label);
        free(label);
    }
    QN_RELEASE(&loop->labels);
    qn_index_release(&loop->label_places);
}
