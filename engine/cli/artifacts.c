#include "cli/artifacts.h"

#include "base/file.h"
#include "base/sha1.h"
#include "cli/black_box.h"
#include "store/store.h"

#include <stdio.h>
#include <unistd.h>

const char *qn_artifact_kind(const qn_verdict *failure) {
    return failure->cause == QN_CAUSE_HANG     ? "timeout"
           : failure->cause == QN_CAUSE_MEMORY ? "oom"
           : failure->cause == QN_CAUSE_LEAK   ? "leak"
           : failure->cause == QN_CAUSE_GROWTH ? "slow-unit"
                                               : "crash";
}

/* With no prefix, they go to the store. */
static void add_prefix(qn_text *path, const qn_invocation *command, const char *prefix) {
    if (prefix != NULL) {
        qn_text_add(path, prefix);
    } else {
        qn_text_add_folder(path, command->store, command->box->name.items);
        qn_text_add(path, "/");
    }
}

static bool write_finding(const qn_invocation *command, const qn_text *path, const qn_text *bytes,
                          qn_text *error) {
    const bool is_written =
        qn_write_file(path->items, qn_text_string(bytes), bytes->len, QN_ON_DISK, error);
    if (is_written && command->fuzzer.is_in_its_way) {
        /* ClusterFuzz finds the file by these words. */
        qn_text line = {0};
        qn_text_add_line(&line, "Test unit written to %s", path->items);
        (void)fputs(line.items, stderr);
        QN_RELEASE(&line);
    }
    return is_written;
}

bool qn_write_artifact(const qn_invocation *command, const char *kind, const qn_text *named_for,
                       const qn_text *bytes, qn_text *path, qn_text *error) {
    /* Only one finding can have the exact path. */
    static bool is_exact_path_taken;
    if (command->fuzzer.exact_artifact_path != NULL && !is_exact_path_taken) {
        is_exact_path_taken = true;
        qn_text_add(path, command->fuzzer.exact_artifact_path);
    } else {
        add_prefix(path, command,
                   command->artifact_prefix == NULL && command->fuzzer.is_in_its_way
                       ? "./"
                       : command->artifact_prefix);
        qn_text_format(path, "%s-", kind);
        qn_text_add_sha1(path, named_for);
    }
    return write_finding(command, path, bytes, error);
}

bool qn_add_to_corpus(const char *folder, const qn_text *bytes, qn_text *error) {
    qn_text path = {0};
    qn_text_format(&path, "%s/", folder);
    qn_text_add_sha1(&path, bytes);
    const bool is_there =
        access(path.items, F_OK) == 0 ||
        qn_write_file(path.items, qn_text_string(bytes), bytes->len, QN_ON_DISK, error);
    QN_RELEASE(&path);
    return is_there;
}

/* Several causes may have one input. */
static bool is_attached(const qn_result *result, const qn_text *path) {
    bool is = false;
    for (size_t i = 0; i < result->attachments.len; i++) {
        is |= strcmp(result->attachments.items[i].items, path->items) == 0;
    }
    return is;
}

/* Releases both texts. */
static void note_file(qn_result *result, qn_text *path, qn_text *error) {
    if (error->len > 0) {
        qn_text_add_line(&result->findings.remarks, "the input was not written: %s", error->items);
    } else if (!is_attached(result, path)) {
        *QN_PUSH(&result->attachments) = *path;
        *path = (qn_text){0};
    }
    QN_RELEASE(path);
    QN_RELEASE(error);
}

static void write_case(const qn_invocation *command, qn_result *result, const char *kind,
                       const qn_tree *tree) {
    qn_text bytes = {0};
    qn_text path = {0};
    qn_text error = {0};
    if (qn_input_of_case(tree, &bytes, &error)) {
        qn_write_artifact(command, kind, &bytes, &bytes, &path, &error);
    }
    note_file(result, &path, &error);
    QN_RELEASE(&bytes);
}

static void write_failure(const qn_invocation *command, qn_result *result,
                          const qn_verdict *verdict, const qn_reported_case *reported) {
    const bool has_families = result->growth != NULL && result->growth->families.len > 0;
    if (verdict->kind == QN_VERDICT_FAILED && reported->is_set &&
        !(verdict->cause == QN_CAUSE_GROWTH && has_families)) {
        write_case(command, result, qn_artifact_kind(verdict), &reported->tree);
    }
}

/* libFuzzer's tools take every file among the findings for a failure, and this is none. */
static void write_costliest(const qn_invocation *command, qn_result *result, const qn_tree *tree) {
    const char *prefix = command->fuzzer.is_in_its_way ? NULL : command->artifact_prefix;
    if (prefix == NULL && command->no_store != NULL) {
        return;
    }
    qn_text bytes = {0};
    qn_text path = {0};
    qn_text error = {0};
    add_prefix(&path, command, prefix);
    qn_text_add(&path, "costliest");
    if (qn_input_of_case(tree, &bytes, &error)) {
        qn_write_file(path.items, qn_text_string(&bytes), bytes.len, QN_ON_DISK, &error);
    }
    note_file(result, &path, &error);
    QN_RELEASE(&bytes);
}

static void write_findings(const qn_invocation *command, qn_result *result) {
    write_failure(command, result, &result->verdict, &result->final);
    for (const qn_failure *each = result->other_failures.items;
         each < QN_END(&result->other_failures); each++) {
        write_failure(command, result, &each->verdict, &each->reported);
    }
    for (size_t i = 0; result->growth != NULL && i < result->growth->families.len; i++) {
        const qn_slow_family *family = &result->growth->families.items[i];
        if (!family->is_accepted) {
            write_case(command, result, "slow-unit", &family->member);
        }
    }
    if (result->growth != NULL && result->growth->sizes.len > 0) {
        write_costliest(command, result, &result->final.tree);
    } else if (result->targets.len > 0 && result->targets.items[0].best.is_set) {
        write_costliest(command, result, &result->targets.items[0].best.tree);
    }
}

static void write_coverage(const char *folder, qn_result *result) {
    const qn_archive *archive = &result->findings.archive;
    qn_index done = {0}; /* by the case's address */
    qn_text error = {0};
    for (const qn_record *each = archive->records.items;
         each < QN_END(&archive->records) && error.len == 0; each++) {
        qn_text bytes = {0};
        if (each->rating.kind == QN_FEATURE_BLOCK_REACHED && each->kept != NULL &&
            ++*qn_index_count(&done, (uintptr_t)each->kept) == 1 &&
            qn_input_of_case(&each->kept->tree, &bytes, &error)) {
            qn_add_to_corpus(folder, &bytes, &error);
        }
        QN_RELEASE(&bytes);
    }
    if (error.len > 0 && result->status == QN_PASSED) {
        result->status = QN_ERROR;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "--add-to-corpus: %s",
                       error.items);
    }
    qn_index_release(&done);
    QN_RELEASE(&error);
}

void qn_write_artifacts(const qn_invocation *command, qn_result *result) {
    if (command->no_store == NULL || command->artifact_prefix != NULL ||
        command->fuzzer.exact_artifact_path != NULL) {
        write_findings(command, result);
    }
    if (command->adds_to_corpus != NULL) {
        write_coverage(command->fuzzer.folders.items[0], result);
    }
}
