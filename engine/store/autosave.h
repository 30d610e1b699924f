/* Saves a long search's best cases as it goes. */
#ifndef QN_STORE_AUTOSAVE_H
#define QN_STORE_AUTOSAVE_H

#include "archive/journal.h"

typedef struct qn_autosave {
    const char *store;
    const char *property;
    uint64_t size;

    double due_ms;      /* 0 until the first call */
    uint64_t records;   /* that the journal had at the last saving */
    uint64_t last_step; /* of any case that was saved */
} qn_autosave;

/* Call this often. It does nothing until a saving is due. */
void qn_autosave_if_due(qn_autosave *autosave, qn_journal *journal);
void qn_autosave_now(qn_autosave *autosave, qn_archive *archive);

#endif
