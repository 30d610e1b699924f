#include "case/running.h"

#include "platform/pages.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

enum {
    /* For the children that a case has not waited for itself. */
    PATIENCE_MS = 250
};

typedef struct qn_mailbox {
    atomic_bool is_claimed;
    atomic_bool is_full;
    qn_verdict verdict;
} qn_mailbox;

static void before_fork(void) {
    qn_children *self = qn_current != NULL ? &qn_current->children : NULL;
    if (self == NULL || self->is_child || self->has_forked) {
        return;
    }
    self->mailbox = self->mailbox != NULL ? self->mailbox
                                          : qn_allocated(qn_pages_map(sizeof *self->mailbox, true));
    self->has_forked = !self->linger && pipe2(self->pipe, O_CLOEXEC) == 0;
    for (size_t end = 0; end < 2 && self->has_forked; end++) {
        self->pipe[end] = qn_put_out_of_reach(self->pipe[end]);
    }
}

static void in_child(void) {
    if (qn_current != NULL) {
        qn_current->children.is_child = true;
    }
}

void qn_children_watch(void) {
    pthread_atfork(before_fork, NULL, in_child);
}

void qn_children_tell_parent(qn_children *children, const qn_verdict *verdict) {
    qn_mailbox *mailbox = children->mailbox;
    if ((verdict->kind == QN_VERDICT_FAILED || verdict->kind == QN_VERDICT_MISUSE) &&
        !atomic_exchange(&mailbox->is_claimed, true)) {
        qn_verdict_set(&mailbox->verdict, verdict->kind, verdict->file, verdict->line,
                       "in a child process: %s", verdict->message);
        mailbox->verdict.cause = verdict->cause;
        mailbox->verdict.identity = verdict->identity;
        mailbox->is_full = true;
    }
}

void qn_children_end_case(qn_children *children, qn_verdict *verdict) {
    qn_mailbox *mailbox = children->mailbox;
    if (children->is_child) {
        qn_children_tell_parent(children, verdict);
        _exit(verdict->kind != QN_VERDICT_PASSED);
    }
    if (children->has_forked) {
        close(children->pipe[1]);
        int ready = 0;
        while ((ready = poll(&(struct pollfd){.fd = children->pipe[0]}, 1, PATIENCE_MS)) < 0 &&
               errno == EINTR) {
        }
        children->linger = ready == 0;
        close(children->pipe[0]);
        children->has_forked = false;
    }
    if (mailbox->is_full) {
        *verdict = mailbox->verdict;
        mailbox->is_full = mailbox->is_claimed = false;
    }
}

void qn_children_release(qn_children *children) {
    qn_pages_unmap(children->mailbox, sizeof *children->mailbox);
}
