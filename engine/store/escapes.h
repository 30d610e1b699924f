/* Any bytes as printable ASCII. YAML's own escapes stand for characters, so they cannot do that. */
#ifndef QN_STORE_ESCAPES_H
#define QN_STORE_ESCAPES_H

#include "base/text.h"

/* Writes \\, \n, \r, \t, \xff for one byte, and \x{00ff00ff} for a run of them. */
void qn_text_add_escaped_bytes(qn_text *text, const uint8_t *bytes, size_t len);

/* Adds the bytes. Returns NULL, or the backslash that begins no such escape. */
const char *qn_unescape_bytes(qn_text *bytes, const char *escaped);

#endif
