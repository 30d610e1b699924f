/* Another program: in a scratch folder, within limits, and leaving nothing behind. A process of
 * ours watches over it, and clears up even if the caller is killed. */
#ifndef QN_PLATFORM_SUPERVISOR_H
#define QN_PLATFORM_SUPERVISOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    QN_MOST_OUTPUT_MB = 256,
    /* Of each of its two streams. */
    QN_KEPT_OUTPUT_BYTES = 1 << 24,
    QN_SPEAKER_DESCRIPTOR = 3
};

/* A file that is built into the `quench` command. A zero byte follows it. */
typedef struct qn_embedded_file {
    const char *bytes;
    size_t len;
} qn_embedded_file;

typedef enum qn_program_mode {
    QN_STARTED, /* for each input */
    QN_FORKED,  /* for each input, where it first reads that: fork_point.h */
    QN_SPEAKING /* it stays running, and gets its inputs by a socket */
} qn_program_mode;

typedef struct qn_program_call {
    const char *const *command; /* ends with NULL; the input's path stands for any @@ */
    qn_program_mode mode;
    double timeout_ms; /* of a run; a speaker has none */
    double memory_bytes;
    qn_embedded_file fork_library; /* for QN_FORKED */
    bool checks_reading;           /* likewise: whether to report `has_read` */
} qn_program_call;

typedef enum qn_program_ending {
    QN_PROGRAM_WAS_LOST, /* its supervisor died */
    QN_PROGRAM_HAD_NO_FOLDER,
    QN_PROGRAM_DID_NOT_START,
    QN_PROGRAM_CANNOT_FORK,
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
    bool has_read;           /* any of its input */
    /* The caller sets this, to have a speaker's earlier output dropped when more comes. */
    _Atomic bool is_output_stale;
    struct qn_stream {
        uint64_t len;
        char kept[QN_KEPT_OUTPUT_BYTES];
    } streams[2]; /* standard output and error */
} qn_program_report;

/* All zeros is none. It serves only the process that started it: in a fork, it is not running. */
typedef struct qn_supervisor {
    pid_t owner;
    pid_t process; /* 0 once it has ended */
    int channel;
    int speaker; /* the socket of a program that speaks */
    qn_program_report *report;
} qn_supervisor;

bool qn_is_supervising(const qn_supervisor *supervisor);
/* Ends any earlier one. Returns false and sets errno if no process could be made. */
bool qn_supervisor_start(qn_supervisor *supervisor, const qn_program_call *call);
/* Runs a program that does not speak, and fills in the report. The supervisor then ends, unless the
 * program is forked and the run has left no process or file behind. */
void qn_supervisor_run(qn_supervisor *supervisor, const void *input, size_t len);
/* Gives the program so long to end by itself. The report is whole afterwards. */
void qn_supervisor_stop(qn_supervisor *supervisor, int patience_ms);
/* Stops it, and frees the report. */
void qn_supervisor_release(qn_supervisor *supervisor);

#endif
