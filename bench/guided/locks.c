#include "locks.h"

#include <string.h>

__attribute__((noinline)) static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool has_constants(const uint8_t *bytes, size_t len) {
    return len >= 12 && word_at(bytes) == 0x7F454C46 && word_at(bytes + 4) == 0xCAFEF00D &&
           word_at(bytes + 8) == 0x1BADB002;
}

/* The constant that is compared is nowhere in the input. */
static bool has_masked_constant(const uint8_t *bytes, size_t len) {
    return len >= 8 && word_at(bytes) == 0x46464952 &&
           (word_at(bytes + 4) ^ word_at(bytes + 4) >> 7) == 0x5EC2E7A1;
}

static bool has_keyword(const uint8_t *bytes, size_t len) {
    static const char keyword[] = "Transfer-Encoding:";
    char line[MOST_KEY_BYTES + 1] = "";
    memcpy(line, bytes, len < MOST_KEY_BYTES ? len : MOST_KEY_BYTES);
    return strncmp(line, keyword, strlen(keyword)) == 0 &&
           strcmp(line + strlen(keyword), "chunked") == 0;
}

/* A frame is a checksum of the rest, a type, and a length that must not pass the payload's. */
static bool has_checksum(const uint8_t *bytes, size_t len) {
    uint32_t sum = 1;
    for (size_t i = sizeof sum; i < len; i++) {
        sum = sum * 31 + bytes[i];
    }
    return len >= 8 && word_at(bytes) == sum && bytes[4] == 0x17 && bytes[5] > len;
}

bool opens_lock(int nth, const uint8_t *bytes, size_t len) {
    static bool (*const locks[LOCKS])(const uint8_t *bytes, size_t len) = {
        has_constants, has_masked_constant, has_keyword, has_checksum};
    return locks[nth - 1](bytes, len);
}
