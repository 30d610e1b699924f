#include "study/keeping.h"

void qn_keep_family(qn_subject *subject, qn_slow_family *family) {
    const qn_trial *trial = subject->trial;
    if (trial->store == NULL || family->path.len > 0) {
        return;
    }
    qn_saved_case saved = {.kind = QN_SAVED_FAMILY, .size = subject->space.max_size};
    qn_text error = {0};
    qn_text_add_printable(&saved.property, trial->property->name);
    qn_text_format(&saved.message, "it grows as %s", qn_text_string(&family->growth));
    qn_text_add_printable(&saved.label, qn_text_string(&family->label));
    qn_text_add_printable(&saved.place, qn_text_string(&family->place));
    qn_text_add_printable(&saved.values, qn_text_string(&family->pattern));
    qn_tree_copy(&saved.tree, &family->document);
    if (qn_store_save(trial->store, &saved, &error) != QN_NOT_SAVED) {
        qn_text_add(&family->path, saved.path.items);
    } else {
        qn_text_add_line(&subject->findings.remarks, "the family was not saved: %s", error.items);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
}

static void hold(qn_pattern_files *files, const char *path) {
    *qn_index_at(&files->seen, qn_hash_string(path)) = 1;
    *QN_PUSH(&files->held) = (qn_text){0};
    qn_text_add(QN_LAST(&files->held), path);
}

size_t qn_take_patterns(qn_pattern_files *files, const qn_subject *subject, qn_trees *patterns) {
    const size_t before = patterns->len;
    qn_saved_cases cases = {0};
    qn_text ignored = {0};
    if (subject->trial->store != NULL) {
        qn_store_load(subject->trial->store, subject->trial->property->name, &cases, &ignored);
    }
    for (const qn_saved_case *saved = cases.items; saved < QN_END(&cases); saved++) {
        qn_tree pattern = {0};
        if (saved->kind < QN_SAVED_FAMILY ||
            ++*qn_index_count(&files->seen, qn_hash_string(saved->path.items)) > 1 ||
            !qn_pattern_from_document(&subject->space, &saved->tree, &pattern, &ignored)) {
            qn_tree_release(&pattern);
            continue;
        }
        *QN_PUSH(patterns) = pattern;
        if (saved->kind == QN_SAVED_PATTERN) {
            hold(files, saved->path.items);
        }
    }
    qn_saved_cases_release(&cases);
    QN_RELEASE(&ignored);
    return patterns->len - before;
}

void qn_keep_patterns(qn_pattern_files *files, qn_subject *subject, const qn_trees *patterns) {
    const qn_trial *trial = subject->trial;
    if (trial->store == NULL || files->has_failed) {
        return;
    }
    qn_texts earlier = files->held;
    files->held = (qn_texts){0};
    qn_index kept = {0};
    qn_text error = {0};
    qn_saved_case saved = {.kind = QN_SAVED_PATTERN, .size = subject->space.max_size};
    qn_text_add_printable(&saved.property, trial->property->name);
    for (size_t i = 0; i < patterns->len && !files->has_failed; i++) {
        qn_tree_clear(&saved.tree);
        qn_pattern_to_document(&subject->space, &patterns->items[i], &saved.tree);
        files->has_failed = !qn_store_add(trial->store, &saved, &error);
        hold(files, saved.path.items);
        *qn_index_at(&kept, qn_hash_string(saved.path.items)) = 0;
    }
    for (size_t i = 0; i < earlier.len && !files->has_failed; i++) {
        if (qn_index_find(&kept, qn_hash_string(earlier.items[i].items)) == QN_ABSENT) {
            qn_store_remove(earlier.items[i].items);
        }
    }
    if (files->has_failed) {
        qn_text_add_line(&subject->findings.remarks, "the patterns were not saved: %s",
                         error.items);
    }
    qn_texts_release(&earlier);
    qn_index_release(&kept);
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
}

void qn_pattern_files_release(qn_pattern_files *files) {
    qn_index_release(&files->seen);
    qn_texts_release(&files->held);
}
