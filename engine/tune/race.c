#include "tune/race.h"

#include "config/printing.h"
#include "platform/interrupt.h"
#include "run/jobs.h"
#include "search/wires.h"
#include "tune/grid.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <inttypes.h>
#include <math.h>

enum {
    /* The race's seeds are numbered from 0, and the fresh ones from here. */
    FIRST_FRESH_SEED = 1 << 30,
    MOST_FRESH_SEEDS = 1000,
    /* Fewer may all agree by chance. */
    LEAST_JUDGED_SEEDS = 8,
    /* The fresh seeds take one search in this many, for each of the two. */
    FRESH_SHARE = 7,
    /* If nothing leads the default by so many seeds, the race ends. */
    CONVINCING_SEEDS = 32,
    /* New entrants must catch up on the seeds so far, so they come only up to so many. */
    MOST_SEEDS_TO_CATCH_UP = 12
};

/* The chance of dropping an equal in one round, and that each of two tests claims a gain where
 * there is none. */
static const double drop_risk = 0.025;
static const double claim_risk = 0.005;
/* To end early loses any gain, so even a lead that chance gives this often keeps the race going. */
static const double level_risk = 0.15;

static int compare_finishes(qn_finish a, qn_finish b) {
    return a.score != b.score ? (a.score > b.score ? 1 : -1)
                              : (a.step < b.step) - (a.step > b.step);
}

static void release_entrant(qn_entrant *entrant) {
    QN_RELEASE(&entrant->name);
    QN_RELEASE(&entrant->config.assignments);
    qn_trial_release(&entrant->trial);
    QN_RELEASE(&entrant->finishes);
}

static void search(const qn_task *task, qn_wire *answer) {
    const qn_trial *trial = &((const qn_entrant *)task->context)->trial;
    const qn_setup setup = qn_trial_setup(trial);
    const qn_plan plan = qn_trial_plan(trial, task->index + 1);
    qn_findings found = {0};
    qn_explore_isolated(&setup, &plan, &found);
    qn_wire_findings(answer, &found);
    qn_findings_release(&found);
}

bool qn_ends_race(const qn_trial *trial, const qn_findings *findings) {
    const qn_verdict *verdict = &findings->verdict;
    return verdict->kind == QN_VERDICT_FOUND
               ? trial->property->kind != QN_KIND_EXISTS_
               : verdict->kind != QN_VERDICT_PASSED && verdict->cause != QN_CAUSE_COVERAGE;
}

static bool goes_on(const qn_race *race) {
    return race->failed_entrant == NULL && !qn_is_interrupted();
}

/* A configuration that misses a share which qn_cover requires comes last. */
static qn_finish finish_of(qn_race *race, const qn_trial *trial, const qn_findings *found) {
    if (found->verdict.kind == QN_VERDICT_FOUND) {
        return (qn_finish){INFINITY, (double)found->tally.cases};
    }
    const qn_record *leader = qn_archive_leader(&found->archive);
    if (leader == NULL || found->verdict.kind != QN_VERDICT_PASSED) {
        return (qn_finish){-INFINITY, 0};
    }
    const qn_rating *rating = &leader->rating;
    race->minimized |= rating->minimized;
    /* Which step had a noisy best is mostly chance. */
    return (qn_finish){rating->score, rating->samples > 0
                                          ? (double)qn_trial_count(trial, QN_OPTION_STEPS)
                                          : (double)rating->step};
}

/* Of the searches that fail, the race keeps the one that began first, so that the number of jobs
 * changes no result. `first_failed` is that one's turn. */
static void take_answer(qn_race *race, qn_job *job, size_t turn, size_t *first_failed,
                        qn_finish *finish) {
    const qn_entrant *entrant = job->task.context;
    qn_findings found = {0};
    qn_take_findings(job, &found);
    race->cases += found.tally.cases;
    *finish = finish_of(race, &entrant->trial, &found);
    if (qn_ends_race(&entrant->trial, &found) && turn < *first_failed) {
        *first_failed = turn;
        race->failed_entrant = entrant;
        QN_SWAP(&race->failure, &found);
    }
    race->searches++;
    if (race->show_progress != NULL) {
        race->show_progress(race);
    }
    qn_findings_release(&found);
    qn_job_release(job);
}

/* Gives some entrants, by their places, a finish for each of so many more seeds. Returns false,
 * having given none, if the race has ended. */
static bool run_seeds(qn_race *race, const size_t *places, size_t count, uint64_t first_seed,
                      size_t seeds) {
    qn_jobs jobs = {.limit = race->jobs};
    for (size_t i = 0; i < count; i++) {
        qn_entrant *entrant = &race->entrants.items[places[i]];
        QN_RESERVE(&entrant->finishes, entrant->finishes.len + seeds);
    }
    for (size_t next = 0, first_failed = SIZE_MAX;;) {
        for (; next < count * seeds && goes_on(race) && qn_jobs_have_room(&jobs); next++) {
            qn_jobs_start(&jobs, (qn_task){search, &race->entrants.items[places[next % count]],
                                           first_seed + next / count});
        }
        qn_job job;
        if (!qn_jobs_wait(&jobs, &job)) {
            break;
        }
        qn_entrant *entrant = job.task.context;
        const size_t seed = job.task.index - first_seed;
        size_t lane = 0;
        while (&race->entrants.items[places[lane]] != entrant) {
            lane++;
        }
        take_answer(race, &job, seed * count + lane, &first_failed,
                    &entrant->finishes.items[entrant->finishes.len + seed]);
    }
    for (size_t i = 0; i < count && goes_on(race); i++) {
        race->entrants.items[places[i]].finishes.len += seeds;
    }
    return goes_on(race);
}

/* Among the first `alive` of the ranking, on one seed: 0 for the best, and a half for each tie. */
static double rank_of(const qn_race *race, size_t alive, size_t place, size_t seed) {
    double rank = -0.5;
    for (size_t i = 0; i < alive; i++) {
        const qn_finish other = race->entrants.items[race->ranking.items[i]].finishes.items[seed];
        rank +=
            (compare_finishes(other, race->entrants.items[place].finishes.items[seed]) + 1) / 2.0;
    }
    return rank;
}

static int compare_places(const void *a, const void *b, void *entrants) {
    const qn_entrant *first = (const qn_entrant *)entrants + *(const size_t *)a;
    const qn_entrant *second = (const qn_entrant *)entrants + *(const size_t *)b;
    if (first->finishes.len != second->finishes.len) {
        return first->finishes.len > second->finishes.len ? -1 : 1;
    }
    return first->mean_rank != second->mean_rank ? (first->mean_rank < second->mean_rank ? -1 : 1)
           : first < second                      ? -1
                                                 : 1;
}

/* By a t-test. Gaps that are all 0, or not all finite, are no evidence. */
static bool mean_is_positive(const double *gaps, size_t count, double risk) {
    return gsl_stats_mean(gaps, 1, count) > gsl_cdf_tdist_Qinv(risk, (double)count - 1) *
                                                gsl_stats_sd(gaps, 1, count) / sqrt((double)count);
}

/* By their ranks on each seed. */
static bool trails_leader(const qn_race *race, size_t alive, size_t place, size_t seeds,
                          double risk) {
    double *gaps = qn_allocated(calloc(seeds, sizeof *gaps));
    for (size_t seed = 0; seed < seeds; seed++) {
        gaps[seed] =
            rank_of(race, alive, place, seed) - rank_of(race, alive, race->ranking.items[0], seed);
    }
    const bool trails = mean_is_positive(gaps, seeds, risk);
    free(gaps);
    return trails;
}

/* Puts those that stay first in the ranking, and returns how many they are. */
static size_t judge_round(qn_race *race, size_t alive, size_t seeds) {
    size_t *ranking = race->ranking.items;
    for (size_t i = 0; i < alive; i++) {
        qn_entrant *entrant = &race->entrants.items[ranking[i]];
        entrant->mean_rank = 0;
        for (size_t seed = 0; seed < seeds; seed++) {
            entrant->mean_rank += rank_of(race, alive, ranking[i], seed) / (double)seeds;
        }
    }
    qsort_r(ranking, alive, sizeof *ranking, compare_places, race->entrants.items);
    size_t kept = 1;
    for (size_t i = 1; i < alive; i++) {
        if (seeds < LEAST_JUDGED_SEEDS ||
            !trails_leader(race, alive, ranking[i], seeds, drop_risk)) {
            QN_SWAP(&ranking[kept], &ranking[i]);
            kept++;
        }
    }
    return kept;
}

/* By a t-test of the utilities, or by a sign test, which also sees who was sooner to an equal one
 * or to a find. The finishes are not kept, so that the ranking's are all on the same seeds. */
static void confirm(qn_race *race, size_t seeds) {
    const size_t pair[] = {race->ranking.items[0], 0};
    if (pair[0] == 0 || !run_seeds(race, pair, 2, FIRST_FRESH_SEED, seeds)) {
        return;
    }
    double *gaps = qn_allocated(calloc(seeds, sizeof *gaps));
    for (race->fresh_seeds = 0; race->fresh_seeds < seeds; race->fresh_seeds++) {
        qn_entrant *leader = &race->entrants.items[pair[0]];
        qn_entrant *usual = &race->entrants.items[0];
        const qn_finish own = leader->finishes.items[--leader->finishes.len];
        const qn_finish other = usual->finishes.items[--usual->finishes.len];
        const int order = compare_finishes(own, other);
        gaps[race->fresh_seeds] = own.score - other.score;
        for (size_t side = 0; side < QN_COUNT(race->means); side++) {
            race->means[side].score += (side == 0 ? own : other).score / (double)seeds;
            race->means[side].step += (side == 0 ? own : other).step / (double)seeds;
        }
        race->wins += order > 0;
        race->losses += order < 0;
    }
    race->beats_default = race->wins > race->losses &&
                          gsl_cdf_binomial_Q((unsigned)race->wins - 1, 0.5,
                                             (unsigned)(race->wins + race->losses)) < claim_risk;
    race->beats_default |= mean_is_positive(gaps, seeds, claim_risk);
    free(gaps);
}

/* The default runs every seed, so that the leader can always be compared with it. Returns how many
 * go on. */
static size_t keep_default(qn_race *race, size_t alive) {
    size_t *ranking = race->ranking.items;
    for (size_t i = alive; i < race->ranking.len; i++) {
        if (ranking[i] == 0) {
            QN_SWAP(&ranking[alive], &ranking[i]);
            return alive + 1;
        }
    }
    return alive;
}

/* A challenger that has not won on the fresh seeds does not lead. */
static void put_default_first(qn_race *race) {
    size_t *ranking = race->ranking.items;
    for (size_t i = race->ranking.len; i-- > 1;) {
        if (ranking[i] == 0) {
            QN_SWAP(&ranking[i - 1], &ranking[i]);
        }
    }
}

/* The nth best among the first `alive` that is not the default; or else that. */
static size_t challenger(const qn_race *race, size_t alive, size_t nth) {
    for (size_t i = 0; i < alive; i++) {
        if (race->ranking.items[i] != 0 && nth-- == 0) {
            return race->ranking.items[i];
        }
    }
    return 0;
}

/* Adds the neighbors of the best challenger, for as long as that changes and the searches last.
 * Returns how many are alive then. */
static size_t breed(qn_race *race, size_t alive, size_t seeds, uint64_t most_searches) {
    while (goes_on(race) && !race->entrants.items[challenger(race, alive, 0)].has_bred &&
           race->searches + 2 * seeds <= most_searches) {
        const size_t first = race->entrants.len;
        race->entrants.items[challenger(race, alive, 0)].has_bred = true;
        qn_race_enter_near(race, challenger(race, alive, 0), challenger(race, alive, 1));
        while (race->searches + (race->entrants.len - first) * seeds > most_searches) {
            release_entrant(&race->entrants.items[--race->entrants.len]);
        }
        const size_t added = race->entrants.len - first;
        for (size_t i = 0; i < added; i++) {
            *QN_PUSH(&race->ranking) = first + i;
            QN_SWAP(QN_LAST(&race->ranking), &race->ranking.items[alive + i]);
        }
        if (added > 0 && run_seeds(race, race->ranking.items + alive, added, 0, seeds)) {
            alive = judge_round(race, alive + added, seeds);
        }
    }
    return alive;
}

void qn_race_run(qn_race *race) {
    size_t alive = race->entrants.len;
    for (size_t i = 0; i < alive; i++) {
        *QN_PUSH(&race->ranking) = i;
    }
    const uint64_t spare = race->budget - QN_SEEDS_PER_ROUND * alive;
    const size_t fresh =
        QN_MAX(QN_MIN(QN_MIN(race->budget / FRESH_SHARE, spare / 2), MOST_FRESH_SEEDS),
               QN_LEAST_FRESH_SEEDS);
    const uint64_t racing = race->budget - 2 * fresh;
    bool is_default_level = false;
    for (size_t seeds = 0;
         alive > 1 && !is_default_level &&
         run_seeds(race, race->ranking.items, alive, seeds, QN_SEEDS_PER_ROUND);) {
        seeds += QN_SEEDS_PER_ROUND;
        alive = judge_round(race, alive, seeds);
        if (seeds >= LEAST_JUDGED_SEEDS && seeds <= MOST_SEEDS_TO_CATCH_UP) {
            alive = breed(race, alive, seeds, racing - racing / 4);
        }
        is_default_level = seeds >= CONVINCING_SEEDS && goes_on(race) &&
                           !trails_leader(race, keep_default(race, alive), 0, seeds, level_risk);
        /* No round takes more than a third of what is left. */
        const uint64_t rounds_of_one = (racing - race->searches) / QN_SEEDS_PER_ROUND;
        alive = QN_MIN(alive, QN_MAX(rounds_of_one / 3, 1));
        alive = alive > 1 && rounds_of_one > alive ? keep_default(race, alive) : 1;
    }
    qsort_r(race->ranking.items, race->ranking.len, sizeof(size_t), compare_places,
            race->entrants.items);
    if (!is_default_level) {
        confirm(race, fresh);
    }
    if (is_default_level ||
        (race->fresh_seeds > 0 && !race->beats_default && race->wins <= race->losses)) {
        put_default_first(race);
    }
}

void qn_race_release(qn_race *race) {
    for (size_t i = 0; i < race->entrants.len; i++) {
        release_entrant(&race->entrants.items[i]);
    }
    QN_RELEASE(&race->entrants);
    QN_RELEASE(&race->error);
    QN_RELEASE(&race->ranking);
    qn_findings_release(&race->failure);
}

/* Its settings are left empty. */
static qn_standing standing_of(const qn_race *race, const qn_entrant *entrant) {
    QN_VEC(double) utilities = {0};
    qn_standing standing = {.mean = NAN, .margin = NAN};
    for (size_t i = 0; i < entrant->finishes.len; i++) {
        const qn_finish finish = entrant->finishes.items[i];
        standing.mean_step += finish.step / (double)entrant->finishes.len;
        standing.breaks += finish.score == INFINITY;
        if (isfinite(finish.score)) {
            *QN_PUSH(&utilities) = race->minimized ? 0.0 - finish.score : finish.score;
        }
    }
    const double count = (double)utilities.len;
    if (utilities.len > 0) {
        standing.mean = gsl_stats_mean(utilities.items, 1, utilities.len);
    }
    if (utilities.len > 1) {
        standing.margin = gsl_cdf_tdist_Qinv(0.025, count - 1) *
                          gsl_stats_sd(utilities.items, 1, utilities.len) / sqrt(count);
    }
    QN_RELEASE(&utilities);
    return standing;
}

static void add_gain(qn_text *text, const qn_race *race) {
    const qn_finish *means = race->means;
    const double sign = race->minimized ? -1 : 1;
    if (isfinite(means[0].score - means[1].score) && means[0].score != means[1].score) {
        qn_text_format(text, ", with a mean best utility of %.5g to its %.5g",
                       sign * means[0].score + 0.0, sign * means[1].score + 0.0);
    } else {
        qn_text_format(text, ", getting there by step %.0f to its %.0f", means[0].step,
                       means[1].step);
    }
}

qn_result *qn_result_of_race(const qn_race *race) {
    qn_result *result = QN_NEW(qn_result);
    qn_text_add(&result->name, race->entrants.items[0].trial.property->name);
    qn_tuning_figures *figures = result->tuning = QN_NEW(qn_tuning_figures);
    *figures = (qn_tuning_figures){.searches = race->searches,
                                   .fresh_seeds = race->fresh_seeds,
                                   .wins = race->wins,
                                   .losses = race->losses,
                                   .beats_default = race->beats_default};
    for (size_t rank = 0; rank < race->ranking.len; rank++) {
        const qn_entrant *entrant = &race->entrants.items[race->ranking.items[rank]];
        qn_standing *standing = QN_PUSH(&figures->ranking);
        *standing = standing_of(race, entrant);
        standing->is_default = entrant == race->entrants.items;
        standing->mean_step = round(standing->mean_step);
        standing->seeds = entrant->finishes.len;
        qn_text_add(&standing->settings, entrant->name.items);
    }
    if (race->fresh_seeds > 0) {
        qn_text_format(&figures->verdict,
                       "on %" PRIu64 " fresh seeds the best challenger won %" PRIu64
                       " and lost %" PRIu64 " against the default: ",
                       race->fresh_seeds, race->wins, race->losses);
    }
    qn_text_add(&figures->verdict,
                race->beats_default
                    ? "it beats the default"
                    : "nothing beats the default beyond the noise, so the default is kept");
    if (race->beats_default) {
        add_gain(&figures->verdict, race);
    }
    const qn_entrant *winner =
        &race->entrants.items[race->beats_default ? race->ranking.items[0] : 0];
    qn_text_add_strategy_config(&figures->config, &winner->trial.settings);
    return result;
}
