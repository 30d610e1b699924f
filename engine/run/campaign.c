#include "run/campaign.h"

#include "platform/interrupt.h"
#include "run/jobs.h"
#include "search/wires.h"

typedef enum stage {
    EXPLORING,
    CONCLUDING,
    CONCLUDED
} stage;

typedef struct entry {
    qn_campaign *campaign;
    size_t place;
    stage stage;
    uint64_t started;
    uint64_t merged;
    QN_VEC(qn_job) early; /* explorations that ended before their turn to be merged */
    qn_findings findings;
    qn_wire packed;
    qn_text output;
} entry;

static const qn_trial *trial_of(const entry *self) {
    return &self->campaign->trials[self->place];
}

static void explore(const qn_task *task, qn_wire *answer) {
    qn_findings findings = {0};
    qn_trial_explore(trial_of(task->context), task->index, &findings);
    qn_wire_findings(answer, &findings);
    qn_findings_release(&findings);
}

static void conclude(const qn_task *task, qn_wire *answer) {
    entry *self = task->context;
    qn_result *result = qn_trial_finish(trial_of(self), &self->findings, self->merged);
    self->campaign->pack(self->campaign, self->place, result, answer);
    qn_result_free(result);
}

static void merge(entry *self, qn_job *job) {
    qn_findings findings = {0};
    qn_take_findings(job, &findings);
    if (self->campaign->explored != NULL) {
        self->campaign->explored(self->campaign, self->place,
                                 qn_trial_index(trial_of(self), self->merged), &findings);
    }
    qn_findings_merge(&self->findings, &findings);
    qn_text_add_bytes(&self->output, job->output.items, job->output.len);
    self->merged++;
}

static void take_exploration(entry *self, qn_job *job) {
    *QN_PUSH(&self->early) = *job;
    for (size_t i = 0; i < self->early.len && !qn_ends_trial(&self->findings);) {
        qn_job *waiting = &self->early.items[i++];
        if (waiting->task.index == self->merged) {
            merge(self, waiting);
            qn_job_release(waiting);
            *waiting = self->early.items[--self->early.len];
            i = 0;
        }
    }
}

static void take_conclusion(entry *self, qn_job *job) {
    if (job->answer.is_broken) {
        qn_take_findings(job, &self->findings);
        qn_wire_begin_writing(&job->answer);
        conclude(&job->task, &job->answer);
        qn_wire_begin_reading(&job->answer);
    }
    QN_SWAP(&self->packed, &job->answer);
    qn_text_add_bytes(&self->output, job->output.items, job->output.len);
    qn_job_release(job);
    self->stage = CONCLUDED;
}

/* Returns whether the entry had a task to start. */
static bool start_task(entry *self, qn_jobs *jobs) {
    const uint64_t explorations = qn_trial_explorations(trial_of(self));
    if (self->stage != EXPLORING || (self->started == 0 && qn_is_interrupted())) {
        return false;
    }
    if (self->merged == self->started && self->merged < explorations && qn_is_interrupted() &&
        !qn_ends_trial(&self->findings)) {
        self->findings.ending = QN_ENDED_BY_INTERRUPT;
    }
    if (self->merged == explorations || qn_ends_trial(&self->findings)) {
        qn_jobs_cancel(jobs, self);
        self->stage = CONCLUDING;
        qn_jobs_start(jobs, (qn_task){conclude, self, 0});
        return true;
    }
    if (self->started == explorations || qn_is_interrupted()) {
        return false;
    }
    qn_jobs_start(jobs, (qn_task){explore, self, self->started++});
    return true;
}

static void finish(entry *self) {
    if (self->stage == CONCLUDED) {
        self->campaign->deliver(self->campaign, self->place, &self->packed, &self->output);
    }
    for (size_t i = 0; i < self->early.len; i++) {
        qn_job_release(&self->early.items[i]);
    }
    QN_RELEASE(&self->early);
    qn_findings_release(&self->findings);
    QN_RELEASE(&self->packed.bytes);
    QN_RELEASE(&self->output);
    free(self);
}

/* Every worker is a fork of this process, and takes longer to make the more memory that has. So an
 * entry lives only from its trial's turn until its delivery. */
void qn_campaign_run(qn_campaign *campaign, size_t first, size_t end) {
    QN_VEC(entry *) entries = {0};
    qn_jobs jobs = {.limit = campaign->jobs};
    size_t finished = 0;
    for (;;) {
        for (size_t i = finished; first + i < end && qn_jobs_have_room(&jobs);) {
            if (i == entries.len) {
                *QN_PUSH(&entries) = QN_NEW(entry);
                *entries.items[i] = (entry){.campaign = campaign, .place = first + i};
            }
            i += !start_task(entries.items[i], &jobs);
        }
        qn_job job;
        if (!qn_jobs_wait(&jobs, &job)) {
            break;
        }
        (job.task.work == explore ? take_exploration : take_conclusion)(job.task.context, &job);
        while (finished < entries.len && entries.items[finished]->stage == CONCLUDED) {
            finish(entries.items[finished++]);
        }
    }
    while (finished < entries.len) {
        finish(entries.items[finished++]);
    }
    QN_RELEASE(&entries);
}
