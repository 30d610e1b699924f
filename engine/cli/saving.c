/* Puts a result's cases in the store, and writes what they attach. */
#include "cli/command.h"

#include "base/file.h"
#include "report/values.h"
#include "store/store.h"

#include <inttypes.h>

static void write_attachments(qn_result *result, const qn_reported_case *reported,
                              const char *store) {
    qn_text folder = {0};
    if (reported->path.len > 0) {
        qn_text_add_attachments_folder(&folder, reported->path.items);
    } else {
        qn_text_add_folder(&folder, store, result->name.items);
        qn_text_format(&folder, "/case-%012" PRIx64 ".files", qn_tree_hash(&reported->tree) >> 16);
    }
    for (size_t at = 0; at < reported->printed.stream.len;) {
        const qn_token token = qn_printed_read(&reported->printed, &at);
        const size_t name_bytes = strlen(token.text) + 1;
        if (token.kind != QN_TOKEN_ATTACHMENT || name_bytes > token.len) {
            continue;
        }
        qn_text path = {0};
        qn_text error = {0};
        qn_text_format(&path, "%s/", folder.items);
        qn_text_add_file_name(&path, token.text);
        if (qn_write_file(path.items, token.text + name_bytes, token.len - name_bytes, QN_WHOLE,
                          &error)) {
            *QN_PUSH(&result->attachments) = path;
        } else {
            qn_text_add_line(&result->remarks, "an attachment is lost: %s", error.items);
            QN_RELEASE(&path);
        }
        QN_RELEASE(&error);
    }
    QN_RELEASE(&folder);
}

void qn_text_add_saved_values(qn_text *text, const qn_printed *printed) {
    /* The values of a large case would only double its file. */
    enum {
        MOST_WHOLE_BYTES = 1 << 16
    };
    qn_text_add_value_lines(text, printed, "", printed->stream.len <= MOST_WHOLE_BYTES);
}

/* Releases `saved`. Returns false if the store cannot be written. */
static bool save(qn_result *result, qn_reported_case *reported, qn_saved_case *saved,
                 const char *store) {
    qn_text error = {0};
    qn_text_add_saved_values(&saved->values, &reported->printed);
    const qn_saving saving = qn_store_save(store, saved, &error);
    if (saving == QN_SAVED) {
        qn_text_add(&reported->path, saved->path.items);
    } else if (saving == QN_NOT_SAVED) {
        qn_text_add_line(&result->remarks, "the case was not saved: %s", error.items);
    } else if (result->targets.len == 1) {
        qn_text_add_line(&result->remarks, "not saved, since %s is at least as good",
                         saved->path.items);
    }
    QN_RELEASE(&error);
    qn_saved_case_release(saved);
    return saving != QN_NOT_SAVED;
}

static void save_final(qn_result *result, const char *store) {
    const bool is_found = result->verdict.kind != QN_VERDICT_FAILED;
    qn_saved_case saved = {.kind = result->growth != NULL ? QN_SAVED_WITNESS
                                   : is_found             ? QN_SAVED_FOUND
                                                          : QN_SAVED_FAILURE,
                           .size = result->final.size};
    qn_text_add_printable(&saved.property, result->name.items);
    qn_text_add_printable(&saved.message, is_found ? "" : result->verdict.message);
    qn_tree_copy(&saved.tree, &result->final.tree);
    save(result, &result->final, &saved, store);
}

void qn_save_result(qn_result *result, const char *store, bool saves_cases) {
    if (saves_cases && result->final.is_set && !result->has_failed_as_expected) {
        save_final(result, store);
    }
    write_attachments(result, &result->final, store);
    for (size_t i = 0; i < result->targets.len; i++) {
        qn_target_result *target = &result->targets.items[i];
        if (saves_cases && target->best.is_set) {
            qn_saved_case saved;
            qn_saved_case_of_best(&saved, result->name.items, qn_text_string(&target->label),
                                  &target->rating, &target->best.tree, target->best.size);
            saves_cases = save(result, &target->best, &saved, store);
        }
        write_attachments(result, &target->best, store);
    }
}
