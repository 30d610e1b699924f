/* The subcommand `merge`: stores into one store, and JSON results into one document. */
#include "cli/command.h"

#include "report/formats.h"
#include "run/shards.h"
#include "store/store.h"

#include <stdio.h>
#include <sys/stat.h>

/* How many cases from `first` on are hot spots of one property. */
static size_t hot_spots_from(const qn_saved_cases *cases, const qn_saved_case *first) {
    const qn_saved_case *end = first;
    while (end < QN_END(cases) && qn_is_saved_hot_spot(end) &&
           strcmp(qn_text_string(&end->property), qn_text_string(&first->property)) == 0) {
        end++;
    }
    return (size_t)(end - first);
}

/* Saves one case, or some hot spots, with their attachments. Returns how many the store now has. */
static size_t copy_cases(const char *store, qn_saved_case *cases, size_t count, qn_text *error) {
    QN_VEC(char *) old_paths = {0};
    for (size_t i = 0; i < count; i++) {
        *QN_PUSH(&old_paths) = qn_copy_string(cases[i].path.items);
    }
    if (qn_is_saved_hot_spot(cases)) {
        qn_store_save_hot_spots(store, cases, count, error);
    } else if (qn_store_save(store, cases, error) != QN_SAVED) {
        qn_text_truncate(&cases->path, 0);
    }
    size_t saved = 0;
    for (size_t i = 0; i < old_paths.len; i++) {
        if (cases[i].path.len > 0) {
            qn_store_copy_attachments(old_paths.items[i], cases[i].path.items, error);
            saved++;
        }
        free(old_paths.items[i]);
    }
    QN_RELEASE(&old_paths);
    return saved;
}

static int compare_by_property(const void *a, const void *b) {
    const qn_saved_case *first = a;
    const qn_saved_case *second = b;
    const int by_property =
        strcmp(qn_text_string(&first->property), qn_text_string(&second->property));
    const int by_kind = qn_is_saved_hot_spot(first) - qn_is_saved_hot_spot(second);
    return by_property != 0 ? by_property
           : by_kind != 0   ? by_kind
                            : strcmp(first->path.items, second->path.items);
}

static bool merge_store(const qn_invocation *command, const char *from) {
    qn_saved_cases cases = {0};
    qn_text complaints = {0};
    qn_store_load_all(from, &cases, &complaints);
    if (cases.len > 0) {
        qsort(cases.items, cases.len, sizeof *cases.items, compare_by_property);
    }
    uint64_t saved = 0;
    for (size_t i = 0, count = 0; i < cases.len; i += count) {
        qn_text error = {0};
        count = QN_MAX(hot_spots_from(&cases, &cases.items[i]), 1);
        saved += copy_cases(command->store, &cases.items[i], count, &error);
        if (error.len > 0) {
            qn_text_add_line(&complaints, "%s", error.items);
        }
        QN_RELEASE(&error);
    }
    for (const char *line = qn_text_string(&complaints); *line != '\0';
         line = strchr(line, '\n') + 1) {
        qn_complain("%.*s", (int)strcspn(line, "\n"), line);
    }
    qn_text text = {0};
    qn_text_add_line(&text, "%s: %llu of its %zu cases are now in %s", from,
                     (unsigned long long)saved, cases.len, command->store);
    qn_print_report(command, &text);
    const bool is_whole = complaints.len == 0;
    qn_saved_cases_release(&cases);
    QN_RELEASE(&complaints);
    return is_whole;
}

static int merge_results(const qn_invocation *command, qn_shard *shards, size_t count) {
    qn_results merged = {0};
    qn_text text = {0};
    int status = QN_EXIT_MISUSE;
    if (qn_shards_merge(shards, count, &merged, &text)) {
        for (size_t i = 0; i < merged.list.len; i++) {
            const qn_result *result = merged.list.items[i];
            qn_text_add_brief(&text, result);
            if (result->rerun.len == 0 && shards->results.shard_count > 0) {
                qn_complain("warning: the shards of %s had different seeds or flags, so no one run "
                            "repeats them",
                            qn_text_string(&result->name));
            }
        }
        qn_text_add_summary(&text, &merged, 0);
        qn_print_report(command, &text);
        status = qn_finish_results(command, &merged);
    } else {
        qn_complain("%s", text.items);
    }
    qn_results_release(&merged);
    QN_RELEASE(&text);
    return status;
}

static bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

int qn_merge_subcommand(const qn_invocation *command) {
    if (command->operands.len == 0) {
        return qn_complain("merge takes stores, which go into --out, and files of --json results");
    }
    QN_VEC(qn_shard) shards = {0};
    qn_text error = {0};
    bool is_whole = true;
    for (size_t i = 0; i < command->operands.len && error.len == 0; i++) {
        const char *path = command->operands.items[i];
        if (is_folder(path)) {
            is_whole &= merge_store(command, path);
        } else {
            *QN_PUSH(&shards) = (qn_shard){.path = path};
            qn_read_json(path, &QN_LAST(&shards)->results, &error);
        }
    }
    const int status = error.len > 0    ? qn_complain("%s", error.items)
                       : shards.len > 0 ? merge_results(command, shards.items, shards.len)
                                        : QN_EXIT_PASSED;
    for (size_t i = 0; i < shards.len; i++) {
        qn_results_release(&shards.items[i].results);
    }
    QN_RELEASE(&shards);
    QN_RELEASE(&error);
    return is_whole ? status : QN_EXIT_MISUSE;
}
