/* Commits the fault that the variable FAULT names, on any input that is not empty. */
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN: the faults are meant. */
static volatile int sink = INT_MAX;
static char *volatile block;

static void *writes(void *unused) {
    sink = 1;
    return unused;
}

static void lose_blocks(void) {
    for (int i = 0; i < 10; i++) {
        block = malloc(10);
    }
    block = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *fault = size > 0 ? getenv("FAULT") : "";
    (void)data;
    if (strcmp(fault, "overflow") == 0 || strcmp(fault, "uninitialized") == 0) {
        block = malloc(8);
        if (block[fault[0] == 'o' ? 8 : 0] == 'x') {
            sink = 0;
        }
        free(block);
    } else if (strcmp(fault, "leak") == 0) {
        lose_blocks();
    } else if (strcmp(fault, "undefined") == 0) {
        volatile int sum = sink + 1;
        (void)sum;
    } else if (strcmp(fault, "race") == 0) {
        pthread_t thread;
        pthread_create(&thread, NULL, writes, NULL);
        usleep(1000);
        sink = 2;
        pthread_join(thread, NULL);
    }
    return 0;
}

#if defined(AS_PROGRAM)
int main(void) {
    return LLVMFuzzerTestOneInput(NULL, getchar() != EOF);
}
#elif defined(AS_PROPERTY)
#include <quench/quench.h>

QN_FORALL(is_sound) {
    QN_DRAW(int, size, qn_int(0, 100));
    LLVMFuzzerTestOneInput(NULL, (size_t)size);
}
#endif
/* NOLINTEND */
