/* A fuzz harness as a black box. */
#include "cli/harness.h"

#include "exec/leaks.h"
#include "platform/hooks/hooks.h"
#include "platform/hooks/requests.h"
#include "platform/pages.h"

#include <quench/quench.h>

#include <inttypes.h>

typedef struct harness {
    qn_black_box box;
    qn_test_one_input *test;
    atomic_bool *uses_threads; /* as any worker has seen */
} harness;

enum {
    BLOCKS,
    TIME,
    HEAP,
    STACK
};

static const char *const costs[] = {"blocks", "time", "heap", "stack", NULL};

qn_cost qn_harness_last_cost;

static bool prepare(qn_black_box *box, const qn_invocation *command, qn_text *error) {
    const char *slash = strrchr(command->program, '/');
    qn_text_add_printable(&box->name, slash != NULL ? slash + 1 : command->program);
    box->cost = qn_counts_blocks() ? BLOCKS : TIME;
    if (qn_choose_cost(box, costs, error) && box->cost == BLOCKS && !qn_counts_blocks()) {
        qn_text_add(error,
                    "--cost blocks needs code that is built with -fsanitize-coverage=trace-pc");
    } else if (command->calls.len > 0 || command->as_text != NULL || command->speaks != NULL ||
               command->failing_exceptions != NULL) {
        qn_text_add(error, "--call, --text, --fail-on and --speaker are for the quench command");
    } else if (command->failing_statuses != NULL) {
        qn_text_add(error, "--fail-on-exit is for a program; a harness fails by any exit");
    } else if (qn_harness_started.needs_own_process && command->job_count > 1) {
        qn_text_add(error,
                    "there can be only one job, since the program has threads that no other "
                    "process would have; start them in LLVMFuzzerInitialize, with no main()");
    }
    if (command->fuzzer.detect_leaks == 0) {
        qn_leaks_ignore();
    }
    if (command->fuzzer.cross_over == 0) {
        qn_use_custom_crossover(NULL);
    }
    qn_hooks_.has_guidance = true; /* libc's comparisons are seen in any code */
    return error->len == 0;
}

static void plan(const qn_invocation *command, qn_trial *trial) {
    trial->search = trial->search != qn_trial_search ? qn_search_harness : trial->search;
    trial->tries_empty_sample = command->subcommand->run == qn_run_subcommand;
    if (qn_harness_started.needs_own_process && !trial->settings.is_given[QN_OPTION_ISOLATION]) {
        trial->is_isolated = false;
    }
    if (command->job_count == 1 && qn_trial_setup(trial).isolation == qn_isolation_named("none")) {
        qn_watch_own_process(command, trial, NULL);
    }
}

/* As in libFuzzer, a request counts whether or not it is granted, or its memory is ever used. */
static void judge_requests(const qn_invocation *command, qn_verdict *verdict) {
    const uint64_t asked_mb = qn_largest_request_ >> 20;
    const bool is_given = command->fuzzer.malloc_limit_mb > 0;
    const uint64_t limit_mb =
        is_given ? (uint64_t)command->fuzzer.malloc_limit_mb : qn_current->body.memory_limit_mb;
    if (limit_mb > 0 && asked_mb >= limit_mb) {
        qn_verdict_fail(verdict, QN_CAUSE_MEMORY, 1,
                        "ran out of memory: it asked for %" PRIu64
                        " MB at once, and %s is %" PRIu64,
                        asked_mb, is_given ? "-malloc_limit_mb" : "memory_limit_mb", limit_mb);
    }
}

static void start_meter(const harness *self) {
    if (self->box.cost == STACK) {
        qn_meter_start_with_stack();
    } else if (*self->uses_threads) {
        qn_meter_start_with_threads();
    } else {
        qn_meter_start();
    }
}

/* A harness cannot choose its meter. So once other threads are seen to work, it gets the slower one
 * that counts them. */
static void notice_threads(const harness *self) {
    qn_notices *notices = qn_current->body.notices;
    if (notices != NULL && (*notices & QN_NOTICE_UNMETERED_WORK) != 0) {
        *notices &= ~(unsigned)QN_NOTICE_UNMETERED_WORK;
        *self->uses_threads = true;
    }
}

static void qn_body_of_harness(void *user) {
    const harness *self = user;
    qn_initialize_harness();
    const qn_input_bytes input =
        qn_draw_input(&self->box, qn_with_custom_moves(qn_inputs_of(&self->box, qn_size())));
    /* With a copy of the exact size, a sanitizer sees a read past its end. */
    uint8_t *copy = malloc(input.len); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    if (input.len > 0) {
        memcpy(qn_allocated(copy), input.items, input.len);
    }
    qn_defer(free, copy);
    atomic_store_explicit(&qn_largest_request_, 0, memory_order_relaxed);
    start_meter(self);
    const int answer = self->test(copy, input.len);
    const qn_cost cost = qn_harness_last_cost = qn_meter_stop();
    notice_threads(self);
    qn_keep_for_crossover();

    qn_verdict *verdict = &qn_current->outcome->verdict;
    if (verdict->kind == QN_VERDICT_PASSED && input.len > 0 &&
        memcmp(copy, input.items, input.len) != 0) {
        qn_verdict_fail(verdict, QN_CAUSE_ASSERTION, 0, "wrote to its input, which is const");
    } else if (verdict->kind == QN_VERDICT_PASSED) {
        judge_requests(self->box.command, verdict);
    }
    if (answer == -1) {
        qn_end_case(qn_current, QN_VERDICT_DISCARDED, "the harness returned -1");
    }
    const double readings[] = {cost.blocks, cost.cpu_ns, cost.peak_heap, cost.peak_stack};
    qn_maximize_as(costs[self->box.cost], readings[self->box.cost]);
    if (self->box.wants_coverage) {
        qn_maximize_coverage();
    }
}

static void explain_rejection(const qn_black_box *box, const qn_result *result, qn_text *why) {
    (void)box;
    const qn_tally *tally = &result->findings.tally;
    if (tally->cases > 0 && tally->discards == tally->cases) {
        qn_text_add(why, "the harness rejected every input, by returning -1; give it some that it "
                         "accepts with --corpus");
    }
}

int qn_harness_main_(int argc, char **argv, qn_test_one_input *test, qn_custom_mutator *mutator) {
    static const qn_black_box_kind kind = {.usage =
                                               "[SUBCOMMAND] [FLAGS] [CORPUS_FOLDER... | FILE...]",
                                           .prepare = prepare,
                                           .body = qn_body_of_harness,
                                           .explain_rejection = explain_rejection,
                                           .is_harness = true,
                                           .plan = plan};
    harness self = {{.kind = &kind, .reads_arguments = qn_harness_started.reads_arguments},
                    test,
                    qn_allocated(qn_pages_map(sizeof(atomic_bool), true))};
    *self.uses_threads = qn_harness_started.has_threads;
    QN_ASSIGN(&self.box.own_arguments, &qn_harness_started.taken);
    qn_use_custom_mutator(mutator);
    const int status = qn_black_box_main(&self.box, argc, argv);
    qn_pages_unmap(self.uses_threads, sizeof(atomic_bool));
    return status;
}
