/* The search for patterns. It goes in rounds: a worker explores them by small members, and then its
 * suspects are confirmed here. The next round goes on from its archive, and leaves alone what is
 * known.
 */
#include "study/causes.h"

#include "base/names.h"
#include "mutate/moves.h"
#include "platform/clock.h"
#include "study/keeping.h"

#include <math.h>

enum {
    /* So many patterns are measured in full whatever their small members do. */
    PLAIN_PATTERNS = 2,
    /* A round begins by running all its starts again, so with more of them it is longer. */
    STARTS_PER_ROUND_WORK = 400,
    MOST_STEPS = 1000000
};

/* Texts have far more patterns that matter than other inputs do. */
static const double text_budget = 8e9;
static const double other_budget = 3e9;
static const double round_work = 1e9;
static const double work_of_a_hang = 1.5e9;
static const double work_of_a_crash = 3e7;
/* Of the time; the ladder has the rest. */
static const double own_limit_share = 0.9;
static const double backstop_share = 0.6;

#define NAME_OF(name, odds) #name,
static const char *const all_moves[] = {QN_EACH_MOVE(NAME_OF)};
/* The others are for long lists, which a pattern does not have. */
static const char *const pattern_moves[] = {"fill",   "mark",  "vary",   "renew",   "delete",
                                            "clone",  "copy",  "swap",   "step",    "redraw",
                                            "branch", "graft", "rotate", "operand", NULL};

static void take_patterns(const qn_archive *archive, qn_trees *trees) {
    qn_index taken = {0};
    for (const qn_record *record = archive->records.items; record < QN_END(&archive->records);
         record++) {
        if (record->rating.kind != QN_FEATURE_SUSPECT && record->kept != NULL &&
            ++*qn_index_count(&taken, qn_tree_hash(&record->kept->tree)) == 1) {
            *QN_PUSH(trees) = (qn_tree){0};
            qn_tree_copy(QN_LAST(trees), &record->kept->tree);
        }
    }
    qn_index_release(&taken);
}

/* Replaces `starts` by what the round has kept. */
static void explore(qn_causes *causes, qn_plan plan, qn_trees *starts, qn_archive *archive) {
    qn_subject *subject = causes->subject;
    qn_key_value weights[QN_COUNT(all_moves)];
    for (size_t i = 0; i < QN_COUNT(all_moves); i++) {
        weights[i] = (qn_key_value){
            all_moves[i], pattern_moves[qn_name_place(pattern_moves, all_moves[i])] != NULL, NULL};
    }
    qn_probe *probe = QN_NEW(qn_probe);
    qn_probe_init(probe, &subject->space, subject->gauge.meter.model, subject->bound,
                  &causes->known);
    plan.budget = MOST_STEPS;
    plan.stage = &probe->stage;
    plan.corpus = NULL;
    plan.move_weights = weights;
    plan.move_weight_count = QN_COUNT(weights);
    plan.known_cases = starts->items;
    plan.known_case_count = starts->len;
    qn_subject_search(subject, &plan, subject->has_own_limit ? subject->trial->jobs : 1, archive);
    if (!qn_ends_trial(&subject->findings)) {
        qn_trees_release(starts);
    }
    take_patterns(archive, starts);
    subject->blocks_reached = QN_MAX(subject->blocks_reached, qn_archive_blocks(archive, NULL));
    qn_probe_release(probe);
    free(probe);
}

/* No search can go on beside a hang, or by large members beside an explosion, or tell more of a
 * label that is wholly known. */
static bool can_find_more(qn_causes *causes) {
    qn_subject *subject = causes->subject;
    bool has_open_label = subject->labels.len == 0 || causes->measured.model.judges_blocks;
    for (size_t i = 0; i < subject->labels.len; i++) {
        has_open_label |=
            !qn_knows_signature(&causes->known, (qn_signature){.label = subject->labels.items[i]});
    }
    return has_open_label && qn_gauge_goes_on(&subject->gauge) && !qn_has_hung(subject) &&
           !(causes->measured.model.start_up_work > 0 && qn_knows_explosion(causes));
}

static void consider_first_patterns(qn_causes *causes, qn_trees *starts) {
    qn_subject *subject = causes->subject;
    for (size_t i = 0; i < subject->starts.len + PLAIN_PATTERNS && can_find_more(causes); i++) {
        qn_rng rng;
        qn_rng_seed(&rng, i);
        *QN_PUSH(starts) = (qn_tree){0};
        qn_pattern_complete(&subject->space, NULL,
                            i < subject->starts.len ? &subject->starts.items[i] : NULL, &rng,
                            QN_LAST(starts));
        qn_consider_pattern(causes, QN_LAST(starts));
    }
}

/* A block that one suspect has made known needs no other. */
static void consider_suspects(qn_causes *causes, const qn_archive *archive, double share) {
    qn_index considered = {0};
    for (const qn_record *record = archive->records.items; record < QN_END(&archive->records);
         record++) {
        if (record->rating.kind == QN_FEATURE_SUSPECT && record->kept != NULL &&
            qn_index_find(&causes->known.blocks, record->rating.id) == QN_ABSENT &&
            can_find_more(causes) && qn_subject_time_left(causes->subject, share) > 0 &&
            ++*qn_index_count(&considered, qn_tree_hash(&record->kept->tree)) == 1) {
            qn_consider_pattern(causes, &record->kept->tree);
        }
    }
    qn_index_release(&considered);
}

static bool take_saved_patterns(qn_subject *subject, qn_pattern_files *files, qn_trees *starts) {
    const bool has_any = qn_take_patterns(files, subject, starts) > 0;
    subject->findings.used_saved_cases |= has_any;
    return has_any;
}

uint64_t qn_hunt(qn_causes *causes) {
    qn_subject *subject = causes->subject;
    const qn_tally *tally = &subject->findings.tally;
    if (subject->space.sequences.len == 0 || subject->bound == QN_O_EXPONENTIAL) {
        return 0;
    }
    qn_trees *starts = &causes->promising;
    consider_first_patterns(causes, starts);
    uint64_t tried = starts->len;
    qn_pattern_files files = {0};
    if (subject->trial->reads_store && take_saved_patterns(subject, &files, starts)) {
        qn_text_add(&subject->findings.remarks, "the search went on from ");
        qn_text_add_count(&subject->findings.remarks, starts->len - tried, "saved pattern");
        qn_text_add(&subject->findings.remarks, "\n");
    }
    double synced_ms = qn_now_ms();
    const double share = subject->has_own_limit ? own_limit_share : backstop_share;
    double last_work =
        subject->has_own_limit
            ? INFINITY
            : tally->work + subject->effort *
                                (qn_space_is_text(&subject->space) ? text_budget : other_budget);
    while (tally->work < last_work && can_find_more(causes) &&
           qn_subject_time_left(subject, share) > 0) {
        qn_archive archive = {0};
        const uint64_t cases = tally->cases;
        explore(causes,
                qn_subject_plan(subject,
                                fmin(round_work * (1 + (double)starts->len / STARTS_PER_ROUND_WORK),
                                     last_work - tally->work),
                                qn_subject_time_left(subject, share)),
                starts, &archive);
        tried += tally->cases - cases;
        if (qn_ends_trial(&subject->findings)) {
            qn_tree slow_case = {0};
            last_work -= qn_has_outsized_case(subject) ? work_of_a_hang : work_of_a_crash;
            qn_explain_failure(causes, &slow_case);
            qn_tree_release(&slow_case);
        }
        consider_suspects(causes, &archive, share);
        qn_archive_release(&archive);
        qn_keep_patterns(&files, subject, starts);
        if (qn_now_ms() - synced_ms >= (double)qn_trial_count(subject->trial, QN_OPTION_SYNC_MS)) {
            take_saved_patterns(subject, &files, starts);
            synced_ms = qn_now_ms();
        }
    }
    qn_pattern_files_release(&files);
    return tried;
}
