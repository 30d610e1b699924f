/* A scratch working directory in which a command's relative paths still lead where they did.
 *
 * Nothing tells a path from other text: `.` is a folder to java, and a filter to jq. So the words
 * stay as they are, and what they may name is linked into the new directory. All else that the
 * program writes there is the scratch folder's. */
#ifndef QN_PLATFORM_WORKING_FOLDER_H
#define QN_PLATFORM_WORKING_FOLDER_H

#include <stdbool.h>

/* Makes it under `scratch`, which is a whole path, and changes to it. `words` end with NULL; paths
 * are also looked for in variables such as CLASSPATH and ASAN_OPTIONS. On failure errno is set. */
bool qn_enter_working_folder(const char *scratch, const char *const *words);

#endif
