/* Our side of the protocol in docs/protocol.md. */
#include "exec/outside.h"

#include "base/names.h"
#include "exec/limits.h"
#include "platform/clock.h"
#include "platform/sockets.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <sys/wait.h>

enum {
    VERSION = 1,
    READ_BYTES = 1 << 16,
    MOST_ANSWER_BYTES = 1 << 26,
    /* For its greeting, unless a case may take longer. */
    LEAST_START_MS = 10000,
    /* For its exit, once it has closed the socket. */
    EXIT_MS = 1000,
    SHOWN_LINE_BYTES = 80,
    SHOWN_OUTPUT_BYTES = 700
};

/* In nominal nanoseconds. */
static const double least_overhead = 2e4;
static const double work_per_place = 300;
/* A heavier run is not repeated for having warmed something up. */
static const double most_repeated_work = 2e7;

typedef struct exchange {
    qn_outside *outside;
    double end_ms;
    bool has_hung;
    size_t received;
    bool has_new_places;
    char line_start[SHOWN_LINE_BYTES]; /* of the last line, before it was split */
} exchange;

static const char *name_of(const qn_outside *self) {
    return self->name != NULL ? self->name : self->call.command[0];
}

static bool is_ready(exchange *self, short events) {
    struct pollfd socket = {self->outside->supervisor.speaker, events, 0};
    while (!self->has_hung &&
           poll(&socket, 1, (int)fmax(fmin(self->end_ms - qn_now_ms() + 1, INT_MAX), 0)) <= 0) {
        self->has_hung = qn_now_ms() >= self->end_ms;
    }
    return !self->has_hung;
}

static bool send_bytes(exchange *self, const char *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t sent = send(self->outside->supervisor.speaker, bytes + done, len - done,
                                  MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && !((errno == EAGAIN || errno == EINTR) && is_ready(self, POLLOUT))) {
            return false;
        }
        done += (size_t)QN_MAX(sent, 0);
    }
    return true;
}

/* Without its line break. NULL if the speaker has gone or hung. One that is too long is cut. */
static char *next_line(exchange *self) {
    qn_outside *outside = self->outside;
    qn_text *inbox = &outside->inbox;
    char *end = NULL;
    for (size_t from = outside->unread;
         from == inbox->len ||
         (end = memchr(inbox->items + from, '\n', inbox->len - from)) == NULL;) {
        if (outside->unread == inbox->len) {
            outside->unread = inbox->len = 0;
        }
        from = inbox->len;
        QN_RESERVE(inbox, from + READ_BYTES);
        const ssize_t got = is_ready(self, POLLIN) ? recv(outside->supervisor.speaker,
                                                          inbox->items + from, READ_BYTES, 0)
                                                   : 0;
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return NULL;
        }
        inbox->len += (size_t)QN_MAX(got, 0);
        self->received += (size_t)QN_MAX(got, 0);
        if (self->received > MOST_ANSWER_BYTES) {
            inbox->items[inbox->len - 1] = '\n';
        }
    }
    char *line = inbox->items + outside->unread;
    outside->unread = (size_t)(end + 1 - inbox->items);
    end[end > line && end[-1] == '\r' ? -1 : 0] = '\0';
    (void)snprintf(self->line_start, SHOWN_LINE_BYTES, "%.*s", SHOWN_LINE_BYTES - 1, line);
    return line;
}

/* Past the last, each is empty. */
static const char *next_field(char **rest) {
    char *field = *rest;
    *rest += strcspn(field, "\t");
    if (**rest != '\0') {
        *(*rest)++ = '\0';
    }
    return field;
}

static bool next_whole(char **rest, uint64_t *number) {
    const char *digit = next_field(rest);
    bool is_whole = *digit != '\0';
    for (*number = 0; *digit != '\0' && is_whole; digit++) {
        is_whole = *digit >= '0' && *digit <= '9' && *number < UINT64_MAX / 10;
        *number = *number * 10 + (uint64_t)(*digit - '0');
    }
    return is_whole;
}

static bool next_real(char **rest, double *number) {
    return qn_parse_real(next_field(rest), number) && *number >= 0 && isfinite(*number);
}

static bool next_place(const exchange *self, char **rest, uint64_t *id) {
    uint64_t number = 0;
    return next_whole(rest, &number) &&
           (*id = qn_index_find(&self->outside->ids, qn_hash_mix(0, number))) != QN_ABSENT;
}

/* Each of these takes the rest of one kind of line, and returns whether it made sense. */

static bool take_place(exchange *self, char *rest) {
    uint64_t number = 0;
    uint64_t line = 0;
    const bool has_number = next_whole(&rest, &number);
    const char *function = next_field(&rest);
    const char *file = next_field(&rest);
    if (!has_number || !next_whole(&rest, &line) || line > INT_MAX) {
        return false;
    }
    const uint64_t id = qn_tell_place(function, file, (int)line);
    *qn_index_at(&self->outside->ids, qn_hash_mix(0, number)) = id;
    *qn_index_at(&self->outside->numbers, id) = number;
    self->has_new_places = true;
    return true;
}

static bool take_counts(exchange *self, char *rest) {
    qn_told *told = &self->outside->reply.told;
    for (uint64_t id = 0, runs = 0; *rest != '\0';) {
        if (!next_place(self, &rest, &id) || !next_whole(&rest, &runs)) {
            return false;
        }
        size_t *slot = qn_index_at(&self->outside->slots, id);
        if (*slot >= told->counts.len || told->counts.items[*slot].id != id) {
            *slot = told->counts.len;
            *QN_PUSH(&told->counts) = (qn_told_count){id, 0};
        }
        told->counts.items[*slot].count += (double)runs;
        told->total += (double)runs;
    }
    return true;
}

static bool take_sample(exchange *self, char *rest) {
    qn_told_count *sample = QN_PUSH(&self->outside->reply.told.samples);
    return next_place(self, &rest, &sample->id) && next_real(&rest, &sample->count);
}

static bool take_caller(exchange *self, char *rest) {
    return next_place(self, &rest, QN_PUSH(&self->outside->reply.told.callers));
}

static bool take_cost(exchange *self, char *rest) {
    const size_t which = qn_name_place(qn_outside_cost_names, next_field(&rest));
    return which < QN_COST_BLOCKS && next_real(&rest, &self->outside->reply.costs[which]);
}

static bool take_acceptance(exchange *self, char *rest) {
    (void)self;
    return *next_field(&rest) == '\0';
}

static bool take_rejection(exchange *self, char *rest) {
    qn_reply *reply = &self->outside->reply;
    reply->is_rejected = true;
    qn_text_add(&reply->kinds, next_field(&rest));
    qn_text_add(&reply->place, next_field(&rest));
    qn_text_add(&reply->complaint, rest);
    return true;
}

static bool take_failure(exchange *self, char *rest) {
    static const char *const names[] = {"stack", "memory", "other", NULL};
    static const char *const words[] = {"ran out of stack", "ran out of memory", "failed"};
    static const qn_cause causes[] = {QN_CAUSE_STACK_OVERFLOW, QN_CAUSE_MEMORY, QN_CAUSE_ASSERTION};
    const size_t which = qn_name_place(names, next_field(&rest));
    const char *place = next_field(&rest);
    if (names[which] != NULL) {
        qn_text_add(&self->outside->reply.place, place);
        qn_verdict_fail(&self->outside->reply.verdict, causes[which], qn_hash_string(place),
                        "%s%s%s: %s", words[which], place[0] != '\0' ? " in " : "", place, rest);
    }
    return names[which] != NULL;
}

static bool take_crash(exchange *self, char *rest) {
    qn_text_add_printable(&self->outside->reply.place, next_field(&rest));
    return true;
}

static const struct kind_of_line {
    const char *word;
    bool (*take)(exchange *self, char *rest);
    bool is_last;
} kinds_of_line[] = {{"place", take_place, false},       {"counts", take_counts, false},
                     {"sample", take_sample, false},     {"caller", take_caller, false},
                     {"cost", take_cost, false},         {"accepted", take_acceptance, true},
                     {"rejected", take_rejection, true}, {"failed", take_failure, true},
                     {"crashing", take_crash, false}};

static void refuse_line(exchange *self, const char *expected) {
    qn_text line = {0};
    qn_text_add_quoted(&line, self->line_start, strlen(self->line_start));
    qn_supervisor_stop(&self->outside->supervisor, 0);
    qn_verdict_set(&self->outside->reply.verdict, QN_VERDICT_MISUSE, NULL, 0,
                   "%s does not speak the protocol: it sent %s, which is not %s",
                   name_of(self->outside), line.items, expected);
    QN_RELEASE(&line);
}

/* For a speaker that has gone or hung. */
static void judge_silence(const exchange *self) {
    qn_outside *outside = self->outside;
    qn_supervisor_stop(&outside->supervisor, self->has_hung ? 0 : EXIT_MS);
    if (!self->has_hung && outside->supervisor.report->ending == QN_PROGRAM_HUNG) {
        qn_verdict_fail(&outside->reply.verdict, QN_CAUSE_EXIT, 0,
                        "it closed descriptor %d, by which it answers", QN_SPEAKER_DESCRIPTOR);
    } else if (qn_outside_judge(outside)) {
        const int status = WEXITSTATUS(outside->supervisor.report->status);
        qn_verdict_fail(&outside->reply.verdict, QN_CAUSE_EXIT, (uint64_t)status,
                        "it exited with the status %d", status);
    } else if (outside->reply.place.len > 0) {
        const qn_verdict bare = outside->reply.verdict;
        qn_verdict_fail(&outside->reply.verdict, bare.cause,
                        qn_hash_mix(bare.identity, qn_hash_string(outside->reply.place.items)),
                        "%s in %s", bare.message, outside->reply.place.items);
    }
}

/* An interpreter's own message is most often at the end. */
static void refuse_start(qn_outside *self, bool has_hung) {
    const qn_program_report *report = self->supervisor.report;
    const struct qn_stream *stream = &report->streams[report->streams[1].len > 0];
    const size_t len = QN_MIN(stream->len, (uint64_t)QN_KEPT_OUTPUT_BYTES);
    const size_t shown = QN_MIN(len, (size_t)SHOWN_OUTPUT_BYTES);
    qn_text why = {0};
    if (has_hung) {
        qn_text_format(&why, "it sent no greeting on descriptor %d", QN_SPEAKER_DESCRIPTOR);
    } else {
        qn_text_add(&why, self->reply.verdict.message);
    }
    qn_text_format(&why, "%s%.*s",
                   len == 0                    ? ""
                   : stream == report->streams ? "; on its standard output, it wrote:\n"
                                               : "; it wrote:\n",
                   (int)(shown - (shown > 0 && stream->kept[len - 1] == '\n')),
                   stream->kept + len - shown);
    qn_verdict_set(&self->reply.verdict, QN_VERDICT_MISUSE, NULL, 0, "cannot start %s: %s",
                   name_of(self), why.items);
    QN_RELEASE(&why);
}

static exchange exchange_within(qn_outside *outside, uint64_t limit_ms) {
    return (exchange){outside, .end_ms = outside->case_timeout_ms > 0
                                             ? qn_now_ms() + (double)limit_ms
                                             : INFINITY};
}

bool qn_speaker_greet(qn_outside *self) {
    qn_told *told = &self->reply.told;
    qn_index_release(&self->ids);
    qn_index_release(&self->numbers);
    self->unread = self->inbox.len = 0;
    if (!qn_outside_start(self, QN_SPEAKING)) {
        return false;
    }
    exchange greeting =
        exchange_within(self, QN_MAX(self->case_timeout_ms, (uint64_t)LEAST_START_MS));
    const char *hello = self->wants_counts ? "quench\t1\tcount\n" : "quench\t1\tplain\n";
    char *rest = send_bytes(&greeting, hello, strlen(hello)) ? next_line(&greeting) : NULL;
    if (rest == NULL) {
        judge_silence(&greeting);
        if (self->reply.verdict.kind != QN_VERDICT_MISUSE) {
            refuse_start(self, greeting.has_hung);
        }
        return false;
    }
    uint64_t version = 0;
    told->work_per_count = self->overhead = 0;
    if (strcmp(next_field(&rest), "quench") != 0 || !next_whole(&rest, &version) ||
        version != VERSION || (*rest != '\0' && !next_real(&rest, &told->work_per_count)) ||
        (*rest != '\0' && !next_real(&rest, &self->overhead))) {
        refuse_line(&greeting, "a greeting of version 1");
        return false;
    }
    told->work_per_count = self->wants_counts ? told->work_per_count : 0;
    return true;
}

static bool wants_counts(const qn_question *question) {
    return question->profiling != QN_PROFILE_SAMPLES && question->profiling != QN_PROFILE_TIME;
}

static bool send_request(exchange *self, const qn_question *question) {
    qn_text *request = &self->outside->request;
    const size_t traced = qn_index_find(&self->outside->numbers, question->traced);
    qn_text_truncate(request, 0);
    if (traced != QN_ABSENT && wants_counts(question)) {
        qn_text_format(request, "trace\t%zu\t%zu\n", question->len, traced);
    } else {
        qn_text_format(request, "%s\t%zu\n",
                       question->profiling == QN_PROFILE_SAMPLES ? "sample"
                       : question->profiling == QN_PROFILE_TIME  ? "time"
                                                                 : "run",
                       question->len);
    }
    qn_text_add_bytes(request, question->input, question->len);
    self->outside->supervisor.report->is_output_stale = true;
    return send_bytes(self, request->items, request->len);
}

/* Returns whether its answer was whole. */
static bool converse(exchange *self, const qn_question *question) {
    qn_told *told = &self->outside->reply.told;
    told->counts.len = told->samples.len = told->callers.len = 0;
    told->total = 0;
    char *rest = send_request(self, question) ? next_line(self) : NULL;
    for (; rest != NULL; rest = next_line(self)) {
        const char *word = next_field(&rest);
        const struct kind_of_line *kind = kinds_of_line;
        while (kind + 1 < kinds_of_line + QN_COUNT(kinds_of_line) &&
               strcmp(kind->word, word) != 0) {
            kind++;
        }
        if (strcmp(kind->word, word) != 0 || self->received > MOST_ANSWER_BYTES ||
            !kind->take(self, rest)) {
            refuse_line(self, self->received > MOST_ANSWER_BYTES ? "within an answer's 64 MB"
                                                                 : "a line of an answer");
            return false;
        }
        if (kind->is_last && self->outside->unread < self->outside->inbox.len) {
            refuse_line(self, "the last that it sent for that input");
            return false;
        }
        if (kind->is_last) {
            return true;
        }
    }
    judge_silence(self);
    return false;
}

void qn_speaker_ask(qn_outside *self, const qn_question *question) {
    qn_reply *reply = &self->reply;
    qn_told *told = &reply->told;
    if (!qn_is_supervising(&self->supervisor) && !qn_speaker_greet(self)) {
        return;
    }
    exchange first = exchange_within(self, self->case_timeout_ms);
    bool is_whole = converse(&first, question);
    /* Code that runs for the first time may import, compile or fill a cache. And a place can be
     * traced only once it has a number. */
    if (is_whole && first.has_new_places && reply->verdict.kind == QN_VERDICT_PASSED &&
        wants_counts(question) &&
        (question->traced != 0 ||
         told->total * told->work_per_count < most_repeated_work + self->overhead)) {
        qn_clear_reply(reply);
        exchange second = exchange_within(self, self->case_timeout_ms);
        is_whole = converse(&second, question);
    }
    if (is_whole) {
        told->cpu_ns = reply->costs[QN_COST_TIME] > 0 ? reply->costs[QN_COST_TIME] : 0;
        told->overhead = fmax(wants_counts(question) ? self->overhead : 0, least_overhead) +
                         work_per_place * (double)told->counts.len;
        reply->costs[QN_COST_BLOCKS] = told->work_per_count > 0 ? told->total : NAN;
    }
}
