/* Puts a result's cases in the store, and writes what they attach. */
#include "cli/command.h"

#include "base/file.h"
#include "case/values.h"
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
            qn_text_add_line(&result->findings.remarks, "an attachment is lost: %s", error.items);
            QN_RELEASE(&path);
        }
        QN_RELEASE(&error);
    }
    QN_RELEASE(&folder);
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
        qn_text_add_line(&result->findings.remarks, "the case was not saved: %s", error.items);
    } else if (saved->kind == QN_SAVED_BEST && result->targets.len == 1) {
        qn_text_add_line(&result->findings.remarks, "not saved, since %s is at least as good",
                         saved->path.items);
    }
    QN_RELEASE(&error);
    qn_saved_case_release(saved);
    return saving != QN_NOT_SAVED;
}

static void save_verdict(qn_result *result, const qn_verdict *verdict, qn_reported_case *reported,
                         const char *store) {
    const bool is_found = verdict->kind != QN_VERDICT_FAILED;
    const bool is_witness =
        result->growth != NULL && (is_found || verdict->cause == QN_CAUSE_GROWTH);
    qn_saved_case saved = {.kind = is_witness ? QN_SAVED_WITNESS
                                   : is_found ? QN_SAVED_FOUND
                                              : QN_SAVED_FAILURE,
                           .size = reported->size};
    qn_text_add_printable(&saved.property, result->name.items);
    qn_text_add_printable(&saved.message, is_found ? "" : verdict->message);
    qn_tree_copy(&saved.tree, &reported->tree);
    save(result, reported, &saved, store);
}

static void make_best(qn_saved_case *saved, const qn_result *result,
                      const qn_target_result *target) {
    qn_saved_case_of_best(saved, result->name.items, &target->record, &target->best.tree,
                          target->best.size);
}

/* The hot spots are the last of the targets, from `first` on. */
static void save_what_blocks_gave(qn_result *result, size_t first, const char *store) {
    qn_saved_cases spots = {0};
    qn_target_result *targets = result->targets.items;
    for (size_t i = first; i < result->targets.len && targets[i].best.is_set; i++) {
        make_best(QN_PUSH(&spots), result, &targets[i]);
        qn_text_add_saved_values(&QN_LAST(&spots)->values, &targets[i].best.printed);
    }
    qn_text error = {0};
    if (!qn_store_save_hot_spots(store, spots.items, spots.len, &error) ||
        !qn_store_save_corpus(store, result->name.items, &result->findings.archive,
                              result->max_size, 0, &error)) {
        qn_text_add_line(&result->findings.remarks, "the case was not saved: %s", error.items);
    }
    for (size_t i = 0; i < spots.len; i++) {
        qn_text_add(&targets[first + i].best.path, qn_text_string(&spots.items[i].path));
    }
    qn_saved_cases_release(&spots);
    QN_RELEASE(&error);
}

static bool save_trade_offs(qn_result *result, const char *store) {
    for (qn_trade_off *each = result->trade_offs.items; each < QN_END(&result->trade_offs);
         each++) {
        qn_saved_case saved = {.kind = QN_SAVED_FRONT, .size = each->reported.size};
        qn_text_add_printable(&saved.property, result->name.items);
        qn_tree_copy(&saved.tree, &each->reported.tree);
        if (!save(result, &each->reported, &saved, store)) {
            return false;
        }
    }
    return true;
}

static void save_bests(qn_result *result, const char *store) {
    size_t i = 0;
    for (; i < result->targets.len && result->targets.items[i].record.place.len == 0; i++) {
        qn_target_result *target = &result->targets.items[i];
        if (target->best.is_set) {
            qn_saved_case saved;
            make_best(&saved, result, target);
            if (!save(result, &target->best, &saved, store)) {
                return;
            }
        }
    }
    save_what_blocks_gave(result, i, store);
}

void qn_save_result(qn_result *result, const char *store, bool saves_cases) {
    if (saves_cases && result->final.is_set && !result->has_failed_as_expected) {
        save_verdict(result, &result->verdict, &result->final, store);
    }
    for (qn_failure *each = result->other_failures.items;
         saves_cases && each < QN_END(&result->other_failures); each++) {
        save_verdict(result, &each->verdict, &each->reported, store);
        write_attachments(result, &each->reported, store);
    }
    if (saves_cases && save_trade_offs(result, store)) {
        save_bests(result, store);
    }
    write_attachments(result, &result->final, store);
    for (size_t i = 0; i < result->targets.len; i++) {
        write_attachments(result, &result->targets.items[i].best, store);
    }
}
