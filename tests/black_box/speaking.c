/* The harness that speakers_test.c has speak. Each ] looks back at all that came before it. */
#include <stddef.h>
#include <stdint.h>

static volatile size_t sink;

__attribute__((noinline)) static void look_back(const uint8_t *bytes, size_t len) {
    for (size_t at = 0; at < len; at++) {
        sink += bytes[at];
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len) {
    for (size_t at = 0; at < len; at++) {
        look_back(bytes, bytes[at] == ']' ? at : 0);
    }
    return 0;
}
