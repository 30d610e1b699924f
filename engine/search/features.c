/* The search for the features that are not objectives, such as the counts of thousands of blocks.
 *
 * They share one instance of the strategy and one mutator. A strategy knows only one score, which
 * it maximizes. So each turn's scores are lifted above all the earlier ones, and the visited
 * feature's best case comes to the strategy as a record that was set elsewhere. */
#include "search/loop.h"

#include <math.h>

/* The place of a feature in the archive and in the schedule, to which a new one is added. If
 * there is no room, it is QN_ABSENT. */
static size_t place_of(qn_loop *loop, const qn_feature *feature) {
    qn_archive *archive = &loop->findings->archive;
    const size_t place = qn_index_find(&archive->places, feature->id);
    if (place != QN_ABSENT || archive->records.len >= QN_MOST_STATES) {
        return place;
    }
    qn_archive_put(archive, &(qn_rating){.id = feature->id}, NULL);
    *QN_PUSH(&loop->features.schedule.stats) =
        (qn_feature_stats){.id = feature->id, .best = -INFINITY};
    return archive->records.len - 1;
}

/* `*kept` is the archive's copy of the case, or NULL if it has none yet. */
static void set_record(qn_loop *loop, const qn_feature *feature, qn_feature_stats *stats,
                       const qn_case *tested, qn_kept_case **kept) {
    qn_archive *archive = &loop->findings->archive;
    const qn_rating rating = {
        .id = feature->id, .score = feature->score, .step = tested->step, .kind = feature->kind};
    *kept = *kept != NULL ? *kept : qn_archive_keep(archive, tested->tree);
    qn_archive_put(archive, &rating, *kept);
    if (loop->plan->journal != NULL) {
        qn_journal_add(loop->plan->journal, &rating, "", tested->tree, stats->cases == 1);
    }
    stats->best = feature->score;
    stats->idle_turns = 0;
    loop->features.record_step = tested->step;
    loop->features.top_score = fmax(loop->features.top_score, feature->score);
}

/* The next visit to a state goes on from the latest case that was as good, and no larger. */
static void drift_to(qn_loop *loop, const qn_case *tested, qn_kept_case **kept) {
    qn_archive *archive = &loop->findings->archive;
    const qn_record held = archive->records.items[loop->features.visited];
    if (held.kept != NULL && qn_tree_choices(tested->tree) <= qn_tree_choices(&held.kept->tree)) {
        *kept = *kept != NULL ? *kept : qn_archive_keep(archive, tested->tree);
        qn_archive_put(archive, &held.rating, *kept);
    }
}

/* Returns the case's score for the visited feature. */
static double offer(qn_loop *loop, const qn_case *tested) {
    qn_feature_search *self = &loop->features;
    qn_feature_stats *stats = self->schedule.stats.items;
    const qn_feature *end = QN_END(&loop->outcome.features);
    qn_kept_case *kept = NULL;
    double visited_score = -INFINITY;
    size_t place = 0;
    for (const qn_feature *feature = loop->outcome.features.items; feature < end; feature++) {
        /* Cases run much the same code in much the same order, which spares most look-ups. */
        const size_t previous = place;
        place = stats[previous].successor;
        if (stats[place].id != feature->id) {
            place = place_of(loop, feature);
            if (place == QN_ABSENT) {
                place = previous;
                continue;
            }
            stats = self->schedule.stats.items;
            stats[previous].successor = (uint32_t)place;
        }
        stats[place].cases++;
        if (feature->score > stats[place].best) {
            set_record(loop, feature, &stats[place], tested, &kept);
        } else if (place == self->visited && feature->kind == QN_FEATURE_STATE &&
                   feature->score == stats[place].best) {
            drift_to(loop, tested, &kept);
        }
        visited_score = place == self->visited ? feature->score : visited_score;
    }
    return visited_score;
}

void qn_features_rate(qn_loop *loop, qn_search *turn, qn_case *tested) {
    qn_feature_search *self = &loop->features;
    qn_archive *archive = &loop->findings->archive;
    if (self->search == NULL) {
        *self =
            (qn_feature_search){qn_label_claim(loop, "", QN_TOP_FEATURE),
                                .trim_at_bytes = QN_ARCHIVE_BYTES, .visited = QN_ABSENT, .unit = 1};
        place_of(loop, loop->outcome.features.items);
    }
    const double score = offer(loop, tested);
    if (archive->bytes > self->trim_at_bytes) {
        qn_archive_trim(archive, QN_ARCHIVE_BYTES);
        self->trim_at_bytes = QN_MAX(archive->bytes + archive->bytes / 4, (size_t)QN_ARCHIVE_BYTES);
    }
    if (turn == self->search) {
        tested->is_discarded = false;
        tested->score = self->floor + score / self->unit;
        if (turn->best != NULL && tested->score > turn->best->score) {
            qn_case_retain(&turn->best, tested);
        }
    }
}

void qn_features_visit(qn_loop *loop) {
    qn_feature_search *self = &loop->features;
    const qn_archive *archive = &loop->findings->archive;
    qn_search *search = self->search;
    self->visited = qn_schedule_next(&self->schedule, archive, &loop->edit.rng);
    const qn_record *record = &archive->records.items[self->visited];
    self->floor = search->best != NULL ? floor(search->best->score) + 1 : 0;
    self->unit = fmax(record->rating.score, 1);

    qn_case *start = qn_case_pool_take(&loop->pool);
    qn_tree_copy(&start->own_tree, &record->kept->tree);
    start->step = record->rating.step;
    start->score = self->floor + record->rating.score / self->unit;
    qn_case_retain(&search->best, start);
    qn_case_pool_drop(start);
    search->has_news = true;
}

void qn_features_explain(const qn_loop *loop, qn_step_taken *taken) {
    const qn_feature_search *self = &loop->features;
    double *const scores[] = {&taken->score, &taken->before, &taken->current};
    for (size_t i = 0; i < QN_COUNT(scores); i++) {
        *scores[i] =
            *scores[i] < self->floor ? -INFINITY : round((*scores[i] - self->floor) * self->unit);
    }
    taken->best = self->top_score;
}
