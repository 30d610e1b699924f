/* -merge: adds to the first folder those files of the others that reach anything new. */
#include "cli/fuzzer.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/sha1.h"
#include "cli/artifacts.h"
#include "cli/harness.h"
#include "run/samples.h"

#include <inttypes.h>
#include <sys/stat.h>

typedef struct candidate {
    const char *path;
    off_t bytes;
} candidate;

typedef struct merger {
    const qn_invocation *command;
    const qn_trial *trial;
    qn_runner runner;
    qn_tree proposal;
    qn_tree record;
    qn_outcome outcome;
    qn_index contents; /* of the files so far */
    qn_index features; /* that they gave */
    uint64_t added;
    uint64_t failed;
    bool was_blind;
    qn_text error;
} merger;

static bool is_first_of_its_content(merger *self, const qn_text *bytes) {
    qn_text digest = {0};
    qn_text_add_sha1(&digest, bytes);
    const bool is = ++*qn_index_count(&self->contents, qn_hash_string(digest.items)) == 1;
    QN_RELEASE(&digest);
    return is;
}

/* The merge goes on, as libFuzzer's does. The file is kept as a finding, since the folder that it
 * came from may be deleted next. */
static void keep_failure(merger *self, const char *path, const qn_text *bytes) {
    const qn_verdict *verdict = &self->outcome.verdict;
    qn_text artifact = {0};
    if (qn_write_artifact(self->command, qn_artifact_kind(verdict), bytes, bytes, &artifact,
                          &self->error)) {
        qn_complain("%s fails, and is kept as %s: %s", path, artifact.items, verdict->message);
    }
    self->failed++;
    QN_RELEASE(&artifact);
}

/* Returns whether it passed, and gave a feature that no file before it did. */
static bool reaches_more(merger *self, const char *path, const qn_text *bytes) {
    qn_make_input_case(self->trial, path, bytes, &self->proposal);
    const qn_input input = qn_replay_of(&self->proposal, qn_size_for_sample(self->trial, bytes));
    self->runner.executor.execute(&self->runner.executor, &input, &self->record, &self->outcome,
                                  NULL);
    const qn_verdict *verdict = &self->outcome.verdict;
    if (verdict->kind == QN_VERDICT_MISUSE) {
        qn_text_format(&self->error, "%s: %s", path, verdict->message);
    } else if (verdict->kind == QN_VERDICT_FAILED) {
        keep_failure(self, path, bytes);
    }
    const size_t known = self->features.len;
    for (size_t i = 0; i < self->outcome.features.len && verdict->kind == QN_VERDICT_PASSED; i++) {
        ++*qn_index_count(&self->features, self->outcome.features.items[i].id);
    }
    return self->features.len > known;
}

/* Blocks are counted only on the case's own thread; clang's 8-bit counters are on all. */
static bool has_all_coverage(void) {
    return qn_counts_blocks() ? !qn_harness_started.has_threads : qn_has_coverage();
}

/* A file is dropped only on evidence. */
static bool is_worth_keeping(merger *self, const char *path, const qn_text *bytes) {
    const bool is_news = reaches_more(self, path, bytes);
    const bool is_blind = !has_all_coverage() || (self->outcome.verdict.kind == QN_VERDICT_PASSED &&
                                                  self->outcome.features.len == 0);
    self->was_blind |= is_blind;
    return is_news || is_blind;
}

static void take_file(merger *self, const char *path, bool may_be_added) {
    qn_text bytes = {0};
    if (qn_read_file(path, SIZE_MAX, &bytes, &self->error) &&
        is_first_of_its_content(self, &bytes) && is_worth_keeping(self, path, &bytes) &&
        may_be_added && self->error.len == 0) {
        self->added +=
            qn_add_to_corpus(self->command->fuzzer.folders.items[0], &bytes, &self->error);
    }
    QN_RELEASE(&bytes);
}

static int compare_candidates(const void *a, const void *b) {
    const candidate *first = a;
    const candidate *second = b;
    return first->bytes != second->bytes ? (first->bytes > second->bytes ? 1 : -1)
                                         : strcmp(first->path, second->path);
}

/* The files from `first` on are the candidates, and the shortest go first. */
static void take_files(merger *self, const qn_texts *paths, size_t first) {
    for (size_t i = 0; i < first && self->error.len == 0; i++) {
        take_file(self, paths->items[i].items, false);
    }
    QN_VEC(candidate) candidates = {0};
    QN_RESERVE(&candidates, paths->len);
    for (size_t i = first; i < paths->len; i++) {
        struct stat about = {0};
        stat(paths->items[i].items, &about);
        *QN_PUSH(&candidates) = (candidate){paths->items[i].items, about.st_size};
    }
    qsort(candidates.items, candidates.len, sizeof(candidate), compare_candidates);
    for (size_t i = 0; i < candidates.len && self->error.len == 0; i++) {
        take_file(self, candidates.items[i].path, true);
    }
    QN_RELEASE(&candidates);
}

static void sum_up(const merger *self, size_t candidates) {
    qn_text line = {0};
    qn_text_format(&line, "added %" PRIu64 " of ", self->added);
    qn_text_add_count(&line, candidates, "file");
    qn_text_add(&line, " to ");
    qn_text_add_printable(&line, self->command->fuzzer.folders.items[0]);
    if (self->failed > 0) {
        qn_text_format(&line, "; %" PRIu64 " failed", self->failed);
    }
    qn_text_add(&line, !self->was_blind
                           ? "\n"
                           : "\nwith no coverage to go by, every distinct file is kept\n");
    qn_print(&line);
}

static int merge(const qn_invocation *command) {
    const qn_words *folders = &command->fuzzer.folders;
    qn_trial trial;
    qn_black_box_trial(command, &trial);
    merger self = {.command = command, .trial = &trial};
    qn_text_add(&self.error, qn_text_string(&trial.error));
    qn_file_list files = {0};
    size_t first = 0;
    for (size_t i = 0; i < folders->len + command->operands.len && self.error.len == 0; i++) {
        qn_list_files(&files,
                      i < folders->len ? folders->items[i]
                                       : command->operands.items[i - folders->len],
                      &self.error);
        first = i == 0 ? files.paths.len : first;
    }
    if (self.error.len == 0) {
        const qn_setup setup = qn_trial_setup(&trial);
        qn_runner_init(&self.runner, &setup);
        take_files(&self, &files.paths, first);
        qn_runner_release(&self.runner);
    }
    const int status =
        self.error.len > 0 ? qn_complain("-merge: %s", self.error.items) : QN_EXIT_PASSED;
    if (status == QN_EXIT_PASSED) {
        sum_up(&self, files.paths.len - first);
    }
    qn_file_list_release(&files);
    qn_tree_release(&self.proposal);
    qn_tree_release(&self.record);
    qn_outcome_release(&self.outcome);
    qn_index_release(&self.contents);
    qn_index_release(&self.features);
    QN_RELEASE(&self.error);
    qn_trial_release(&trial);
    return status;
}

const qn_subcommand qn_merge_corpora = {"-merge", "a folder to add to, and then those to add", "",
                                        merge};
