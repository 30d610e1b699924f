#include "growth/files.h"

void qn_keep_family(qn_subject *subject, const qn_slow_family *family, qn_saved_case *saved,
                    qn_way *way) {
    const qn_trial *trial = subject->trial;
    if (trial->store == NULL) {
        return;
    }
    qn_text error = {0};
    saved->kind = QN_SAVED_FAMILY;
    qn_text_add_printable(&saved->property, trial->property->name);
    qn_text_format(&saved->message, QN_GROWS_AS "%s", qn_text_string(&family->growth));
    qn_text_add_printable(&saved->label, qn_text_string(&family->label));
    qn_text_add_printable(&saved->place, qn_text_string(&family->place));
    qn_text_add_printable(&saved->values, qn_text_string(&way->pattern));
    for (size_t i = 0; i < family->callers.len; i++) {
        qn_texts_add(&saved->callers, qn_text_string(&family->callers.items[i]));
    }
    if (qn_store_save(trial->store, saved, &error) != QN_NOT_SAVED) {
        qn_text_add(&way->path, saved->path.items);
    } else {
        qn_text_add_line(&subject->findings.remarks, "the family was not saved: %s", error.items);
    }
    QN_RELEASE(&error);
}

static void hold(qn_pattern_files *files, const char *path, size_t place) {
    if (++*qn_index_count(&files->seen, qn_hash_string(path)) == 1) {
        *QN_PUSH(&files->held) = (qn_pattern_file){.place = place};
        qn_text_add(&QN_LAST(&files->held)->path, path);
    }
}

size_t qn_take_patterns(qn_pattern_files *files, const qn_subject *subject, qn_trees *given) {
    const size_t before = given->len;
    qn_saved_cases cases = {0};
    qn_text ignored = {0};
    if (subject->trial->store != NULL && subject->trial->reads_store) {
        qn_store_load_head_starts(subject->trial->store, subject->trial->property->name, &cases,
                                  &ignored);
    }
    for (const qn_saved_case *saved = cases.items; saved < QN_END(&cases); saved++) {
        qn_tree pattern = {0};
        if (saved->kind == QN_SAVED_PATTERN &&
            qn_index_find(&files->seen, qn_hash_string(saved->path.items)) == QN_ABSENT &&
            qn_pattern_from_document(&subject->space, &saved->tree, &pattern, &ignored)) {
            hold(files, saved->path.items, given->len);
            *QN_PUSH(given) = pattern;
        } else {
            qn_tree_release(&pattern);
        }
    }
    qn_saved_cases_release(&cases);
    QN_RELEASE(&ignored);
    return given->len - before;
}

void qn_keep_patterns(qn_pattern_files *files, qn_subject *subject, qn_pattern_corpus *corpus,
                      size_t tried) {
    const qn_trial *trial = subject->trial;
    if (trial->store == NULL || files->has_failed) {
        return;
    }
    qn_index kept = {0};
    qn_text error = {0};
    qn_saved_case saved = {.kind = QN_SAVED_PATTERN, .size = subject->space.max_size};
    qn_text_add_printable(&saved.property, trial->property->name);
    for (size_t i = 0; i < qn_kept_count(corpus) && !files->has_failed; i++) {
        if (qn_kept_at(corpus, i)->features > 0) {
            qn_tree_clear(&saved.tree);
            qn_pattern_to_document(&subject->space, qn_kept_tree(corpus, i), &saved.tree);
            files->has_failed = !qn_store_add(trial->store, &saved, &error);
            hold(files, saved.path.items, 0);
            *qn_index_at(&kept, qn_hash_string(saved.path.items)) = 0;
        }
    }
    for (qn_pattern_file *each = files->held.items;
         each < QN_END(&files->held) && !files->has_failed; each++) {
        if (each->place < tried &&
            qn_index_find(&kept, qn_hash_string(each->path.items)) == QN_ABSENT) {
            qn_store_remove(each->path.items);
            each->place = QN_ABSENT;
        }
    }
    if (files->has_failed) {
        qn_text_add_line(&subject->findings.remarks, "the patterns were not saved: %s",
                         error.items);
    }
    qn_index_release(&kept);
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
}

void qn_pattern_files_release(qn_pattern_files *files) {
    qn_index_release(&files->seen);
    for (size_t i = 0; i < files->held.len; i++) {
        QN_RELEASE(&files->held.items[i].path);
    }
    QN_RELEASE(&files->held);
}
