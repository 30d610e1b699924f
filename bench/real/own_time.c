/* Stands in front of a harness, and prints how many seconds all its cases took, in every worker. */
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

int harness(const uint8_t *data, size_t size);

static _Atomic int64_t *own_ns;
static pid_t first_process;

__attribute__((constructor)) static void begin(void) {
    own_ns = mmap(NULL, sizeof *own_ns, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    first_process = getpid();
}

__attribute__((destructor)) static void end(void) {
    if (getpid() == first_process) {
        (void)fprintf(stderr, "\"own\": %f\n", (double)*own_ns / 1e9);
    }
}

static int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int64_t start = now_ns();
    const int answer = harness(data, size);
    *own_ns += now_ns() - start;
    return answer;
}
