/* SHA-1, as FIPS 180-4 defines it. Fuzzing tools name an input's file by it; nothing here relies
 * on it for security. */
#ifndef QN_BASE_SHA1_H
#define QN_BASE_SHA1_H

#include "base/text.h"

/* Adds the 40 hexadecimal digits. */
void qn_text_add_sha1(qn_text *text, const qn_text *bytes);

#endif
