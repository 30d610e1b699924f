/* The harness of libfuzzer_test.c. The end of an input says what it does, and SETUP what comes
 * before the first one. Words are compared by their hashes, so that no search finds them. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE_BYTES = 4096,
    WORD_BYTES = 8
};

static const char *setup = "";
static void *volatile sink;
static char *guarded_page;
static sem_t asked;
static sem_t answered;

static bool has(const char *name) {
    return strcmp(setup, name) == 0;
}

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    if (info->si_addr != guarded_page ||
        mprotect(guarded_page, PAGE_BYTES, PROT_READ | PROT_WRITE) != 0) {
        (void)signal(number, SIG_DFL);
    }
}

static void *serve(void *unused) {
    for (;;) {
        if (sem_wait(&asked) == 0) {
            sem_post(&answered);
        }
    }
    return unused;
}

static void start_server(void) {
    pthread_t thread;
    sem_init(&asked, 0, 0);
    sem_init(&answered, 0, 0);
    pthread_create(&thread, NULL, serve, NULL);
    pthread_detach(thread);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static int calls;
    if (++calls > 1) {
        abort();
    }
    setup = getenv("SETUP") != NULL ? getenv("SETUP") : "";
    for (int i = 1; i < *argc; i++) {
        setup = strncmp((*argv)[i], "--setup=", 8) == 0 ? (*argv)[i] + 8 : setup;
        if (strcmp((*argv)[i], "with-thread") == 0) {
            memmove(*argv + i, *argv + i + 1, (size_t)((*argc)-- - i) * sizeof **argv);
            setup = "thread";
            break;
        }
    }
    if (has("handler")) {
        guarded_page = mmap(NULL, PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
                  NULL);
    } else if (has("thread")) {
        start_server();
    }
    return 0;
}

__attribute__((noinline)) static uint32_t hash_of(const uint8_t *bytes) {
    uint32_t hash = 0;
    for (size_t i = 0; i < WORD_BYTES; i++) {
        hash = (hash ^ bytes[i]) * 16777619;
    }
    return hash;
}

static bool ends_with(const uint8_t *data, size_t size, const char *word) {
    return size >= WORD_BYTES &&
           hash_of(data + size - WORD_BYTES) == hash_of((const uint8_t *)word);
}

static void *work(void *unused) {
    for (int i = 0; i < 100000; i++) {
        sink = unused;
    }
    return NULL;
}

static void use_setup(const uint8_t *data, size_t size) {
    pthread_t thread;
    if (has("spawns") && pthread_create(&thread, NULL, work, NULL) == 0) {
        pthread_join(thread, NULL);
    }
    if (has("handler")) {
        *(volatile char *)guarded_page = 1;
        mprotect(guarded_page, PAGE_BYTES, PROT_NONE);
    }
    if (has("thread") || has("early_thread")) {
        sem_post(&asked);
        while (sem_wait(&answered) != 0) {
        }
    }
    for (size_t i = 0; has("ascii") && i < size; i++) {
        if (data[i] > '~' || (data[i] < ' ' && (data[i] < '\t' || data[i] > '\r'))) {
            abort();
        }
    }
    if ((has("empty") && size == 0) || (has("bang") && size > 0 && data[0] == '!') ||
        (has("big") && size > 5000000)) {
        abort();
    }
}

static int test(const uint8_t *data, size_t size) {
    static int agains;
    use_setup(data, size);
    if (ends_with(data, size, "do:crash") ||
        (ends_with(data, size, "do:again") && ++agains == 50)) {
        abort();
    }
    while (ends_with(data, size, "do:sleep")) {
        pause();
    }
    if (ends_with(data, size, "do:write")) {
        *(volatile uint8_t *)data ^= 1;
    }
    for (int mb = 0; mb < 300 && ends_with(data, size, "do:swell"); mb++) {
        memset(mmap(NULL, 1 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, 1 << 20);
    }
    if (ends_with(data, size, "do:swell") && has("linger")) {
        sleep(3); /* libFuzzer looks once a second */
    }
    if (ends_with(data, size, "do:3_GB!") || ends_with(data, size, "do:20_MB")) {
        sink = malloc(data[size - 1] == '!' ? (size_t)3 << 30 : 20 << 20);
        free(sink);
    }
    for (int i = 0; i < 10 && ends_with(data, size, "do:leak!"); i++) {
        sink = malloc(100);
        sink = NULL;
    }
    return ends_with(data, size, "do:deny!") ? -1 : 0;
}

#ifdef WITH_MUTATORS
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    (void)seed;
    if (has("room") && most != 1000) {
        abort();
    }
    return LLVMFuzzerMutate(data, size, most);
}

/* It makes the word that crashes only of two different parents. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_len, const uint8_t *second,
                                 size_t second_len, uint8_t *out, size_t most, unsigned seed) {
    static const char reversed[] = "hsarc:od";
    (void)seed;
    if (!has("cross") || most < WORD_BYTES ||
        (first_len == second_len && memcmp(first, second, first_len) == 0)) {
        return 0;
    }
    for (size_t i = 0; i < WORD_BYTES; i++) {
        out[i] = (uint8_t)reversed[WORD_BYTES - 1 - i];
    }
    return WORD_BYTES;
}
#endif

#ifdef WITH_MAIN
int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*callback)(const uint8_t *data, size_t size));

int main(int argc, char **argv) {
    if (getenv("SETUP") != NULL && strcmp(getenv("SETUP"), "early_thread") == 0) {
        start_server();
    }
    LLVMFuzzerRunDriver(&argc, &argv, test);
    return 0;
}
#else
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return test(data, size);
}
#endif
