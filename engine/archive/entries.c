#include "archive/entries.h"

#include <math.h>

enum {
    /* More than an entry and a tree take beyond their texts and choices. */
    ENTRY_OVERHEAD = 256
};

void qn_wire_rating(qn_wire *wire, qn_rating *rating) {
    QN_WIRE(wire, rating->id);
    QN_WIRE(wire, rating->score);
    QN_WIRE(wire, rating->spread);
    QN_WIRE(wire, rating->step);
    QN_WIRE(wire, rating->samples);
    QN_WIRE(wire, rating->kind);
    qn_wire_flag(wire, &rating->minimized);
    wire->is_broken |= rating->kind >= QN_FEATURE_KINDS;
}

static void wire_record(qn_wire *wire, qn_record *record) {
    qn_wire_rating(wire, &record->rating);
    qn_wire_text(wire, &record->label);
    qn_wire_text(wire, &record->place);
}

/* A section is some bytes after their length, so that a reader can skip them. */
static size_t open_section(qn_wire *wire) {
    qn_wire_count(wire, 0, 1);
    return wire->bytes.len;
}

static void close_section(qn_wire *wire, size_t start) {
    const size_t len = wire->bytes.len - start;
    memcpy(wire->bytes.items + start - sizeof len, &len, sizeof len);
}

size_t qn_entry_bytes(const qn_record *record, const qn_tree *tree) {
    return ENTRY_OVERHEAD + record->label.len + record->place.len +
           (tree != NULL ? qn_tree_bytes(tree) : 0);
}

void qn_write_entry(qn_wire *wire, qn_record record, const qn_tree *tree, size_t *case_at) {
    wire_record(wire, &record);
    const size_t start = open_section(wire);
    if (*case_at == 0 && tree != NULL) {
        *case_at = start;
        qn_wire_tree(wire, (qn_tree *)tree);
        close_section(wire, start);
    }
    /* A distance, since what is read may have a header that what was written did not. */
    size_t distance = *case_at != 0 ? wire->bytes.len - *case_at : 0;
    QN_WIRE(wire, distance);
}

void qn_write_entries(qn_wire *wire, const qn_archive *archive) {
    qn_index written = {0}; /* by the case's address */
    for (const qn_record *record = archive->records.items; record < QN_END(&archive->records);
         record++) {
        size_t *case_at = qn_index_at(&written, (uintptr_t)record->kept);
        *case_at = *case_at == QN_ABSENT ? 0 : *case_at;
        qn_write_entry(wire, *record, record->kept != NULL ? &record->kept->tree : NULL, case_at);
    }
    qn_index_release(&written);
}

typedef QN_VEC(size_t) offsets;

static void read_cases(qn_wire *wire, const offsets *cases_at, qn_archive *archive) {
    qn_index first_holders = {0}; /* by where the case is */
    qn_tree tree = {0};
    for (size_t i = 0; i < cases_at->len && !wire->is_broken; i++) {
        if (cases_at->items[i] == 0) {
            continue;
        }
        size_t *first = qn_index_at(&first_holders, cases_at->items[i]);
        qn_kept_case *kept = *first != QN_ABSENT ? archive->records.items[*first].kept : NULL;
        if (kept == NULL) {
            *first = i;
            wire->at = cases_at->items[i];
            qn_wire_tree(wire, &tree);
            kept = wire->is_broken ? NULL : qn_archive_keep(archive, &tree);
        }
        const qn_rating rating = archive->records.items[i].rating;
        qn_archive_put(archive, &rating, kept);
    }
    qn_tree_release(&tree);
    qn_index_release(&first_holders);
}

void qn_read_entries(qn_wire *wire, size_t end, qn_archive *archive) {
    offsets cases_at = {0}; /* one for each record */
    qn_record entry = {0};
    while (wire->at < end && !wire->is_broken) {
        size_t distance = 0;
        wire_record(wire, &entry);
        const size_t skipped = qn_wire_count(wire, 0, 1);
        wire->at += skipped;
        const size_t from = wire->at;
        QN_WIRE(wire, distance);
        const size_t case_at = distance != 0 ? from - distance : 0;
        const bool needs_case =
            entry.rating.score != -INFINITY || entry.rating.kind == QN_FEATURE_OBJECTIVE;
        wire->is_broken |= distance > from || (case_at == 0 && needs_case);
        if (!wire->is_broken) {
            qn_record *record = qn_archive_put(archive, &entry.rating, NULL);
            if (entry.label.len + entry.place.len > 0) {
                QN_SWAP(&record->label, &entry.label);
                QN_SWAP(&record->place, &entry.place);
            }
            QN_RESERVE(&cases_at, archive->records.len);
            cases_at.len = archive->records.len;
            cases_at.items[record - archive->records.items] = case_at;
        }
    }
    read_cases(wire, &cases_at, archive);
    wire->at = end;
    if (wire->is_broken) {
        qn_archive_release(archive);
    }
    QN_RELEASE(&cases_at);
    QN_RELEASE(&entry.label);
    QN_RELEASE(&entry.place);
}

void qn_wire_archive(qn_wire *wire, qn_archive *archive) {
    if (wire->is_reading) {
        const size_t len = qn_wire_count(wire, 0, 1);
        qn_read_entries(wire, wire->at + len, archive);
    } else {
        const size_t start = open_section(wire);
        qn_write_entries(wire, archive);
        close_section(wire, start);
    }
}
