/* One run of another program: in a scratch folder, within limits, and leaving nothing behind. A
 * process of ours watches over it, and clears up even if the caller is killed. */
#ifndef QN_PLATFORM_SUPERVISOR_H
#define QN_PLATFORM_SUPERVISOR_H

#include <stddef.h>
#include <stdint.h>

enum {
    QN_MOST_OUTPUT_MB = 256,
    /* Of each of its two streams. */
    QN_KEPT_OUTPUT_BYTES = 1 << 24
};

typedef struct qn_program_call {
    const char *const *command; /* ends with NULL; the input's path stands for any @@ */
    const void *input;
    size_t input_len;
    double timeout_ms;
    double memory_bytes;
} qn_program_call;

typedef enum qn_program_ending {
    QN_PROGRAM_WAS_LOST, /* its supervisor died */
    QN_PROGRAM_HAD_NO_FOLDER,
    QN_PROGRAM_DID_NOT_START,
    QN_PROGRAM_ENDED,
    QN_PROGRAM_HUNG,
    QN_PROGRAM_OVER_MEMORY,
    QN_PROGRAM_OVER_OUTPUT
} qn_program_ending;

typedef struct qn_program_report {
    qn_program_ending ending;
    int error;  /* an errno, if it did not start */
    int status; /* as waitpid gives it */
    double cpu_ns;
    double peak_bytes;
    double least_peak_bytes; /* what the kernel counts for any program that we start */
    struct qn_stream {
        uint64_t len;
        char kept[QN_KEPT_OUTPUT_BYTES];
    } streams[2]; /* standard output and error */
} qn_program_report;

/* Returns NULL and sets errno if no process could be made. */
qn_program_report *qn_supervise(const qn_program_call *call);
void qn_program_report_free(qn_program_report *report);

#endif
