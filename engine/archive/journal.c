#include "archive/journal.h"

#include "archive/entries.h"

#include <math.h>

enum {
    /* A half is compacted at this length, or at so many times its length after the last time. */
    LEAST_COMPACTED = 1 << 18,
    GROWTH = 3,
    /* Of the cases that may be evicted, only the hottest are kept, up to this size. */
    EVICTABLE_BYTES = 4 << 20
};

static qn_wire wire_onto(qn_journal *journal, uint32_t half, size_t len) {
    return (qn_wire){.bytes = {journal->halves[half], len, QN_JOURNAL_HALF_BYTES}};
}

/* What is written is a part of what was read, so it fits. */
static void compact(qn_journal *journal) {
    const uint32_t other = (journal->turn + 1) % 2;
    qn_archive archive = {0};
    qn_journal_read(journal, &archive);
    journal->coldest = fmax(journal->coldest, qn_archive_trim(&archive, EVICTABLE_BYTES));
    qn_wire wire = wire_onto(journal, other, 0);
    qn_write_entries(&wire, &archive);
    qn_archive_release(&archive);
    journal->lens[other] = journal->compacted_len = wire.bytes.len;
    journal->last_case_at = 0;
    journal->turn++;
}

void qn_journal_add(qn_journal *journal, const qn_rating *rating, const char *label,
                    const qn_tree *tree, bool is_first) {
    const qn_feature_traits *traits = &qn_traits_of_features[rating->kind];
    const bool is_cold = traits->is_evictable && rating->score < journal->coldest;
    if (!traits->is_reported || (is_cold && !is_first)) {
        return;
    }
    if (journal->lens[journal->turn % 2] >
        QN_MAX(GROWTH * journal->compacted_len, (size_t)LEAST_COMPACTED)) {
        compact(journal);
    }
    const uint32_t half = journal->turn % 2;
    qn_record entry = {*rating, .label = {.items = (char *)label, .len = strlen(label)}};
    qn_wire wire = wire_onto(journal, half, journal->lens[half]);
    if (wire.bytes.len + qn_entry_bytes(&entry, tree) >= QN_JOURNAL_HALF_BYTES) {
        return;
    }
    if (is_cold) {
        entry.rating.score = -INFINITY;
        qn_write_entry(&wire, entry, NULL, &(size_t){0});
    } else {
        journal->last_case_at = rating->step == journal->last_step ? journal->last_case_at : 0;
        journal->last_step = rating->step;
        qn_write_entry(&wire, entry, tree, &journal->last_case_at);
    }
    journal->lens[half] = wire.bytes.len;
    journal->records++;
}

bool qn_journal_read(qn_journal *journal, qn_archive *archive) {
    const uint32_t turn = journal->turn;
    const size_t len = journal->lens[turn % 2];
    qn_wire wire = wire_onto(journal, turn % 2, QN_MIN(len, (size_t)QN_JOURNAL_HALF_BYTES));
    wire.is_reading = true;
    qn_read_entries(&wire, wire.bytes.len, archive);
    if (journal->turn != turn) {
        qn_archive_release(archive);
        return false;
    }
    return true;
}
