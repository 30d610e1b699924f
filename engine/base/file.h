/* Files. They are written so that no reader, and no crash, ever sees half of one. */
#ifndef QN_BASE_FILE_H
#define QN_BASE_FILE_H

#include "base/text.h"

typedef enum qn_durability {
    QN_WHOLE,  /* whenever the program is killed */
    QN_ON_DISK /* and if the power fails, too */
} qn_durability;

/* Makes the folders above the file, if need be. What is not a plain file, such as a pipe or a link,
 * is written through. On failure, an old file stays whole, and `error` gets the path and the cause.
 */
bool qn_write_file(const char *path, const void *bytes, size_t len, qn_durability durability,
                   qn_text *error);

/* `bytes` must be empty. */
bool qn_read_file(const char *path, size_t most_bytes, qn_text *bytes, qn_text *error);

/* Whether both paths exist, and lead to one file or folder. */
bool qn_is_same_file(const char *a, const char *b);

/* Makes the folders above a path. Returns false and sets errno if it cannot. */
bool qn_make_folders(const char *path);

/* Adds any text as one plain part of a path. Different texts give different names. */
void qn_text_add_file_name(qn_text *path, const char *name);

/* Makes it the working one, unless it is NULL. */
bool qn_go_to_folder(const char *folder);

#endif
