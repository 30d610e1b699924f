/* The fuzz harness of harness_test.c. FAULT says what is wrong with it. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *fault = "";
static volatile size_t sink;

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { /* NOLINT(readability-non-const-parameter) */
    fault = *argc > 0 && *argv != NULL && getenv("FAULT") != NULL ? getenv("FAULT") : "";
    return 0;
}

__attribute__((noinline)) static void look_back(const uint8_t *data, size_t at) {
    while (at > 0 && data[--at] != '[') {
        sink = at;
    }
}

/* It takes a word, a constant and a case of a switch, none of which chance finds. */
__attribute__((noinline)) static void unlock(const uint8_t *data, size_t size) {
    static volatile size_t word_len = 8;
    uint32_t numbers[2];
    if (size < 16 || memcmp(data, "Open#Up!", word_len) != 0) {
        return;
    }
    memcpy(numbers, data + 8, sizeof numbers);
    if (numbers[0] != 0x5EED1234) {
        return;
    }
    switch (numbers[1]) {
    case 0x01020304:
        sink = 1;
        break;
    case 0x7A6B5C4D:
        abort();
    case 0x0BADF00D:
        sink += 2;
        break;
    default:
        break;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = has("slow") ? 0 : size; i < size; i++) {
        if (data[i] == ']') {
            look_back(data, i);
        }
    }
    if (has("locked")) {
        unlock(data, size);
    }
    if (has("overflow") && size > 2 && data[0] == '(') {
        sink = data[size];
    }
    if (has("constant") && memmem(data, size, "Zq7#kw", 6) != NULL) {
        abort();
    }
    if (has("mutator") && size >= 4 && data[0] * data[1] * data[2] * data[3] == 7 * 11 * 13 * 251) {
        abort();
    }
    return has("rejects") || (has("picky") && (size == 0 || data[0] != 'v')) ? -1 : 1;
}

#ifdef WITH_MUTATOR
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static const uint8_t key[] = {7, 11, 13, 251};
    size = LLVMFuzzerMutate(data, size, most);
    if (size >= sizeof key && seed % 2 == 0) {
        memcpy(data, key, sizeof key);
    }
    return size;
}
#endif
