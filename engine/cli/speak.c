/* The subcommand `speak`: a harness's side of the protocol in docs/protocol.md. Its cases run in
 * this process, and the other side sees to its limits and its death. */
#include "cli/harness.h"

#include "exec/death.h"
#include "platform/sanitizers.h"
#include "platform/sockets.h"
#include "platform/stack.h"
#include "platform/supervisor.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LINE_BYTES = 100,
    CRASH_FRAMES = 24,
    /* In nominal nanoseconds. */
    WORK_PER_BLOCK = 4
};

typedef struct speaker {
    qn_trial trial;
    qn_runner runner;
    bool counts;
    qn_text answer;
    QN_VEC(uint64_t) blocks; /* by their numbers */
    qn_index numbers;        /* of those blocks */
    size_t first_unnamed;

    qn_text bytes;
    qn_tree proposal;
    qn_tree record;
    qn_outcome outcome;
} speaker;

static void add_field(qn_text *answer, const char *text) {
    qn_text_add(answer, "\t");
    qn_text_add_printable(answer, text);
}

/* printf would take most of a short case's time. */
static void add_number(qn_text *answer, uint64_t number) {
    char digits[LINE_BYTES];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + number % 10);
    } while ((number /= 10) > 0);
    *--first = '\t';
    qn_text_add_bytes(answer, first, (size_t)(digits + sizeof digits - first));
}

static void add_place(qn_text *answer, size_t number, const qn_symbol *symbol) {
    qn_text_format(answer, "place\t%zu", number);
    add_field(answer, symbol->function[0] != '\0' ? symbol->function : "code");
    add_field(answer, symbol->file);
    qn_text_format(answer, "\t%d\n", symbol->line);
}

static void name_block(void *context, size_t index, size_t depth, const qn_symbol *symbol) {
    speaker *self = context;
    if (depth == 0) {
        add_place(&self->answer, self->first_unnamed + index, symbol);
    }
}

static void name_new_blocks(speaker *self) {
    QN_VEC(uintptr_t) addresses = {0};
    self->first_unnamed = self->blocks.len;
    for (size_t i = 0; i < self->outcome.features.len; i++) {
        const uint64_t block = qn_block_of(self->outcome.features.items[i].id);
        size_t *number = qn_index_at(&self->numbers, block);
        if (*number == QN_ABSENT) {
            *number = self->blocks.len;
            *QN_PUSH(&self->blocks) = block;
            *QN_PUSH(&addresses) = qn_address_of_block(block) - 1;
        }
    }
    qn_visit_symbols(addresses.items, addresses.len, name_block, self);
    QN_RELEASE(&addresses);
}

static void add_caller(void *context, const qn_symbol *symbol) {
    speaker *self = context;
    if (symbol->function[0] == '\0') {
        return; /* it is our own body */
    }
    /* It gets a number that no block has. */
    *QN_PUSH(&self->blocks) = 0;
    add_place(&self->answer, self->blocks.len - 1, symbol);
    qn_text_format(&self->answer, "caller\t%zu\n", self->blocks.len - 1);
}

static void add_counts(speaker *self, bool are_samples) {
    name_new_blocks(self);
    qn_text_add(&self->answer, are_samples ? "" : "counts");
    for (size_t i = 0; i < self->outcome.features.len; i++) {
        const qn_feature *each = &self->outcome.features.items[i];
        qn_text_add(&self->answer, are_samples ? "sample" : "");
        add_number(&self->answer, qn_index_find(&self->numbers, qn_block_of(each->id)));
        add_number(&self->answer, (uint64_t)each->score);
        qn_text_add(&self->answer, are_samples ? "\n" : "");
    }
    qn_text_add(&self->answer, are_samples ? "" : "\n");
}

static void add_verdict(speaker *self) {
    const qn_verdict *verdict = &self->outcome.verdict;
    if (verdict->kind == QN_VERDICT_PASSED) {
        qn_text_add(&self->answer, "accepted\n");
        return;
    }
    qn_text_add(&self->answer, qn_is_discard(verdict->kind)        ? "rejected\t\t"
                               : verdict->cause == QN_CAUSE_MEMORY ? "failed\tmemory\t"
                                                                   : "failed\tother\t");
    add_field(&self->answer, verdict->message);
    qn_text_add(&self->answer, "\n");
}

static void answer(speaker *self, const char *request, size_t traced) {
    const bool wants_samples = strcmp(request, "sample") == 0;
    qn_make_input_case(&self->trial, NULL, &self->bytes, &self->proposal);
    qn_input input = qn_replay_of(&self->proposal, self->bytes.len);
    input.profiling = wants_samples                                  ? QN_PROFILE_SAMPLES
                      : self->counts && strcmp(request, "time") != 0 ? QN_PROFILE_WEIGHTS
                                                                     : QN_PROFILE_NOTHING;
    input.traced = traced < self->blocks.len ? self->blocks.items[traced] : 0;
    self->runner.executor.execute(&self->runner.executor, &input, &self->record, &self->outcome,
                                  NULL);
    if (input.profiling != QN_PROFILE_NOTHING) {
        add_counts(self, wants_samples);
    }
    if (input.traced != 0) {
        qn_visit_callers(&self->runner.local->blocks, add_caller, self);
    }
    qn_text_format(&self->answer, "cost\ttime\t%.0f\n", qn_harness_last_cost.cpu_ns);
    if (qn_harness_last_cost.peak_heap >= 0) {
        qn_text_format(&self->answer, "cost\tmemory\t%.0f\n", qn_harness_last_cost.peak_heap);
    }
    add_verdict(self);
}

/* Returns false at the end, or if the request makes no sense. */
static bool take_request(speaker *self, FILE *requests) {
    char line[LINE_BYTES];
    char *rest = fgets(line, sizeof line, requests) != NULL ? strchr(line, '\t') : NULL;
    if (rest == NULL) {
        return false;
    }
    *rest++ = '\0';
    const size_t len = strtoull(rest, &rest, 10);
    if (len > QN_MAX_LENGTH) {
        qn_complain("an input of %zu bytes is past the %d that can be spoken", len, QN_MAX_LENGTH);
        return false;
    }
    QN_RESERVE(&self->bytes, len + 1);
    self->bytes.len = fread(self->bytes.items, 1, len, requests);
    self->bytes.items[self->bytes.len] = '\0';
    answer(self, line, *rest == '\t' ? strtoull(rest, NULL, 10) : QN_ABSENT);
    return self->bytes.len == len;
}

static bool is_in_module(const qn_module *module, const void *address) {
    return (uintptr_t)address >= module->start && (uintptr_t)address < module->end;
}

/* Names the first function past the handler's frame and libc's. If the crash has broken what that
 * needs, the process dies a little sooner. */
static void tell_of_crash(int number) {
    void *frames[CRASH_FRAMES];
    const int count = qn_call_stack(frames, CRASH_FRAMES);
    qn_module libc = {0};
    qn_module_at((uintptr_t)getppid, &libc);
    int at = 0;
    while (at < count && !is_in_module(&libc, frames[at])) {
        at++;
    }
    while (at < count && is_in_module(&libc, frames[at])) {
        at++;
    }
    const qn_symbol symbol = at < count ? qn_symbol_at((uintptr_t)frames[at] - 1) : (qn_symbol){0};
    if (symbol.is_named) {
        qn_text line = {0};
        qn_text_add(&line, "crashing");
        add_field(&line, symbol.function);
        qn_text_add(&line, "\n");
        qn_send_all(QN_SPEAKER_DESCRIPTOR, line.items, line.len);
    }
    (void)raise(number);
}

/* ASan's own report has the place. */
static void watch_for_crashes(void) {
    void *frame = NULL;
    qn_call_stack(&frame, 1); /* the first call does more than a handler may */
    for (int number = 1; number < NSIG && __asan_report_load1 == NULL; number++) {
        struct sigaction action;
        if (qn_is_fatal_signal(number) && sigaction(number, NULL, &action) == 0 &&
            action.sa_handler == SIG_DFL) {
            action = (struct sigaction){.sa_handler = tell_of_crash, .sa_flags = (int)SA_RESETHAND};
            sigaction(number, &action, NULL);
        }
    }
}

int qn_speak_subcommand(const qn_invocation *command) {
    char hello[LINE_BYTES] = "";
    const bool is_harness = command->box != NULL && command->box->kind->is_harness;
    FILE *requests = is_harness ? fdopen(QN_SPEAKER_DESCRIPTOR, "r") : NULL;
    if (requests == NULL || fgets(hello, sizeof hello, requests) == NULL) {
        return qn_complain("speak is for a harness that another Quench runs, as in: quench growth "
                           "--speaker -- ./harness speak");
    }
    speaker self = {.counts = strstr(hello, "\tcount") != NULL && qn_counts_blocks()};
    qn_keep_symbol_tools();
    qn_initialize_harness();
    watch_for_crashes();
    qn_black_box_trial(command, &self.trial);
    self.trial.is_isolated = false;
    const qn_setup setup = qn_trial_setup(&self.trial);
    qn_runner_init(&self.runner, &setup);
    qn_text_format(&self.answer, "quench\t1\t%d\n", self.counts ? WORK_PER_BLOCK : 0);
    while (qn_send_all(QN_SPEAKER_DESCRIPTOR, self.answer.items, self.answer.len)) {
        qn_text_truncate(&self.answer, 0);
        if (!take_request(&self, requests)) {
            break;
        }
    }
    (void)fclose(requests);
    qn_runner_release(&self.runner);
    qn_trial_release(&self.trial);
    QN_RELEASE(&self.answer);
    QN_RELEASE(&self.blocks);
    QN_RELEASE(&self.bytes);
    qn_index_release(&self.numbers);
    qn_tree_release(&self.proposal);
    qn_tree_release(&self.record);
    qn_outcome_release(&self.outcome);
    return QN_EXIT_PASSED;
}
