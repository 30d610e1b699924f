#include "growth/hunt.h"

#include "exec/limits.h"
#include "growth/files.h"
#include "growth/limits.h"
#include "growth/stage.h"
#include "platform/clock.h"
#include "platform/pages.h"

#include <math.h>

/* Of a time limit. The ladder and the check have the rest. */
static const double hunt_time_share = 0.75;

static void look_at_post(qn_causes *causes, qn_post *post, qn_findings *found) {
    qn_wire wire = {{post->bytes, QN_MIN(post->len, (size_t)QN_POSTED_BYTES), 0},
                    .is_reading = true};
    qn_tree pattern = {0};
    qn_wire_tree(&wire, &pattern);
    if (found->verdict.kind == QN_VERDICT_FAILED) {
        qn_consider_failure(causes, found, wire.is_broken ? NULL : &pattern);
    } else if (post->is_suspect && !wire.is_broken) {
        qn_consider_pattern(causes, &pattern, post->work);
    }
    post->is_suspect = false;
    qn_tree_release(&pattern);
    qn_findings_release(found);
}

/* Until a worker has a suspect, or it is time to save the corpus. */
static void run_workers(qn_hunt_stage *stage, qn_causes *causes) {
    qn_subject *subject = stage->subject;
    const size_t jobs = QN_MIN(QN_MAX(subject->trial->jobs, (size_t)1), (size_t)QN_MOST_HUNTERS);
    qn_findings *found = qn_allocated(calloc(jobs, sizeof *found));
    const qn_plan plan = {
        .explorer = &stage->explorer, .budget = QN_UNLIMITED, .time_limit_ms = QN_UNLIMITED};
    /* What has run too long once is not to be waited for again and again. */
    const bool has_hung_small = causes->overrun_at > 0 && causes->overrun_at <= QN_TIMED_SIZE;
    stage->is_careful = has_hung_small || qn_has_exponential_family(causes);
    stage->most_size = causes->overrun_at > QN_TIMED_SIZE
                           ? fmax((double)causes->overrun_at / 4, QN_TIMED_SIZE)
                           : INFINITY;
    stage->state->must_pause = false;
    qn_subject_explore(subject, &plan,
                       (has_hung_small || subject->has_hung ? qn_short_cutoff_ms : qn_cutoff_ms) +
                           10 * fmin(subject->signs.quickest_ms, qn_cutoff_ms),
                       jobs, found);
    subject->blocks_reached = QN_MAX(subject->blocks_reached, qn_kept_blocks(&stage->corpus));
    const double start_ms = qn_now_ms();
    for (size_t i = 0; i < jobs; i++) {
        /* Or failures that an acceptance explains could keep a hunt going for long. */
        stage->most_work -= qn_is_over_a_limit(&found[i].verdict) ? 4 * qn_light_work : 0;
        look_at_post(causes, &stage->state->posts[i], &found[i]);
    }
    stage->confirming_ms += qn_now_ms() - start_ms;
    free(found);
}

/* Once the run has failed, more findings are only a courtesy. */
static bool goes_on(qn_hunt_stage *stage, double share, double budget) {
    qn_subject *subject = stage->subject;
    const bool has_failed = subject->failures.len > 0 || *subject->has_failed;
    const bool has_confirmed_enough =
        !isfinite(subject->limit_ms) &&
        fmax((subject->findings.tally.work - stage->work_before) / share,
             stage->cost->is_clocked ? stage->confirming_ms * 1e6 / fmax(share, 1) : 0) >
            subject->confirming_work;
    if (stage->state->has_ended && !*subject->has_failed && stage->cost == subject->cost &&
        stage->most_work < qn_most_overrun * share * budget &&
        (double)*subject->patterns <
            fmax(qn_least_patterns, qn_enough_patterns * subject->effort)) {
        stage->most_work += budget / 2;
        stage->state->has_ended = false;
    }
    return qn_subject_goes_on(subject) && !stage->state->has_ended &&
           !(has_failed && has_confirmed_enough);
}

static void run_stage(qn_hunt_stage *stage, qn_causes *causes, double share, double time_share,
                      qn_pattern_files *files) {
    qn_subject *subject = stage->subject;
    const double budget = qn_hunt_work * subject->effort *
                          (qn_space_is_text(&subject->space) ? 1 : qn_share_for_lists);
    const double sync_ms = (double)qn_trial_count(subject->trial, QN_OPTION_SYNC_MS);
    const bool has_limit = isfinite(subject->limit_ms);
    stage->explorer.explore = qn_run_stage;
    stage->work_before = subject->findings.tally.work;
    stage->state = qn_allocated(qn_pages_map(sizeof *stage->state, true));
    stage->seed = qn_subject_plan(subject).seed;
    stage->large_factor =
        stage->cost->judges_blocks || subject->cost->is_clocked ? 1 : qn_total_large_factor;
    stage->most_work = has_limit ? INFINITY : share * budget;
    qn_pattern_corpus_init(&stage->corpus);
    /* A count may say little of the time that cases take. Once the gate has failed, that matters
     * more. */
    const double nominal_ms =
        has_limit ? INFINITY : share * qn_hunt_work * fmax(subject->effort, 1) / 1e6;
    const double explored_ms = subject->exploring_ms;
    double synced_ms = qn_now_ms();
    while (goes_on(stage, share, budget) && qn_subject_time_left(subject, time_share) > 0) {
        stage->most_ms =
            nominal_ms * (subject->has_new_family ? qn_most_overrun / 2 : qn_most_overrun) -
            (subject->exploring_ms - explored_ms);
        if (stage->most_ms <= 0) {
            break;
        }
        stage->until_ms = fmin(qn_now_ms() + qn_subject_time_left(subject, time_share),
                               has_limit && files != NULL ? synced_ms + sync_ms : INFINITY);
        run_workers(stage, causes);
        if (has_limit && files != NULL && qn_now_ms() >= synced_ms + sync_ms) {
            qn_keep_patterns(files, subject, &stage->corpus, qn_stage_given(stage));
            qn_take_patterns(files, subject, &stage->given);
            synced_ms = qn_now_ms();
        }
    }
    if (files != NULL) {
        qn_keep_patterns(files, subject, &stage->corpus, qn_stage_given(stage));
    }
    qn_pages_unmap(stage->state, sizeof *stage->state);
}

/* These are followed to the end whatever their small members do. */
static void consider_first_patterns(qn_causes *causes, qn_trees *given) {
    const qn_subject *subject = causes->subject;
    for (size_t i = 0; i < subject->starts.len + 1; i++) {
        qn_rng rng;
        qn_rng_seed(&rng, i);
        *QN_PUSH(given) = (qn_tree){0};
        qn_pattern_complete(&subject->space, NULL,
                            i < subject->starts.len ? &subject->starts.items[i] : NULL, &rng,
                            QN_LAST(given));
        qn_consider_pattern(causes, QN_LAST(given), 0);
    }
    for (size_t i = 0; i < causes->patterns.len; i++) {
        *QN_PUSH(given) = (qn_tree){0};
        qn_tree_copy(QN_LAST(given), &causes->patterns.items[i]);
    }
}

void qn_hunt(qn_causes *causes, qn_trees *kept) {
    qn_subject *subject = causes->subject;
    if (subject->space.sequences.len == 0 || subject->bound == QN_O_EXPONENTIAL) {
        return;
    }
    qn_sweep sweep;
    qn_pattern_files files = {0};
    qn_hunt_stage stage = {
        .subject = subject, .cost = subject->cost, .known = &causes->known, .sweep = &sweep};
    consider_first_patterns(causes, &stage.given);
    const size_t saved = qn_take_patterns(&files, subject, &stage.given);
    if (saved > 0) {
        qn_text_add(&subject->findings.remarks, "the search went on from ");
        qn_text_add_count(&subject->findings.remarks, saved, "saved pattern");
        qn_text_add(&subject->findings.remarks, "\n");
        subject->findings.used_saved_cases = true;
    }
    qn_sweep_init(&sweep, &subject->space);
    /* A seed must repeat a hunt by counts, so the clock has its say afterwards: qn_check_counts. */
    causes->curves.defers_clock = causes->shrunk.defers_clock = true;
    run_stage(&stage, causes, subject->cost->is_clocked ? qn_timed_share : 1, hunt_time_share,
              &files);
    qn_add_kept_trees(&stage.corpus, false, kept);
    qn_trees slow = {0};
    qn_add_kept_trees(&stage.corpus, true, &slow);
    qn_find_ways(causes, &slow);
    causes->curves.defers_clock = causes->shrunk.defers_clock = false;
    qn_trees_release(&slow);
    qn_pattern_corpus_release(&stage.corpus);
    qn_trees_release(&stage.given);
    qn_pattern_files_release(&files);
    qn_sweep_release(&sweep);
}

void qn_check_counts(qn_causes *causes, const qn_trees *kept) {
    qn_subject *subject = causes->subject;
    if (subject->cost->check == NULL || !(qn_clock_share > 0)) {
        return;
    }
    qn_sweep sweep;
    qn_sweep_init(&sweep, &subject->space);
    qn_hunt_stage stage = {.subject = subject,
                           .cost = subject->cost->check,
                           .known = &causes->known,
                           .sweep = &sweep,
                           .given = *kept};
    run_stage(&stage, causes,
              qn_clock_share * (subject->signs.counts_slowly ? qn_script_clock_factor : 1), 1,
              NULL);
    qn_pattern_corpus_release(&stage.corpus);
    qn_sweep_release(&sweep);
}
