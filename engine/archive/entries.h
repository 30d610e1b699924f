/* Records as a stream of entries, for a wire or a journal. A case is written once, with its first
 * record, and later entries say where it is. Of two entries for one feature, the later counts. */
#ifndef QN_ARCHIVE_ENTRIES_H
#define QN_ARCHIVE_ENTRIES_H

#include "archive/archive.h"

/* `*case_at` is where the wire has the record's case already, or 0. In that event, `tree` is
 * written unless it is NULL, and `*case_at` is set. The record's own `kept` is not used. */
void qn_write_entry(qn_wire *wire, qn_record record, const qn_tree *tree, size_t *case_at);
/* What that adds at most. */
size_t qn_entry_bytes(const qn_record *record, const qn_tree *tree);

void qn_write_entries(qn_wire *wire, const qn_archive *archive);
/* Reads up to `end` into an empty archive. Only the cases that still count are decoded. */
void qn_read_entries(qn_wire *wire, size_t end, qn_archive *archive);

/* A whole archive, in either direction. */
void qn_wire_archive(qn_wire *wire, qn_archive *archive);
void qn_wire_rating(qn_wire *wire, qn_rating *rating);

#endif
