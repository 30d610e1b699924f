/* The records of a search that could be reported, kept where another process can read them at any
 * moment, and after the search's own has died.
 *
 * Each record is appended to one of two halves, and counts once the length is stored. When a half
 * is mostly outdated, what still holds is written to the other, and the turn is stored. */
#ifndef QN_ARCHIVE_JOURNAL_H
#define QN_ARCHIVE_JOURNAL_H

#include "archive/archive.h"

#include <stdatomic.h>

enum {
    /* A record that does not fit is left out, and is lost only if the search dies. */
    QN_JOURNAL_HALF_BYTES = 1 << 27
};

/* All zeros is empty. It is meant for qn_pages_map. */
typedef struct qn_journal {
    _Atomic uint64_t records;
    _Atomic uint32_t turn;
    _Atomic size_t lens[2];

    /* For the writer alone. */
    size_t compacted_len;
    double coldest;     /* a case that may be evicted needs at least this score to be written */
    uint64_t last_step; /* whose case was written last; records of one step share it */
    size_t last_case_at;

    char halves[2][QN_JOURNAL_HALF_BYTES];
} qn_journal;

/* `is_first` says that the feature had not been met before. */
void qn_journal_add(qn_journal *journal, const qn_rating *rating, const char *label,
                    const qn_tree *tree, bool is_first);

/* Fills an empty archive. Returns false, with that empty, if the writer got in the way. */
bool qn_journal_read(qn_journal *journal, qn_archive *archive);

#endif
