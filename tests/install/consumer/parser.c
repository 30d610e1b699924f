/* A user's library. Only a search that sees its comparisons finds the word. */
#include "parser.h"

#include <string.h>

int parse(const uint8_t *text, size_t len) {
    uint64_t word = 0;
    if (len < sizeof word) {
        return 0;
    }
    memcpy(&word, text, sizeof word);
    volatile int sum = 0;
    for (size_t i = 0; i < len; i++) {
        sum = sum + text[i];
    }
    return word == UINT64_C(0x2168636E65757121) ? -1 : sum;
}
