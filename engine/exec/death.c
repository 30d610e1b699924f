#include "exec/death.h"

#include "case/running.h"
#include "case/sanitizers.h"
#include "exec/process.h"
#include "platform/hooks/hooks.h"
#include "platform/sanitizers.h"
#include "platform/stack.h"
#include "platform/symbols.h"
#include "platform/system.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_FRAMES = 48,
    HANDLER_STACK_BYTES = 1 << 18,
    NULL_PAGE_BYTES = 4096,
    /* One large frame can take a fault this far past the stack's end. */
    LARGEST_FRAME_BYTES = 1 << 24
};

static const struct {
    int number;
    const char *words;
} fatal_signals[] = {
    {SIGSEGV, "SIGSEGV, an invalid memory access"},
    {SIGBUS, "SIGBUS, a bad address"},
    {SIGFPE, "SIGFPE, an integer division by zero or its overflow"},
    {SIGILL, "SIGILL, an illegal instruction or a trap"},
    {SIGTRAP, "SIGTRAP, a trap"},
    {SIGABRT, "SIGABRT, from a failed assert() or abort()"},
    {SIGSYS, "SIGSYS, a bad system call"},
};

/* A worker is one process with one of these, since handlers get no context. */
static struct {
    qn_module code; /* the program's own, as against its shared libraries' */
    uintptr_t entry_point;
    qn_shared_memory *shared;
    pid_t pid;
    bool lets_report;
    uintptr_t stack_top;
    uint64_t stack_bytes;
    struct {
        void (*on_address_error)(void *caller);
        void (*on_undefined_behavior)(void);
    } hooks_of_children;
    struct sigaction earlier[QN_COUNT(fatal_signals)];
    bool is_spared[QN_COUNT(fatal_signals)];
} worker;

/* Past the last if it is not there. */
static size_t place_of_signal(int number) {
    size_t which = 0;
    while (which < QN_COUNT(fatal_signals) && fatal_signals[which].number != number) {
        which++;
    }
    return which;
}

bool qn_is_fatal_signal(int number) {
    return place_of_signal(number) < QN_COUNT(fatal_signals);
}

void qn_judge_signal(qn_verdict *verdict, int number, bool is_through_null) {
    qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, (uint64_t)number, "crashed with %s%s",
                    fatal_signals[place_of_signal(number)].words,
                    is_through_null ? " through a null pointer" : "");
}

void qn_death_spare_handler(int number) {
    worker.is_spared[place_of_signal(number)] = true;
}

static void prepare_once(void) {
    void *frame = NULL;
    qn_call_stack(&frame, 1);
    qn_module_numbered(0, &worker.code);
    worker.entry_point = qn_entry_point();
}

void qn_death_prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_once);
}

/* Clang's ASan ends with a copy of UBSan, and so comes before our hooks; gcc's UBSan comes after.
 */
static uintptr_t last_function_of_asan(void) {
    const uintptr_t asan = (uintptr_t)__asan_report_load1;
    const uintptr_t ubsan = (uintptr_t)__ubsan_get_current_report_data;
    return asan != 0 && asan < ubsan && ubsan < (uintptr_t)qn_hooks_.is_stand_in ? ubsan : asan;
}

/* A sanitizer that is linked statically lies between the entry point and the user's objects. */
static bool is_users_code(uintptr_t address) {
    const uintptr_t sanitizer = last_function_of_asan();
    const bool is_sanitizers =
        sanitizer < worker.code.end && address >= worker.entry_point && address <= sanitizer;
    return address >= worker.code.start && address < worker.code.end && !is_sanitizers &&
           !qn_hooks_.is_stand_in(address);
}

/* Keys the crash record by the first frame in the user's code, from the frame `from` outwards, or
 * else from `fallback`. `faulted` says that the frame after `from` is no return address. */
static void add_place(qn_verdict *verdict, const void *from, const void *fallback, bool faulted) {
    void *frames[MOST_FRAMES];
    const int count = qn_call_stack(frames, MOST_FRAMES);
    int first = count;
    for (int i = count; i-- > 0;) {
        first = frames[i] == from || (frames[i] == fallback && first == count) ? i : first;
    }
    for (int i = first + faulted; i < count; i++) {
        if (is_users_code((uintptr_t)frames[i])) {
            const bool is_return = !faulted || i > first + 1;
            verdict->code_offset = (uintptr_t)frames[i] - worker.code.base - is_return;
            verdict->identity = qn_hash_mix(verdict->identity, verdict->code_offset);
            return;
        }
    }
}

/* Only the first cause counts, and none in a process that the property has forked. */
static qn_verdict *crash_record(void) {
    const bool is_first =
        getpid() == worker.pid && !atomic_exchange(&worker.shared->has_crash_record, true);
    return is_first ? &worker.shared->crash_record : NULL;
}

static void die_unless_reporting(void) {
    if (!worker.lets_report && getpid() == worker.pid) {
        _exit(EXIT_FAILURE);
    }
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    const bool is_fault = (number == SIGSEGV || number == SIGBUS) && info->si_code > 0;
    const uintptr_t address = (uintptr_t)info->si_addr;
    qn_verdict *verdict = crash_record();
    if (verdict != NULL && is_fault && worker.stack_top - address < worker.stack_bytes) {
        qn_verdict_fail(verdict, QN_CAUSE_STACK_OVERFLOW, 0, "crashed: the stack overflowed");
    } else if (verdict != NULL) {
        const bool is_null = is_fault && qn_fault_has_address(info) && address < NULL_PAGE_BYTES;
        qn_judge_signal(verdict, number, is_null);
        add_place(verdict, __builtin_return_address(0), NULL, true);
    }
    /* Unless a sanitizer has a report to add, a fault only comes again and leaves a core dump. */
    if (getpid() == worker.pid && !(worker.lets_report && __asan_report_load1 != NULL)) {
        _exit(EXIT_FAILURE);
    }
    sigaction(number, &worker.earlier[place_of_signal(number)], NULL);
    if (info->si_code <= 0) {
        (void)raise(number);
    }
}

/* This runs before the host's own handlers, which must not run twice. */
static void on_exit_call(int status, void *unused) {
    (void)unused;
    qn_verdict *verdict = crash_record();
    if (verdict != NULL) {
        qn_verdict_fail(verdict, QN_CAUSE_EXIT, (uint64_t)status,
                        status != QN_UNTOLD_EXIT ? "called exit(%d)" : "called exit", status);
        add_place(verdict, __builtin_return_address(0), NULL, false);
    }
    (void)fflush(NULL);
    _exit(status);
}

static void on_address_error(void *caller) {
    qn_verdict *verdict = crash_record();
    if (verdict != NULL) {
        qn_describe_address_error(verdict);
        add_place(verdict, __asan_get_report_pc(), caller, false);
    }
    die_unless_reporting();
    if (getpid() != worker.pid) {
        worker.hooks_of_children.on_address_error(caller);
    }
}

/* UBSan reports each place once in a process, so the process must not go on. */
static void on_undefined_behavior(void) {
    qn_verdict *verdict = crash_record();
    if (verdict != NULL) {
        qn_describe_undefined_behavior(verdict);
        _exit(EXIT_FAILURE);
    }
    if (getpid() != worker.pid) {
        worker.hooks_of_children.on_undefined_behavior();
    }
}

void qn_death_catch(qn_shared_memory *shared, bool lets_report) {
    static char handler_stack[HANDLER_STACK_BYTES];
    struct rlimit stack = {0};
    getrlimit(RLIMIT_STACK, &stack);
    worker.shared = shared;
    worker.pid = getpid();
    worker.lets_report = lets_report;
    worker.stack_top = (uintptr_t)__builtin_frame_address(0);
    worker.stack_bytes = QN_MIN(stack.rlim_cur, UINT32_MAX) + LARGEST_FRAME_BYTES;

    qn_leave_no_core();
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < QN_COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i].number, worker.is_spared[i] ? NULL : &action,
                  &worker.earlier[i]);
    }
    qn_on_exit(on_exit_call);
    qn_sanitizers_watch();
    worker.hooks_of_children.on_address_error = qn_hooks_.on_address_error;
    worker.hooks_of_children.on_undefined_behavior = qn_hooks_.on_undefined_behavior;
    qn_hooks_.on_address_error = on_address_error;
    qn_hooks_.on_undefined_behavior = on_undefined_behavior;
}

void qn_death_explain(int status, qn_verdict *verdict) {
    if (status == QN_UNKNOWN_STATUS) {
        qn_verdict_fail(verdict, QN_CAUSE_EXIT, UINT64_MAX, "ended its process");
    } else if (WIFSIGNALED(status)) {
        const int number = WTERMSIG(status);
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, (uint64_t)number,
                        "was killed by signal %d (%s)%s", number, strsignal(number),
                        number == SIGKILL ? ", perhaps for want of memory" : "");
    } else {
        qn_verdict_fail(verdict, QN_CAUSE_EXIT, (uint64_t)WEXITSTATUS(status),
                        "ended its process with the status %d", WEXITSTATUS(status));
    }
}

void qn_death_locate(qn_verdict *verdict) {
    if (verdict->code_offset == 0) {
        return;
    }
    qn_death_prepare();
    const qn_verdict bare = *verdict;
    qn_symbol symbol = qn_symbol_at(worker.code.base + bare.code_offset);
    qn_text place = {0};
    if (symbol.calls_bodies) {
        symbol.line = 0; /* the body ended in a tail call, and left no frame */
    } else if (symbol.function[0] != '\0') {
        qn_text_format(&place, ", in %s", symbol.function);
    } else if (!symbol.is_named) {
        qn_text_format(&place, ", at offset 0x%" PRIx64 " of the program", bare.code_offset);
    }
    qn_verdict_set(verdict, bare.kind, symbol.line > 0 ? symbol.file : NULL, symbol.line, "%s%s",
                   bare.message, qn_text_string(&place));
    verdict->cause = bare.cause;
    verdict->identity = bare.identity;
    QN_RELEASE(&place);
}
