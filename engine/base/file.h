/* Writing files so that no reader, and no crash, ever sees half of one. */
#ifndef QN_BASE_FILE_H
#define QN_BASE_FILE_H

#include "base/text.h"

/* Makes the folders above the file, if need be. What is not a plain file, such as a pipe or a link,
 * is written through. On failure, an old file stays whole, and `error` gets the path and the cause.
 */
bool qn_write_file(const char *path, const void *bytes, size_t len, qn_text *error);

/* Makes the folders above a path. Returns false and sets errno if it cannot. */
bool qn_make_folders(const char *path);

/* Writes all the bytes to a descriptor. Returns false and sets errno if it cannot. */
bool qn_write_all(int descriptor, const void *bytes, size_t len);

#endif
