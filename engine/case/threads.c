#include "case/threads.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

struct qn_thread_state qn_threads;

typedef struct posted_target {
    const char *function;
    char *label;
    double score;
    bool minimized;
} posted_target;

typedef struct mail {
    qn_verdict verdict;
    qn_text notes; /* each ends in a zero */
    QN_VEC(posted_target) targets;
} mail;

static mail posted;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* There is no result to put this in. A loop of such calls is told once. */
static void complain(const char *function) {
    static const char *_Atomic last;
    if (atomic_exchange(&last, function) != function) {
        (void)fprintf(stderr, "quench: %s was called outside a property, or from another thread\n",
                      function);
    }
}

static int rank_of(qn_verdict_kind kind) {
    return kind == QN_VERDICT_MISUSE   ? 3
           : kind == QN_VERDICT_FAILED ? 2
                                       : kind != QN_VERDICT_PASSED;
}

/* Of two verdicts, a failure outranks a discard, and otherwise the first stands. */
static void keep_graver(qn_verdict *kept, const qn_verdict *other) {
    if (rank_of(other->kind) > rank_of(kept->kind)) {
        *kept = *other;
    }
}

static void close_mail(void) {
    qn_threads.messages++;
    pthread_mutex_unlock(&lock);
}

static void post_misuse(const char *function, const char *reason) {
    complain(function);
    if (qn_threads.latest != NULL || qn_threads.has_overlap) {
        qn_verdict misuse;
        qn_verdict_set(&misuse, QN_VERDICT_MISUSE, NULL, 0, "%s was called from another thread; %s",
                       function, reason);
        pthread_mutex_lock(&lock);
        keep_graver(&posted.verdict, &misuse);
        close_mail();
    }
}

void qn_report_stray_call(const char *function) {
    post_misuse(function, "only the property's own thread may draw, and others may only assert, "
                          "note and give targets");
}

static bool open_mail(const char *function) {
    if (qn_threads.latest == NULL || qn_threads.has_overlap) {
        post_misuse(function,
                    "with several properties running at once, it is not known whose it is");
        return false;
    }
    pthread_mutex_lock(&lock);
    return true;
}

void qn_post_verdict(const char *function, const qn_verdict *verdict) {
    if (open_mail(function)) {
        keep_graver(&posted.verdict, verdict);
        close_mail();
    }
}

void qn_post_note(const char *format, va_list arguments) {
    enum {
        MOST_BYTES = 1 << 16
    };
    if (open_mail("qn_note")) {
        if (posted.notes.len < MOST_BYTES) {
            qn_text_vformat(&posted.notes, format, arguments);
            qn_text_add_bytes(&posted.notes, "", 1);
        }
        close_mail();
    }
}

void qn_post_target(const char *function, const char *label, double score, bool minimized) {
    label = label != NULL ? label : "";
    if (!open_mail(function)) {
        return;
    }
    posted_target *same = posted.targets.items;
    while (same < QN_END(&posted.targets) &&
           (same->minimized != minimized || strcmp(same->label, label) != 0)) {
        same++;
    }
    if (same < QN_END(&posted.targets)) {
        same->score = fmax(same->score, score);
    } else {
        *QN_PUSH(&posted.targets) =
            (posted_target){function, qn_copy_string(label), score, minimized};
    }
    close_mail();
}

void qn_take_messages(qn_running *run) {
    pthread_mutex_lock(&lock);
    const qn_verdict verdict = posted.verdict;
    posted.verdict.kind = QN_VERDICT_PASSED;
    for (size_t at = 0; at < posted.notes.len; at += strlen(posted.notes.items + at) + 1) {
        qn_print_token(run->printed, QN_TOKEN_NOTE, posted.notes.items + at);
    }
    qn_text_truncate(&posted.notes, 0);
    /* To give one may end the case, so they are moved to its memory first. */
    const size_t count = posted.targets.len;
    posted_target *targets =
        count > 0 ? qn_arena_copy(&run->values, posted.targets.items, count * sizeof *targets)
                  : NULL;
    for (size_t i = 0; i < count; i++) {
        targets[i].label = qn_arena_copy_string(&run->values, targets[i].label);
        free(posted.targets.items[i].label);
    }
    posted.targets.len = 0;
    pthread_mutex_unlock(&lock);
    keep_graver(&run->outcome->verdict, &verdict);
    for (size_t i = 0; i < count; i++) {
        qn_give_target(targets[i].function, targets[i].label, targets[i].score,
                       targets[i].minimized);
    }
}

void qn_fail_in_passing(const qn_verdict *failure) {
    qn_running *run = qn_current;
    if (run != NULL && run->children.is_child) {
        qn_children_tell_parent(&run->children, failure);
    } else if (run != NULL) {
        keep_graver(&run->outcome->verdict, failure);
    } else if (qn_threads.latest != NULL || qn_threads.has_overlap) {
        pthread_mutex_lock(&lock);
        keep_graver(&posted.verdict, failure);
        close_mail();
    }
}
