/* The inside of the store, for its own files. */
#ifndef QN_STORE_FILES_H
#define QN_STORE_FILES_H

#include "store/store.h"

/* Sets a case's path. Each attempt after the first gives another. */
void qn_name_saved_case(const char *store, qn_saved_case *saved, int attempt);
bool qn_write_saved_case(const qn_saved_case *saved, qn_text *error);
void qn_remove_attachments(const char *case_path);

/* Holds off other programs from the folder of a file. Where there are no locks, files are still
 * written whole. */
int qn_lock_folder_of(const char *path);
void qn_unlock_folder(int lock);

bool qn_is_same_saved_case(const qn_saved_case *a, const qn_saved_case *b);
/* Whether a case should replace one that is saved for the same purpose. */
bool qn_supersedes(const qn_saved_case *fresh, const qn_saved_case *old);

#endif
