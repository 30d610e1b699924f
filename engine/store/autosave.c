#include "store/autosave.h"

#include "platform/clock.h"
#include "store/store.h"

static const double least_pause_ms = 1000;
/* The pause is this many times as long as the last saving took. */
static const double pause_per_saving = 50;

void qn_autosave_if_due(qn_autosave *autosave, qn_journal *journal) {
    const double start_ms = qn_now_ms();
    if (autosave->due_ms == 0) {
        autosave->due_ms = start_ms + least_pause_ms;
    }
    const uint64_t records = journal->records;
    qn_bests bests = {0};
    if (start_ms < autosave->due_ms || records == autosave->records ||
        !qn_journal_read(journal, &bests)) {
        return;
    }
    const uint64_t saved_step = autosave->last_step;
    for (size_t i = 0; i < bests.len; i++) {
        const qn_best *best = &bests.items[i];
        if (best->rating.step < saved_step || qn_is_block_label(qn_text_string(&best->label))) {
            continue;
        }
        qn_saved_case saved;
        qn_text error = {0}; /* the saving at the end will meet it too, and report it */
        qn_saved_case_of_best(&saved, autosave->property, qn_text_string(&best->label),
                              &best->rating, &best->tree, autosave->size);
        qn_store_save(autosave->store, &saved, &error);
        qn_saved_case_release(&saved);
        QN_RELEASE(&error);
        autosave->last_step = QN_MAX(autosave->last_step, best->rating.step);
    }
    qn_bests_release(&bests);
    const double end_ms = qn_now_ms();
    autosave->records = records;
    autosave->due_ms = end_ms + QN_MAX(least_pause_ms, pause_per_saving * (end_ms - start_ms));
}
