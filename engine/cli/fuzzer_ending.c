/* The statistics and the exit statuses that libFuzzer's flags ask for. */
#include "cli/fuzzer.h"

#include "base/folder.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>

size_t qn_count_added_to(const qn_invocation *command) {
    qn_file_list files = {0};
    qn_text ignored = {0};
    if (command->adds_to_corpus != NULL && command->fuzzer.folders.len > 0) {
        qn_list_files(&files, command->fuzzer.folders.items[0], &ignored);
    }
    const size_t count = files.paths.len;
    qn_file_list_release(&files);
    QN_RELEASE(&ignored);
    return count;
}

static long peak_mb(int who) {
    struct rusage usage = {0};
    getrusage(who, &usage);
    return usage.ru_maxrss / 1024;
}

/* Scripts read these lines, so they have libFuzzer's names. */
static void print_stats(const qn_invocation *command, const qn_results *results) {
    const qn_fuzzer_call *call = &command->fuzzer;
    uint64_t cases = 0;
    double slowest_ms = 0;
    for (size_t i = 0; i < results->list.len; i++) {
        cases += results->list.items[i]->findings.tally.cases;
        slowest_ms = QN_MAX(slowest_ms, results->list.items[i]->findings.slowest_ms);
    }
    const uint64_t added =
        QN_MAX(qn_count_added_to(command), call->files_at_start) - call->files_at_start;
    (void)fprintf(stderr,
                  "stat::number_of_executed_units: %" PRIu64 "\n"
                  "stat::average_exec_per_sec:     %.0f\n"
                  "stat::new_units_added:          %" PRIu64 "\n"
                  "stat::slowest_unit_time_sec:    %" PRIu64 "\n"
                  "stat::peak_rss_mb:              %ld\n",
                  cases, (double)cases * 1000 / QN_MAX(qn_now_ms() - call->started_ms, 1), added,
                  (uint64_t)(slowest_ms / 1000),
                  QN_MAX(peak_mb(RUSAGE_SELF), peak_mb(RUSAGE_CHILDREN)));
}

int qn_end_fuzzer_call(const qn_invocation *command, const qn_results *results, int status) {
    const qn_fuzzer_call *call = &command->fuzzer;
    if (call->print_final_stats != 0) {
        print_stats(command, results);
    }
    for (size_t i = 0; i < results->list.len && status == QN_EXIT_FAILED; i++) {
        const qn_verdict *verdict = &results->list.items[i]->verdict;
        if (verdict->kind == QN_VERDICT_FAILED) {
            return (int)(verdict->cause == QN_CAUSE_HANG ? call->timeout_exitcode
                                                         : call->error_exitcode);
        }
    }
    return status;
}
