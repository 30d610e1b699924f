/* The files in a tree of folders. */
#ifndef QN_BASE_FOLDER_H
#define QN_BASE_FOLDER_H

#include "base/hash.h"
#include "base/text.h"

/* All zeros is empty. */
typedef struct qn_file_list {
    qn_texts paths;
    qn_index seen; /* the files and folders so far, by their inodes */
} qn_file_list;

/* Adds a plain file, or all those under a folder in the order of their names. Links are followed,
 * and each file is added once. The folders of version control are left out. On failure, `error`
 * gets the path and the cause. */
bool qn_list_files(qn_file_list *list, const char *path, qn_text *error);
void qn_file_list_release(qn_file_list *list);

bool qn_is_folder(const char *path);
/* Whether it can be read twice, as a pipe cannot. */
bool qn_is_plain_file(const char *path);
/* False only for a folder that can be read, and has no such file. */
bool qn_has_files(const char *path);

#endif
