#include "store/autosave.h"

#include "archive/hot_spots.h"
#include "platform/clock.h"
#include "store/store.h"

static const double least_pause_ms = 1000;
/* The pause is this many times as long as the last saving took. */
static const double pause_per_saving = 50;

/* Errors are left to the saving at the end, which will meet them too. */
void qn_autosave_now(qn_autosave *autosave, qn_archive *archive) {
    const uint64_t saved_step = autosave->last_step;
    qn_record_list reported = {0};
    qn_saved_cases hot_spots = {0};
    qn_text ignored = {0};
    qn_archive_settle(archive, &reported);
    for (size_t i = 0; i < reported.len; i++) {
        const qn_record *record = reported.items[i];
        if (record->rating.step < saved_step || record->kept == NULL) {
            continue;
        }
        qn_saved_case saved;
        qn_saved_case_of_best(&saved, autosave->property, record, &record->kept->tree,
                              autosave->size);
        if (record->place.len > 0) {
            *QN_PUSH(&hot_spots) = saved;
        } else {
            qn_store_save(autosave->store, &saved, &ignored);
            qn_saved_case_release(&saved);
        }
    }
    qn_store_save_hot_spots(autosave->store, hot_spots.items, hot_spots.len, &ignored);
    qn_store_save_corpus(autosave->store, autosave->property, archive, autosave->size, saved_step,
                         &ignored);
    for (size_t i = 0; i < archive->records.len; i++) {
        autosave->last_step = QN_MAX(autosave->last_step, archive->records.items[i].rating.step);
    }
    qn_saved_cases_release(&hot_spots);
    QN_RELEASE(&reported);
    QN_RELEASE(&ignored);
}

void qn_autosave_if_due(qn_autosave *autosave, qn_journal *journal) {
    const double start_ms = qn_now_ms();
    if (autosave->due_ms == 0) {
        autosave->due_ms = start_ms + least_pause_ms;
    }
    const uint64_t records = journal->records;
    qn_archive archive = {0};
    if (start_ms < autosave->due_ms || records == autosave->records ||
        !qn_journal_read(journal, &archive)) {
        return;
    }
    qn_autosave_now(autosave, &archive);
    qn_archive_release(&archive);
    const double end_ms = qn_now_ms();
    autosave->records = records;
    autosave->due_ms = end_ms + QN_MAX(least_pause_ms, pause_per_saving * (end_ms - start_ms));
}
