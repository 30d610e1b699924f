/* The hunt's loop: propose, screen, keep. */
#include "growth/hunter.h"

#include "base/names.h"
#include "growth/amounts.h"
#include "growth/limits.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/system.h"

#include <math.h>
#include <unistd.h>

enum {
    /* A large run's members are so many times apart. */
    LARGE_STEP = 4
};

/* The moves that edit patterns. The others suit only long lists. */
static const char *const pattern_moves[] = {"fill",   "mark",  "vary",   "renew",   "delete",
                                            "clone",  "copy",  "swap",   "step",    "redraw",
                                            "branch", "graft", "rotate", "operand", NULL};

static double work_of(const qn_hunt_stage *stage) {
    double work = 0;
    for (size_t i = 0; i < QN_MOST_SOURCES; i++) {
        work += (double)stage->state->spent[i];
    }
    return work;
}

static void post_pattern(qn_hunter *self, qn_post *post) {
    qn_wire_begin_writing(&self->wire);
    qn_wire_tree(&self->wire, &self->pattern);
    post->len = self->wire.bytes.len <= QN_POSTED_BYTES ? self->wire.bytes.len : 0;
    memcpy(post->bytes, self->wire.bytes.items, post->len);
}

/* Whether the next larger member is cheap enough. If the cost is steep here, that is a known
 * family or window, so the allowance is lower. */
static bool can_afford_more(const qn_screen *screen) {
    const qn_curves *curves = &screen->curves;
    if (curves->count < 2) {
        return true;
    }
    const qn_point *last = qn_last_point(curves);
    const double rise = last->work / last[-1].work;
    const bool is_slow = curves->subject->family_count > 0 && rise > 2 * last->size / last[-1].size;
    return last->work * rise < (is_slow ? qn_light_work : qn_heavy_work);
}

static void run_large(qn_screen *screen, double size) {
    const uint64_t most = qn_turns_for(&screen->curves, size);
    uint64_t n = most;
    while (n / LARGE_STEP >= QN_SCREENED_TURNS) {
        n /= LARGE_STEP;
    }
    for (bool goes_on = qn_screen_between(screen, n / 2, n); goes_on && n < most;) {
        n = n * LARGE_STEP * 2 > most ? most : n * LARGE_STEP;
        goes_on = can_afford_more(screen) && qn_screen_at(screen, n);
    }
}

/* By time, a steep term shows only once it outweighs the rest. */
static void go_on_while_quick(qn_screen *screen) {
    const qn_curves *curves = &screen->curves;
    const uint64_t most = qn_turns_for(curves, INFINITY);
    for (bool goes_on = screen->suspect == NULL && curves->count > 1; goes_on;) {
        const qn_point *last = qn_last_point(curves);
        goes_on = last->work < qn_light_work / 10 && last->n * 2 < most &&
                  qn_screen_at(screen, QN_MIN(last->n * LARGE_STEP, most));
    }
}

static bool has_overflowed(const qn_subject *subject) {
    bool has = false;
    for (size_t i = 0; i < subject->failures.len; i++) {
        has |= subject->failures.items[i].verdict.cause == QN_CAUSE_STACK_OVERFLOW;
    }
    return has;
}

/* Returns whether it ran at the usual sizes, so that its costs can be compared with those of
 * other patterns. */
static bool screen_pattern(qn_hunter *self) {
    qn_screen *screen = &self->screen;
    const qn_cost_kind *cost = self->stage->cost;
    qn_screen_begin(screen, &self->pattern);
    /* To note comparisons in every case would slow the hunt by a tenth. */
    screen->curves.notes_comparisons = self->is_probe || qn_rng_one_in(&self->edit.rng, 8);
    if (qn_amount_of(self->space, &self->pattern).len > 0) {
        qn_screen_amount(screen);
        return false;
    }
    const bool may_be_deep = (self->size > 0 || cost->is_clocked) && !qn_is_check(self) &&
                             !has_overflowed(self->stage->subject);
    const uintptr_t watch = may_be_deep ? qn_watch_depth() : 0;
    self->size > 0 ? run_large(screen, self->size) : cost->screen(screen);
    if (screen->suspect == NULL && screen->curves.outcome->verdict.kind == QN_VERDICT_PASSED) {
        qn_follow_depth(screen, watch);
    }
    return !(self->size > 0);
}

/* Returns false if the parent must look at the pattern. */
static bool try_pattern(qn_hunter *self, qn_post *post, qn_findings *findings) {
    qn_screen *screen = &self->screen;
    const qn_curves *curves = &screen->curves;
    post_pattern(self, post);
    const bool may_be_kept = screen_pattern(self);
    self->edit.comparisons = curves->outcome->comparisons;
    const qn_verdict *verdict = &curves->outcome->verdict;
    const bool is_kept = curves->count > 0 && verdict->kind != QN_VERDICT_FAILED && may_be_kept &&
                         qn_keep_if_novel(self);
    if (may_be_kept && self->is_telling && self->stage->cost->is_clocked &&
        verdict->kind == QN_VERDICT_PASSED) {
        go_on_while_quick(screen);
    }
    findings->tally.cases += QN_MAX(curves->count, (size_t)1);
    if (verdict->kind != QN_VERDICT_PASSED && !qn_has_failure(self->stage->subject, verdict) &&
        (curves->count == 0 || !qn_is_discard(verdict->kind)) &&
        qn_findings_judge(findings, curves->outcome, curves->record, curves->input.size)) {
        return false;
    }
    *self->stage->subject->patterns += curves->count > 0 && !qn_is_check(self);
    if (self->is_probe) {
        self->stage->state->words += is_kept && self->has_new_word;
        qn_prober_learn(&self->prober, self->stage->sweep->text, curves->outcome->comparisons,
                        is_kept, &self->edit.rng);
    }
    if (self->is_mutation) {
        qn_mutator_learn(self->mutator, 0, is_kept ? 1 : -1);
    }
    post->is_suspect = screen->suspect != NULL;
    post->work = curves->count > 0 ? qn_last_point(curves)->work : 0;
    return !post->is_suspect;
}

static void hunt(qn_hunter *self, qn_post *post, qn_findings *findings) {
    qn_hunt_stage *stage = self->stage;
    const qn_curves *curves = &self->screen.curves;
    const double idle_ms = qn_core_wait_ms(getpid());
    const double last_ms = qn_roughly_now_ms() + stage->most_ms;
    for (double end_ms = last_ms; !stage->state->must_pause && !qn_is_interrupted();) {
        const double now_ms = qn_roughly_now_ms();
        end_ms = now_ms > end_ms ? last_ms + qn_core_wait_ms(getpid()) - idle_ms : end_ms;
        stage->state->has_ended = work_of(stage) >= stage->most_work || now_ms > end_ms;
        if (stage->state->has_ended || now_ms > stage->until_ms) {
            break;
        }
        const double before = curves->spent;
        const size_t from = qn_take_pattern(self);
        /* Charged in advance, or else a source whose patterns kill the worker would seem free,
         * and get every turn. */
        stage->state->spent[from] += (uint64_t)qn_work_per_death;
        const bool is_new = self->size > 0 || self->is_given || self->is_probe ||
                            qn_note_tried(&stage->corpus, &self->pattern);
        const bool goes_on = !is_new || try_pattern(self, post, findings);
        const double work = curves->spent - before + qn_work_per_case +
                            qn_work_per_choice * qn_least_count * qn_tree_len(&self->pattern) / 4;
        stage->state->spent[from] +=
            (uint64_t)fmin(work, qn_most_member_work) - (uint64_t)qn_work_per_death;
        if (self->parent != QN_ABSENT) {
            qn_kept_at(&stage->corpus, self->parent)->work += work;
        }
        if (!goes_on) {
            break;
        }
    }
    stage->state->must_pause = true;
}

void qn_run_stage(qn_explorer *stage, const qn_plan *plan, qn_executor *executor,
                  qn_findings *findings) {
    qn_hunter *self = QN_NEW(qn_hunter);
    self->stage = (qn_hunt_stage *)stage;
    qn_subject *subject = self->stage->subject;
    qn_work_meter meter = qn_work_meter_of(subject, self->stage->cost, executor);
    self->space = &subject->space;
    self->screen =
        (qn_screen){.curves = {subject, self->stage->cost, .executor = &meter.stage.executor},
                    .known = self->stage->known,
                    .is_careful = self->stage->is_careful};
    self->edit.tree = &self->edited;
    self->varied = QN_ABSENT;
    self->mutator = qn_mutator_create();
    for (size_t i = 0; qn_move_name(i) != NULL; i++) {
        qn_mutator_weigh(self->mutator, qn_move_name(i),
                         pattern_moves[qn_name_place(pattern_moves, qn_move_name(i))] != NULL);
    }
    hunt(self, &self->stage->state->posts[plan->seed], findings);
    qn_curves_release(&self->screen.curves);
    qn_mutator_destroy(self->mutator);
    qn_edit_release(&self->edit);
    qn_tree_release(&self->edited);
    qn_tree_release(&self->pattern);
    QN_RELEASE(&self->wire.bytes);
    QN_RELEASE(&self->features);
    QN_RELEASE(&self->prober.text);
    free(self);
}
