#include "run/drafts.h"

#include "platform/clock.h"
#include "store/store.h"

static const double least_pause_ms = 500;
/* The pause is this many times as long as the last saving took. */
static const double pause_per_saving = 20;

static void save(qn_drafts *self) {
    const qn_trial *trial = self->trial;
    const qn_findings *findings = self->findings;
    const double start_ms = qn_now_ms();
    if (trial->store != NULL && !qn_is_expected(trial, &findings->verdict) &&
        findings->verdict.kind == QN_VERDICT_FAILED && findings->tree.nodes.len > 0) {
        qn_saved_case saved = {.kind = QN_SAVED_FAILURE, .size = findings->size};
        qn_text_add_printable(&saved.property, trial->property->name);
        qn_text_add_printable(&saved.message, findings->verdict.message);
        qn_tree_copy(&saved.tree, &findings->tree);
        qn_store_draft(trial->store, &saved, &self->path);
        qn_saved_case_release(&saved);
    }
    self->due_ms =
        qn_now_ms() + QN_MAX(least_pause_ms, pause_per_saving * (qn_now_ms() - start_ms));
}

static void save_if_due(qn_progress_callback *callback, const qn_progress *progress) {
    qn_drafts *self = (qn_drafts *)callback;
    if (qn_now_ms() >= self->due_ms) {
        save(self);
    }
    if (self->trial->on_progress != NULL) {
        self->trial->on_progress->call(self->trial->on_progress, progress);
    }
}

void qn_drafts_begin(qn_drafts *drafts, const qn_trial *trial, const qn_findings *findings) {
    *drafts = (qn_drafts){.callback = {save_if_due}, .trial = trial, .findings = findings};
    save(drafts);
}

void qn_drafts_end(qn_drafts *drafts) {
    save(drafts);
    QN_RELEASE(&drafts->path);
}
