/* The locks of bench/guided, for libFuzzer. The variable BUG picks one. */
#include "guided/locks.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len) {
    static int bug;
    bug = bug != 0 ? bug : getenv("BUG") != NULL ? (int)strtol(getenv("BUG"), NULL, 10) : 1;
    if (opens_lock(bug, bytes, len)) {
        _Exit(1);
    }
    return 0;
}
