#include "base/sha1.h"

#include <inttypes.h>

enum {
    STATE_WORDS = 5,
    BLOCK_WORDS = 16,
    BLOCK_BYTES = 64,
    ROUNDS = 80,
    /* The message is followed by the byte 0x80, by zeros, and by its bits as a count of 64 bits. */
    COUNT_BYTES = 8
};

static uint32_t rotated(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static uint8_t padded_byte(const qn_text *bytes, size_t padded_len, size_t at) {
    const size_t after = padded_len - 1 - at;
    return at < bytes->len       ? (uint8_t)bytes->items[at]
           : at == bytes->len    ? 0x80
           : after < COUNT_BYTES ? (uint8_t)((uint64_t)bytes->len * 8 >> 8 * after)
                                 : 0;
}

/* A round's function of three words, with its constant. */
static uint32_t mixed(int round, uint32_t b, uint32_t c, uint32_t d) {
    return round < 20   ? ((b & c) | (~b & d)) + 0x5A827999
           : round < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
           : round < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC
                        : (b ^ c ^ d) + 0xCA62C1D6;
}

/* `words` begins with the block. */
static void take_block(uint32_t state[STATE_WORDS], uint32_t words[ROUNDS]) {
    uint32_t now[STATE_WORDS];
    memcpy(now, state, sizeof now);
    for (int i = 0; i < ROUNDS; i++) {
        if (i >= BLOCK_WORDS) {
            words[i] = rotated(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
        }
        const uint32_t first =
            rotated(now[0], 5) + mixed(i, now[1], now[2], now[3]) + now[4] + words[i];
        memcpy(now, (uint32_t[]){first, now[0], rotated(now[1], 30), now[2], now[3]}, sizeof now);
    }
    for (int i = 0; i < STATE_WORDS; i++) {
        state[i] += now[i];
    }
}

void qn_text_add_sha1(qn_text *text, const qn_text *bytes) {
    uint32_t state[STATE_WORDS] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    const size_t padded_len = ((bytes->len + COUNT_BYTES) / BLOCK_BYTES + 1) * BLOCK_BYTES;
    for (size_t block = 0; block < padded_len; block += BLOCK_BYTES) {
        uint32_t words[ROUNDS] = {0};
        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            words[i / 4] = words[i / 4] << 8 | padded_byte(bytes, padded_len, block + i);
        }
        take_block(state, words);
    }
    for (int i = 0; i < STATE_WORDS; i++) {
        qn_text_format(text, "%08" PRIx32, state[i]);
    }
}
