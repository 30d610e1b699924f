/* What a run of threads tells the user. Rows are notes, so they outlast a crash. */
#include "threads/scheduler.h"

#include "feedback/places.h"
#include "platform/stack.h"

enum {
    MOST_ROWS = 40,
    /* Of ours, between the unwinder and the user's call. */
    OWN_FRAMES = 12
};

#define ROW "%-7s %-28s %-5s %s"

qn_call_site qn_call_site_of(const qn_thread *self) {
    qn_call_site site;
    site.count = 0;
    if (self->scheduler->run->printed == NULL || self->caller == NULL) {
        return site;
    }
    void *frames[OWN_FRAMES + QN_SITE_FRAMES];
    const int count = qn_call_stack(frames, (int)QN_COUNT(frames));
    for (int i = 0; i < count && site.count < QN_SITE_FRAMES; i++) {
        if (site.count > 0 || frames[i] == self->caller) {
            site.frames[site.count++] = (uintptr_t)frames[i] - 1;
        }
    }
    return site;
}

/* Clang gives a path such as /usr/bin/../include/x86_64-linux-gnu/c++/12/bits/gthr.h. */
static bool is_systems_header(const char *file) {
    const char *include = strstr(file, "/include/");
    return strstr(file, "/usr/include/") != NULL ||
           (include != NULL && strstr(include, "/c++/") != NULL);
}

typedef struct place_search {
    qn_text text;
    bool is_users;
} place_search;

/* The innermost that is not in a system's header, such as that of std::mutex. */
static void visit_place(void *search, size_t index, size_t depth, const qn_symbol *symbol) {
    place_search *self = search;
    const bool is_users = !is_systems_header(symbol->file) &&
                          strncmp(symbol->function, "std::", strlen("std::")) != 0;
    if (!self->is_users && (is_users || index + depth == 0)) {
        qn_text_truncate(&self->text, 0);
        qn_text_add_place(&self->text, symbol, false);
        self->is_users = is_users;
    }
}

static qn_text place_of(const qn_call_site *site) {
    place_search search = {0};
    for (size_t i = 0; i < site->count && !search.is_users; i++) {
        qn_visit_symbols(&site->frames[i], 1, visit_place, &search);
    }
    return search.text;
}

/* Locks are numbered as they are first named, since their addresses differ from run to run. */
static void add_object(qn_text *text, qn_scheduler *scheduler, qn_object object) {
    static const char *const kinds[] = {"mutex",     "lock",      "lock",
                                        "spin lock", "semaphore", "condition"};
    if (object.kind == QN_THREAD) {
        qn_text_format(text, "the end of thread %zu", ((const qn_thread *)object.address)->number);
        return;
    }
    size_t place = 0;
    while (place < scheduler->named.len &&
           scheduler->named.items[place].address != object.address) {
        place++;
    }
    if (place == scheduler->named.len) {
        *QN_PUSH(&scheduler->named) = object;
    }
    qn_text_format(text, "%s %c%.0zu%s", kinds[object.kind], 'A' + (int)(place % 26), place / 26,
                   object.kind == QN_READ_LOCK    ? " to read"
                   : object.kind == QN_WRITE_LOCK ? " to write"
                                                  : "");
}

static void add_state(qn_text *text, const qn_thread *thread) {
    if (thread->state == QN_ENDED || thread->awaited.address == NULL) {
        qn_text_add(text, thread->state == QN_ENDED ? "ends" : "sleeps or yields");
    } else {
        qn_text_add(text, "awaits ");
        add_object(text, thread->scheduler, thread->awaited);
    }
}

/* What the threads have drawn and noted goes above the table. Parallel calls are one value, and
 * notes come after that anyway. */
static void keep_table_together(qn_scheduler *scheduler) {
    qn_printed *printed = scheduler->run->printed;
    const size_t since = qn_printed_mark(printed) - scheduler->table_end;
    if (since > 0 && scheduler->job.at_switch_point == NULL) {
        qn_printed_move_back(printed, scheduler->table_end, scheduler->table_start);
        scheduler->table_start += since;
    }
}

QN_PRINTF_(2, 3) static void note(qn_scheduler *scheduler, const char *format, ...) {
    qn_text line = {0};
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&line, format, arguments);
    va_end(arguments);
    while (line.len > 0 && line.items[line.len - 1] == ' ') {
        qn_text_truncate(&line, line.len - 1);
    }
    keep_table_together(scheduler);
    qn_print_token(scheduler->run->printed, QN_TOKEN_NOTE, qn_text_string(&line));
    scheduler->table_end = qn_printed_mark(scheduler->run->printed);
    QN_RELEASE(&line);
}

void qn_add_row(qn_thread *self, const qn_thread *next, const char *why) {
    qn_scheduler *scheduler = self->scheduler;
    qn_text state = {0};
    /* In every case, so that a deadlock's message has the same names in all. */
    if (why == NULL && scheduler->rows < MOST_ROWS) {
        add_state(&state, self);
    }
    if (scheduler->run->printed != NULL && scheduler->rows < MOST_ROWS) {
        if (scheduler->rows == 0) {
            note(scheduler, ROW, "thread", "runs until it", "next", "where");
        }
        qn_text place = place_of(&self->site);
        note(scheduler, ROW, qn_real_numeral((double)self->number).text,
             why != NULL ? why : qn_text_string(&state),
             next != NULL ? qn_real_numeral((double)next->number).text : "",
             qn_text_string(&place));
        QN_RELEASE(&place);
    } else if (scheduler->run->printed != NULL && scheduler->rows == MOST_ROWS) {
        note(scheduler, "...");
    }
    scheduler->rows++;
    QN_RELEASE(&state);
}

static void fail(const qn_scheduler *scheduler, uint64_t detail, const char *message) {
    qn_verdict *verdict = &scheduler->run->outcome->verdict;
    if (verdict->kind == QN_VERDICT_PASSED) {
        qn_verdict_fail(verdict, QN_CAUSE_DEADLOCK, detail, "%s", message);
    }
}

/* Returns whether it holds any. */
static bool add_holds(qn_text *text, const qn_thread *thread) {
    qn_scheduler *scheduler = thread->scheduler;
    bool holds = false;
    for (size_t i = 0; i < scheduler->holds.len; i++) {
        const qn_hold *hold = &scheduler->holds.items[i];
        if (hold->thread != thread) {
            continue;
        }
        qn_text lock = {0};
        qn_text place = place_of(&hold->site);
        add_object(&lock, scheduler, hold->lock);
        qn_text_format(text, "%s%s", holds ? ", " : " holds ", lock.items);
        if (place.len > 0) {
            note(scheduler, "thread %zu took %s in %s", thread->number, lock.items, place.items);
        }
        holds = true;
        QN_RELEASE(&lock);
        QN_RELEASE(&place);
    }
    return holds;
}

void qn_judge_deadlock(qn_scheduler *scheduler) {
    bool is_stuck = false;
    for (size_t i = 0; i < scheduler->count; i++) {
        is_stuck |= scheduler->threads[i]->state != QN_ENDED;
    }
    qn_text message = {0};
    for (size_t i = 0; i < scheduler->count && is_stuck; i++) {
        const qn_thread *thread = scheduler->threads[i];
        const size_t before = message.len;
        qn_text_format(&message, "%s thread %zu", before == 0 ? "deadlock:" : ";", i);
        const bool holds = add_holds(&message, thread);
        if (thread->state != QN_ENDED) {
            qn_text_add(&message, holds ? " and " : " ");
            add_state(&message, thread);
        } else if (holds) {
            qn_text_add(&message, " and has ended");
        } else {
            qn_text_truncate(&message, before);
        }
    }
    if (is_stuck) {
        fail(scheduler, 0, message.items);
    }
    QN_RELEASE(&message);
}

void qn_judge_endless_run(qn_thread *self, const char *limit) {
    qn_scheduler *scheduler = self->scheduler;
    self->site = qn_call_site_of(self);
    qn_text message = {0};
    qn_text_format(&message, "a thread spins without end: the run passed %s", limit);
    fail(scheduler, 1, message.items);
    for (size_t i = 0; i < scheduler->count; i++) {
        qn_text place = place_of(&scheduler->threads[i]->site);
        if (place.len > 0) {
            note(scheduler, "thread %zu is still in %s", i, place.items);
        }
        QN_RELEASE(&place);
    }
    QN_RELEASE(&message);
}

void qn_note_stuck_thread(const qn_thread *thread, bool is_busy) {
    qn_scheduler *scheduler = thread->scheduler;
    if (scheduler->run->printed == NULL) {
        return;
    }
    qn_text place =
        place_of(&(qn_call_site){thread->caller != NULL, {(uintptr_t)thread->caller - 1}});
    note(scheduler, "thread %zu has reached no switch point since %s%s, so no other can run",
         thread->number, place.len > 0 ? "the one in " : "it began", qn_text_string(&place));
    note(scheduler, "%s",
         is_busy
             ? "it spins: put qn_yield in its loop, or instrument its code; or a thread outside "
               "the run has its lock"
             : "it blocks in a call that Quench cannot see, such as a read, a barrier or a futex");
    QN_RELEASE(&place);
}
