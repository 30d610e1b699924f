#include "case/sanitizers.h"

#include "case/running.h"
#include "platform/hooks/hooks.h"
#include "platform/sanitizers.h"

#include <stdio.h>
#include <unistd.h>

void qn_describe_address_error(qn_verdict *verdict) {
    const char *what = __asan_get_report_description();
    const size_t bytes = __asan_get_report_access_size();
    char access[64] = "";
    if (bytes > 0) {
        (void)snprintf(access, sizeof access, ", in a %s of %zu byte%s",
                       __asan_get_report_access_type() ? "write" : "read", bytes,
                       bytes == 1 ? "" : "s");
    }
    /* Quench's memory for a case is poisoned round each value. */
    const bool is_drawn = strcmp(what, "use-after-poison") == 0;
    const bool is_refusal =
        strcmp(what, "out-of-memory") == 0 || strcmp(what, "allocation-size-too-big") == 0;
    qn_verdict_fail(verdict, is_refusal ? QN_CAUSE_MEMORY : QN_CAUSE_ADDRESS, qn_hash_string(what),
                    "AddressSanitizer: %s%s%s", what,
                    is_drawn ? " (outside a drawn value, or after its case)" : "", access);
}

void qn_describe_undefined_behavior(qn_verdict *verdict) {
    const char *kind = "";
    const char *message = "";
    const char *file = NULL;
    unsigned line = 0;
    unsigned column = 0;
    char *address = NULL;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    qn_verdict_set(verdict, QN_VERDICT_FAILED, file, (int)line, "UndefinedBehaviorSanitizer: %s",
                   message);
    verdict->cause = QN_CAUSE_UNDEFINED;
    verdict->identity = qn_hash_mix(verdict->identity ^ qn_hash_string(kind), column);
}

static void on_address_error(void *caller) {
    (void)caller;
    qn_verdict verdict;
    qn_describe_address_error(&verdict);
    qn_fail_in_passing(&verdict);
}

static void on_undefined_behavior(void) {
    qn_verdict verdict;
    qn_describe_undefined_behavior(&verdict);
    qn_fail_in_passing(&verdict);
}

static void on_race(void) {
    static const qn_verdict race = {
        .kind = QN_VERDICT_FAILED,
        .cause = QN_CAUSE_RACE,
        .identity = QN_CAUSE_RACE,
        .message = "ThreadSanitizer: a data race, or another misuse of threads"};
    qn_fail_in_passing(&race);
}

/* Whether the user's options would have a sanitizer end the program with the status of a pass. */
static bool would_exit_as_passed(void) {
    static const char *const variables[] = {"ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS",
                                            "UBSAN_OPTIONS"};
    static const char option[] = "exitcode=";
    bool would = false;
    for (size_t i = 0; i < QN_COUNT(variables); i++) {
        bool is_zero = false;
        for (const char *at = getenv(variables[i]); at != NULL && (at = strstr(at, option));) {
            at += strlen(option);
            is_zero = strtol(at + strspn(at, "'\""), NULL, 10) == 0;
        }
        would |= is_zero;
    }
    return would;
}

static void (*last_words)(void);

static void on_death(void) {
    if (last_words != NULL) {
        last_words();
    }
    if (would_exit_as_passed()) {
        _exit(EXIT_FAILURE);
    }
}

void qn_on_sanitizers_death(void (*callback)(void)) {
    last_words = callback;
    if (__sanitizer_set_death_callback != NULL) {
        __sanitizer_set_death_callback(on_death);
    }
}

void qn_sanitizers_watch(void) {
    /* There is room for one callback, so the user's own is replaced only when it must be. */
    if (would_exit_as_passed()) {
        qn_on_sanitizers_death(last_words);
    }
    qn_hooks_.on_address_error = on_address_error;
    qn_hooks_.on_undefined_behavior = on_undefined_behavior;
    qn_hooks_.on_race = on_race;
}

const char *qn_unsupported_sanitizer(void) {
    if (__msan_scoped_disable_interceptor_checks == NULL) {
        return NULL;
    }
    __msan_scoped_disable_interceptor_checks();
    return "MemorySanitizer is not supported: it would take every drawn value for uninitialized. "
           "Use Valgrind to find such reads";
}
