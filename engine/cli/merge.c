/* The subcommand `merge`: stores into one store, and JSON results into one document. */
#include "cli/command.h"

#include "base/file.h"
#include "base/folder.h"
#include "report/formats.h"
#include "run/shards.h"
#include "store/store.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>

enum {
    /* Results are looked for in a folder and in those in it. Deeper down are a store's attachments.
     */
    FOLDER_LEVELS = 2
};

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

static void merge_store(const qn_invocation *command, const char *from, qn_results *troubles) {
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
    for (size_t at = 0, len = 0; at < complaints.len; at += len + 1) {
        len = strcspn(complaints.items + at, "\n");
        complaints.items[at + len] = '\0';
        qn_add_error(troubles, from, complaints.items + at);
    }
    qn_text text = {0};
    qn_text_add_line(&text, "%s: %llu of its %zu cases are now in %s", from,
                     (unsigned long long)saved, cases.len, command->store);
    qn_print_report(command, &text);
    qn_saved_cases_release(&cases);
    QN_RELEASE(&complaints);
}

typedef QN_VEC(qn_shard) shard_list;

/* `troubles` become a part of the results. */
static int merge_results(const qn_invocation *command, shard_list *shards, qn_results *troubles) {
    qn_results merged = {0};
    qn_text text = {0};
    if (!qn_shards_merge(shards->items, shards->len, &merged, &text)) {
        qn_add_error(troubles, "merge", text.items);
        qn_text_truncate(&text, 0);
    }
    for (size_t i = 0; i < merged.list.len; i++) {
        const qn_result *result = merged.list.items[i];
        qn_text_add_brief(&text, result);
        if (result->rerun.len == 0 && result->status == QN_PASSED &&
            shards->items->results.shard_count > 0) {
            qn_complain("warning: the shards of %s had different seeds or flags, so no one run "
                        "repeats them",
                        qn_text_string(&result->name));
        }
    }
    QN_EXTEND(&merged.list, troubles->list.items, troubles->list.len);
    troubles->list.len = 0;
    if (merged.list.len > 0) {
        qn_text_add_summary(&text, &merged);
    }
    qn_print_report(command, &text);
    const int status = qn_finish_results(command, &merged);
    qn_results_release(&merged);
    return status;
}

static void read_results(const char *path, shard_list *shards, qn_results *troubles) {
    qn_text error = {0};
    *QN_PUSH(shards) = (qn_shard){.path = qn_copy_string(path)};
    if (!qn_read_json(path, &QN_LAST(shards)->results, &error)) {
        qn_add_error(troubles, path, error.items);
    }
    QN_RELEASE(&error);
}

static bool is_operand(const qn_invocation *command, const char *path) {
    bool is = false;
    for (size_t i = 0; i < command->operands.len; i++) {
        is |= qn_is_same_file(command->operands.items[i], path);
    }
    return is;
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Shards' artifacts are often gathered in one folder, each perhaps in a folder of its own. The
 * result of an earlier merge into the same file is no input. */
static void find_results(const qn_invocation *command, const char *folder, int levels,
                         shard_list *shards, qn_results *troubles) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, compare_names);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        qn_text path = {0};
        qn_text_format(&path, "%s/%s", folder, name);
        if (name[0] != '.' && levels > 1 && qn_is_folder(path.items)) {
            find_results(command, path.items, levels - 1, shards, troubles);
        } else if (fnmatch("*.json", name, FNM_PERIOD) == 0 && !qn_is_folder(path.items) &&
                   !is_operand(command, path.items) &&
                   !(command->json != NULL && qn_is_same_file(path.items, command->json))) {
            read_results(path.items, shards, troubles);
        }
        QN_RELEASE(&path);
        free(entries[i]);
    }
    free(entries);
}

int qn_merge_subcommand(const qn_invocation *command) {
    if (command->operands.len == 0) {
        return qn_complain("merge takes stores, which go into --out, and files of --json results");
    }
    shard_list shards = {0};
    qn_results troubles = {0};
    for (size_t i = 0; i < command->operands.len; i++) {
        const char *path = command->operands.items[i];
        if (qn_is_folder(path)) {
            merge_store(command, path, &troubles);
            find_results(command, path, FOLDER_LEVELS, &shards, &troubles);
        } else {
            read_results(path, &shards, &troubles);
        }
    }
    if (shards.len == 0 &&
        (command->json != NULL || command->junit != NULL || command->html != NULL)) {
        qn_add_error(&troubles, "merge", "there are no JSON results to make a report of");
    }
    const int status = merge_results(command, &shards, &troubles);
    for (size_t i = 0; i < shards.len; i++) {
        qn_results_release(&shards.items[i].results);
        free(shards.items[i].path);
    }
    QN_RELEASE(&shards);
    qn_results_release(&troubles);
    return status;
}
