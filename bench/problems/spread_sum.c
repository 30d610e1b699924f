#include "spread_sum.h"

int spread_sum(const uint8_t *bytes, size_t len) {
    if (len == 0) {
        return 0;
    }
    int total = 0;
    for (size_t i = 0; i < SUMMED_BYTES; i++) {
        total += bytes[i * len / SUMMED_BYTES];
    }
    return total;
}
