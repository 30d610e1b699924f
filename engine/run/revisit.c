#include "run/revisit.h"

#include "archive/hot_spots.h"
#include "platform/interrupt.h"
#include "run/fit.h"

#include <math.h>

enum {
    /* Enough to meet, nearly always, a failure that needs one of twenty values of a new draw. */
    RUNS_WITH_NEW_DRAWS = 100
};

typedef struct revisit {
    const char *when; /* "first" or "last" */
    qn_runner runner;
    qn_findings *findings;
    qn_tree record;
    qn_outcome outcome;
    uint64_t counts[QN_SAVED_COVERAGE + 1]; /* of the cases that gave no verdict */
    uint64_t rescored;
    qn_text news; /* of the last best case */
    qn_places places;
    qn_index reached;                      /* the features of the cases of coverage so far */
    qn_front front;                        /* whose steps are places in `offered` */
    QN_VEC(const qn_saved_case *) offered; /* to it */
} revisit;

void qn_trees_release(qn_trees *trees) {
    for (size_t i = 0; i < trees->len; i++) {
        qn_tree_release(&trees->items[i]);
    }
    QN_RELEASE(trees);
}

/* The score that a case gave the label of a saved one, or -INFINITY. */
static double score_for_label(const qn_outcome *outcome, const qn_saved_case *saved) {
    double score = -INFINITY;
    qn_text label = {0};
    for (size_t i = 0; i < outcome->targets.len; i++) {
        const qn_target *target = &outcome->targets.items[i];
        qn_text_truncate(&label, 0);
        qn_text_add_printable(&label, qn_label_of(outcome, target));
        if (target->minimized == saved->minimized &&
            strcmp(qn_text_string(&label), qn_text_string(&saved->label)) == 0) {
            score = qn_outcome_score(outcome, target->id);
            break;
        }
    }
    QN_RELEASE(&label);
    return score;
}

/* These return false if the case gave a verdict, which the findings then have. */
static bool run_as(revisit *self, const qn_saved_case *saved, const qn_input *input) {
    qn_executor *executor = &self->runner.executor;
    executor->execute(executor, input, &self->record, &self->outcome, NULL);
    const qn_verdict_kind kind = self->outcome.verdict.kind;
    if (kind == QN_VERDICT_PASSED || qn_is_discard(kind) ||
        (kind == QN_VERDICT_FOUND && saved->kind == QN_SAVED_FAILURE)) {
        return true;
    }
    qn_findings_judge(self->findings, &self->outcome, &self->record, saved->size);
    self->findings->ending = QN_ENDED_BY_SAVED_CASE;
    self->findings->tally.cases = 1;
    qn_text_add_line(&self->findings->remarks, "it is %s, which ran %s", saved->path.items,
                     self->when);
    return false;
}

static bool run_saved(revisit *self, const qn_saved_case *saved) {
    const qn_input input = qn_replay_of(&saved->tree, saved->size);
    return run_as(self, saved, &input);
}

static double median_of_three(const double values[3]) {
    return fmax(fmin(values[0], values[1]), fmin(fmax(values[0], values[1]), values[2]));
}

/* The file's utility is what a new case must beat, so it is brought up to date. */
static bool measure_again(revisit *self, const qn_saved_case *saved) {
    const qn_feature *block =
        qn_is_saved_hot_spot(saved) && score_for_label(&self->outcome, saved) == -INFINITY
            ? qn_find_hot_spot(&self->outcome, qn_text_string(&saved->place), &self->places)
            : NULL;
    const char *place = block != NULL ? qn_place_of_block(&self->places, qn_block_of(block->id))
                                      : qn_text_string(&saved->place);
    double scores[3] = {score_for_label(&self->outcome, saved)};
    for (size_t run = 1; run < QN_COUNT(scores) && block == NULL; run++) {
        if (scores[0] != saved->score && !run_saved(self, saved)) {
            return false;
        }
        scores[run] = score_for_label(&self->outcome, saved);
    }
    const double score = block != NULL ? block->score : median_of_three(scores);
    const double sign = saved->minimized ? -1 : 1;
    qn_text_truncate(&self->news, 0);
    qn_text_format(&self->news, "its utility is %s", qn_real_numeral(sign * score + 0.0).text);
    if (score != saved->score) {
        qn_text_format(&self->news, ", and was %s",
                       qn_real_numeral(sign * saved->score + 0.0).text);
        self->rescored++;
    }
    qn_text error = {0};
    if ((score != saved->score || strcmp(place, qn_text_string(&saved->place)) != 0) &&
        !qn_is_interrupted() && !qn_store_rescore(saved, score, place, &error)) {
        qn_text_add_line(&self->findings->remarks, "%s", error.items);
    }
    QN_RELEASE(&error);
    return true;
}

/* Whether the last case gave features of a corpus, but none that those before it did not. */
static bool adds_nothing(revisit *self) {
    const size_t known = self->reached.len;
    bool has_any = false;
    for (size_t i = 0; i < self->outcome.features.len; i++) {
        const qn_feature *feature = &self->outcome.features.items[i];
        if (qn_traits_of_features[feature->kind].is_corpus) {
            *qn_index_at(&self->reached, feature->id) = i;
            has_any = true;
        }
    }
    return has_any && self->reached.len == known;
}

static void offer_to_front(revisit *self, const qn_saved_case *saved) {
    double scores[QN_MOST_AXES];
    if (qn_front_scores(&self->front, &self->outcome, scores)) {
        qn_front_offer(&self->front, scores, self->offered.len, &(qn_tree){0});
        *QN_PUSH(&self->offered) = saved;
    }
}

/* Deletes the saved points that others have beaten. */
static void prune_front(revisit *self) {
    for (size_t i = 0; i < self->front.points.len; i++) {
        self->offered.items[self->front.points.items[i].step] = NULL;
    }
    for (size_t i = 0; i < self->offered.len; i++) {
        if (self->offered.items[i] != NULL) {
            qn_store_remove(self->offered.items[i]->path.items);
        }
    }
    qn_front_release(&self->front);
    QN_RELEASE(&self->offered);
}

/* For a saved failure that has just run, and not failed. Draws that the property has gained had
 * their simplest values then, so it also runs with random ones. */
static bool check_fixed(revisit *self, const qn_saved_case *saved) {
    const qn_verdict verdict = self->outcome.verdict;
    qn_printed printed = {0};
    qn_tree shown = {0};
    qn_input input = qn_replay_of(&saved->tree, saved->size);
    self->runner.executor.execute(&self->runner.executor, &input, &shown, &self->outcome, &printed);
    const bool fits =
        qn_check_fixed(saved, &verdict, &self->record, &printed, &self->findings->remarks);
    QN_RELEASE(&printed.stream);
    qn_tree_release(&shown);
    const bool has_new_draws = fits && !qn_is_same_case(&self->record, &saved->tree);
    input.mode = QN_MODE_RANDOM;
    for (input.seed = 0; has_new_draws && input.seed < RUNS_WITH_NEW_DRAWS; input.seed++) {
        if (!run_as(self, saved, &input)) {
            return false;
        }
    }
    self->counts[QN_SAVED_FAILURE] += fits;
    qn_give_notice(self->runner.setup.body.notices, QN_NOTICE_SAVED_FAILURE);
    return true;
}

static bool revisit_one(revisit *self, const qn_saved_case *saved, qn_trees *starts) {
    const bool goes_on = run_saved(self, saved);
    if (qn_is_interrupted()) {
        return false;
    }
    const bool is_coverage = saved->kind == QN_SAVED_COVERAGE;
    if (saved->kind == QN_SAVED_FAILURE && goes_on) {
        return check_fixed(self, saved);
    }
    if (!is_coverage || !goes_on) {
        qn_remark_on_fit(&self->findings->remarks, saved, &self->record);
    }
    if (!goes_on || (saved->kind == QN_SAVED_BEST && !measure_again(self, saved))) {
        return false;
    }
    self->counts[saved->kind]++;
    if (saved->kind == QN_SAVED_FRONT) {
        offer_to_front(self, saved);
    }
    if (is_coverage && adds_nothing(self)) {
        qn_store_remove(saved->path.items);
    } else if (saved->kind >= QN_SAVED_BEST && starts != NULL) {
        *QN_PUSH(starts) = self->record;
        self->record = (qn_tree){0};
    }
    return true;
}

static void sum_up(const revisit *self) {
    qn_text *remarks = &self->findings->remarks;
    const uint64_t *counts = self->counts;
    if (counts[QN_SAVED_FAILURE] > 0) {
        qn_text_add_count(remarks, counts[QN_SAVED_FAILURE], "saved failure");
        qn_text_format(remarks, " ran %s, and did not fail\n", self->when);
    }
    if (counts[QN_SAVED_FOUND] > 0) {
        qn_text_add_count(remarks, counts[QN_SAVED_FOUND], "saved find");
        qn_text_add(remarks, " ran first, and did not reach qn_found()\n");
    }
    if (counts[QN_SAVED_BEST] == 1) {
        qn_text_add_line(remarks, "the saved best case ran first: %s", self->news.items);
    } else if (counts[QN_SAVED_BEST] > 1) {
        qn_text_add_count(remarks, counts[QN_SAVED_BEST], "saved best case");
        qn_text_add(remarks, " ran first, and ");
        qn_text_add_count(remarks, self->rescored, "label");
        qn_text_add(remarks, " had another utility than before\n");
    }
    if (counts[QN_SAVED_FRONT] > 0) {
        qn_text_add_count(remarks, counts[QN_SAVED_FRONT], "saved point");
        qn_text_add(remarks, " of the front ran first\n");
    }
    if (counts[QN_SAVED_COVERAGE] > 0) {
        qn_text_add_count(remarks, counts[QN_SAVED_COVERAGE], "saved case");
        qn_text_add(remarks, " of coverage ran first\n");
    }
}

/* A head start that cannot be read costs only time. */
static void load_head_starts(const char *store, const char *property, qn_saved_cases *cases,
                             qn_text *remarks) {
    qn_text complaints = {0};
    qn_store_load_head_starts(store, property, cases, &complaints);
    for (size_t at = 0, len = 0; at < complaints.len; at += len + 1) {
        len = strcspn(complaints.items + at, "\n");
        qn_text_format(remarks, QN_WARNING "%.*s; the file was skipped, and left as it is\n",
                       (int)len, complaints.items + at);
    }
    QN_RELEASE(&complaints);
}

/* With no `starts`, only the failures run. */
static void revisit_all(const char *store, const char *property, const qn_setup *setup,
                        const char *when, qn_findings *findings, qn_trees *starts) {
    qn_saved_cases cases = {0};
    qn_text unreadable = {0};
    qn_store_load_findings(store, property, &cases, &unreadable);
    if (unreadable.len > 0) {
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&findings->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "a saved finding cannot be read; repair its file, or delete it:\n%.*s",
                       (int)unreadable.len - 1, unreadable.items);
        qn_saved_cases_release(&cases);
        QN_RELEASE(&unreadable);
        return;
    }
    if (starts != NULL) {
        load_head_starts(store, property, &cases, &findings->remarks);
    }
    const qn_saved_kind last_kind = starts != NULL ? QN_SAVED_COVERAGE : QN_SAVED_FAILURE;
    revisit self = {.when = when, .findings = findings};
    qn_runner_init(&self.runner, setup);
    bool goes_on = true;
    for (qn_saved_kind kind = QN_SAVED_FAILURE; kind <= last_kind; kind++) {
        for (size_t i = 0; i < cases.len && goes_on; i++) {
            goes_on = cases.items[i].kind != kind || revisit_one(&self, &cases.items[i], starts);
        }
    }
    prune_front(&self);
    sum_up(&self);
    findings->used_saved_cases =
        (starts != NULL && starts->len > 0) || findings->ending == QN_ENDED_BY_SAVED_CASE;
    qn_runner_release(&self.runner);
    qn_tree_release(&self.record);
    qn_outcome_release(&self.outcome);
    QN_RELEASE(&self.news);
    qn_places_release(&self.places);
    qn_index_release(&self.reached);
    qn_saved_cases_release(&cases);
}

void qn_revisit(const char *store, const char *property, const qn_setup *setup,
                qn_findings *findings, qn_trees *starts) {
    revisit_all(store, property, setup, "first", findings, starts);
}

void qn_revisit_failures(const char *store, const char *property, const qn_setup *setup,
                         bool is_first, qn_findings *findings) {
    revisit_all(store, property, setup, is_first ? "first" : "last", findings, NULL);
}
