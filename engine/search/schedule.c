#include "search/schedule.h"

enum {
    /* Most blocks are run by every case, and only once. So a turn goes to the best of this many. */
    RIVALS = 16
};

typedef double merit(const qn_feature_stats *feature);

static double heat(const qn_feature_stats *feature) {
    return feature->best / (1 + (double)feature->idle_turns);
}

static double rarity(const qn_feature_stats *feature) {
    return -(double)feature->cases;
}

static double novelty(const qn_feature_stats *feature) {
    return 1 / (double)feature->cases - (double)feature->idle_turns;
}

static merit *const merits[] = {heat, rarity, heat, novelty};

static size_t random_holder(const qn_archive *archive, qn_rng *rng) {
    size_t place = qn_rng_below(rng, (uint32_t)archive->records.len);
    while (archive->records.items[place].kept == NULL) {
        place = (place + 1) % archive->records.len;
    }
    return place;
}

size_t qn_schedule_next(qn_schedule_of_visits *schedule, const qn_archive *archive, qn_rng *rng) {
    merit *merit_of = merits[schedule->turns++ % QN_COUNT(merits)];
    qn_feature_stats *stats = schedule->stats.items;
    size_t chosen = random_holder(archive, rng);
    for (int rivals = 1; rivals < RIVALS; rivals++) {
        const size_t rival = random_holder(archive, rng);
        chosen = merit_of(&stats[rival]) > merit_of(&stats[chosen]) ? rival : chosen;
    }
    stats[chosen].idle_turns += stats[chosen].idle_turns < UINT32_MAX;
    return chosen;
}

void qn_schedule_release(qn_schedule_of_visits *schedule) {
    QN_RELEASE(&schedule->stats);
}
