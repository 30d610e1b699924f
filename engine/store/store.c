#include "store/store.h"

#include "base/file.h"
#include "feedback/places.h"
#include "platform/system.h"
#include "store/files.h"

#include <quench/case.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#define SUFFIX ".yaml"

/* The path goes into commands, where it must not look like a flag. */
static void add_store(qn_text *path, const char *store) {
    qn_text_format(path, "%s%s%s", store[0] == '-' ? "./" : "", store,
                   store[strlen(store) - 1] == '/' ? "" : "/");
}

void qn_text_add_folder(qn_text *path, const char *store, const char *property) {
    qn_text printable = {0};
    qn_text_add_printable(&printable, property);
    add_store(path, store);
    qn_text_add_file_name(path, qn_text_string(&printable));
    QN_RELEASE(&printable);
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

typedef void visitor(const char *path, void *context, qn_text *complaints);

static void visit_folder(const char *folder, visitor *visit, void *context, qn_text *complaints) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, compare_names);
    if (count < 0 && errno != ENOENT && errno != ENOTDIR) {
        qn_text_add_line(complaints, "%s: %s", folder, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        qn_text path = {0};
        qn_text_format(&path, "%s/%s", folder, entries[i]->d_name);
        visit(path.items, context, complaints);
        QN_RELEASE(&path);
        free(entries[i]);
    }
    free(entries);
}

static void load_file(const char *path, void *context, qn_text *complaints) {
    qn_saved_cases *cases = context;
    const char *suffix = strrchr(path, '.');
    if (suffix == NULL || strcmp(suffix, SUFFIX) != 0) {
        return;
    }
    qn_saved_case saved = {0};
    qn_text error = {0};
    if (qn_saved_case_read(&saved, path, &error)) {
        *QN_PUSH(cases) = saved;
    } else {
        qn_text_add_line(complaints, "%s", error.items);
        qn_saved_case_release(&saved);
    }
    QN_RELEASE(&error);
}

typedef struct filter {
    const char *part;
    qn_saved_cases *cases;
} filter;

static void load_if_named(const char *path, void *context, qn_text *complaints) {
    const filter *wanted = context;
    if (strstr(strrchr(path, '/'), wanted->part) != NULL) {
        load_file(path, wanted->cases, complaints);
    }
}

void qn_load_cases_beside(const char *path, const char *part, qn_saved_cases *cases) {
    qn_text folder = {0};
    qn_text ignored = {0};
    const char *slash = strrchr(path, '/');
    qn_text_add_bytes(&folder, slash != NULL ? path : ".",
                      slash != NULL ? (size_t)(slash - path) : 1);
    visit_folder(qn_text_string(&folder), load_if_named, &(filter){part, cases}, &ignored);
    QN_RELEASE(&folder);
    QN_RELEASE(&ignored);
}

static void load_folder(const char *folder, void *cases, qn_text *complaints) {
    visit_folder(folder, load_file, cases, complaints);
}

static void visit_property(const char *store, const char *property, visitor *visit,
                           qn_saved_cases *cases, qn_text *complaints) {
    qn_text folder = {0};
    qn_text_add_folder(&folder, store, property);
    visit_folder(folder.items, visit, cases, complaints);
    QN_RELEASE(&folder);
}

void qn_store_load(const char *store, const char *property, qn_saved_cases *cases,
                   qn_text *complaints) {
    visit_property(store, property, load_file, cases, complaints);
}

static bool is_head_start(const char *path) {
    static const qn_saved_kind kinds[] = {QN_SAVED_FOUND, QN_SAVED_BEST, QN_SAVED_FRONT,
                                          QN_SAVED_COVERAGE, QN_SAVED_PATTERN};
    const char *name = strrchr(path, '/') + 1;
    bool is = false;
    for (size_t i = 0; i < QN_COUNT(kinds); i++) {
        const char *kind = qn_saved_kind_name(kinds[i]);
        is |= strcspn(name, "-+.") == strlen(kind) && strncmp(name, kind, strlen(kind)) == 0;
    }
    return is;
}

static void load_finding(const char *path, void *cases, qn_text *complaints) {
    if (!is_head_start(path)) {
        load_file(path, cases, complaints);
    }
}

static void load_head_start(const char *path, void *cases, qn_text *complaints) {
    if (is_head_start(path)) {
        load_file(path, cases, complaints);
    }
}

void qn_store_load_findings(const char *store, const char *property, qn_saved_cases *cases,
                            qn_text *complaints) {
    visit_property(store, property, load_finding, cases, complaints);
}

void qn_store_load_head_starts(const char *store, const char *property, qn_saved_cases *cases,
                               qn_text *complaints) {
    visit_property(store, property, load_head_start, cases, complaints);
}

typedef struct strays {
    const char *store;
    const qn_index *known;
    qn_saved_cases *cases;
} strays;

static void load_if_stray(const char *folder, void *context, qn_text *complaints) {
    const strays *self = context;
    qn_text path = {0};
    add_store(&path, self->store);
    qn_text_add(&path, strrchr(folder, '/') + 1);
    if (qn_index_find(self->known, qn_hash_string(path.items)) == QN_ABSENT) {
        visit_folder(path.items, load_finding, self->cases, complaints);
    }
    QN_RELEASE(&path);
}

void qn_store_load_strays(const char *store, const qn_index *known, qn_saved_cases *cases) {
    qn_text ignored = {0}; /* they may be another program's */
    visit_folder(store, load_if_stray, &(strays){store, known, cases}, &ignored);
    QN_RELEASE(&ignored);
}

void qn_store_load_all(const char *store, qn_saved_cases *cases, qn_text *complaints) {
    visit_folder(store, load_folder, cases, complaints);
}

void qn_saved_cases_release(qn_saved_cases *cases) {
    for (size_t i = 0; i < cases->len; i++) {
        qn_saved_case_release(&cases->items[i]);
    }
    QN_RELEASE(cases);
}

void qn_saved_case_of_best(qn_saved_case *saved, const char *property, const qn_record *record,
                           const qn_tree *tree, uint64_t size) {
    *saved = (qn_saved_case){.kind = QN_SAVED_BEST,
                             .minimized = record->rating.minimized,
                             .score = record->rating.score,
                             .size = size};
    qn_text_add_printable(&saved->property, property);
    qn_text_add_printable(&saved->label, qn_text_string(&record->label));
    qn_text_add(&saved->place, qn_text_string(&record->place));
    qn_tree_copy(&saved->tree, tree);
}

int qn_lock_folder_of(const char *path) {
    qn_text folder = {0};
    qn_text_add_bytes(&folder, path, (size_t)(strrchr(path, '/') - path));
    qn_make_folders(path);
    const int descriptor = open(folder.items, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    qn_lock_file(descriptor);
    QN_RELEASE(&folder);
    return descriptor;
}

void qn_unlock_folder(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

bool qn_write_saved_case(const qn_saved_case *saved, qn_text *error) {
    qn_text text = {0};
    qn_text_add_saved_case(&text, saved);
    /* A search may have thousands of best cases, and can find them again. */
    const qn_durability durability =
        saved->kind == QN_SAVED_BEST || saved->kind == QN_SAVED_FRONT || saved->is_draft ||
                saved->kind == QN_SAVED_COVERAGE || saved->kind == QN_SAVED_PATTERN
            ? QN_WHOLE
            : QN_ON_DISK;
    const bool is_written =
        qn_write_file(saved->path.items, text.items, text.len, durability, error);
    QN_RELEASE(&text);
    return is_written;
}

static bool is_named_by_hash(const qn_saved_case *saved) {
    return saved->kind != QN_SAVED_BEST && saved->kind != QN_SAVED_WITNESS;
}

static void name_file(const char *store, qn_saved_case *saved, uint64_t hash, int attempt) {
    qn_text *path = &saved->path;
    qn_text_truncate(path, 0);
    qn_text_add_folder(path, store, qn_text_string(&saved->property));
    qn_text_format(path, "/%s", qn_saved_kind_name(saved->kind));
    if (is_named_by_hash(saved)) {
        qn_text_format(path, "-%012" PRIx64, hash >> 16);
    } else if (saved->label.len > 0) {
        qn_text_add(path, "-");
        qn_text_add_file_name(path, saved->label.items);
    }
    if (attempt > 1) {
        qn_text_format(path, "+%d", attempt);
    }
    qn_text_add(path, SUFFIX);
}

/* A file of an older format keeps the name that it has. */
void qn_name_saved_case(const char *store, qn_saved_case *saved, int attempt) {
    static uint64_t (*const hashes[])(const qn_tree *tree) = {qn_tree_hash_by_indexes,
                                                              qn_tree_hash_by_places, qn_tree_hash};
    const bool by_hash = is_named_by_hash(saved);
    for (size_t i = 0; i < QN_COUNT(hashes); i++) {
        name_file(store, saved, by_hash ? hashes[i](&saved->tree) : 0, attempt);
        if (!by_hash || access(saved->path.items, F_OK) == 0) {
            return;
        }
    }
}

bool qn_is_same_saved_case(const qn_saved_case *a, const qn_saved_case *b) {
    return qn_is_same_case(&a->tree, &b->tree);
}

/* Of two best cases that tie, the smaller one stays, so that a file in git is left in peace. */
bool qn_supersedes(const qn_saved_case *fresh, const qn_saved_case *old) {
    if (fresh->kind == QN_SAVED_FAMILY) {
        return fresh->is_accepted && !old->is_accepted && qn_is_same_saved_case(fresh, old);
    }
    /* A witness with a message is the evidence of a gate that failed. */
    if (fresh->is_draft || (old->message.len > 0 && fresh->message.len == 0)) {
        return false;
    }
    if (fresh->kind != QN_SAVED_BEST || fresh->minimized != old->minimized) {
        return true;
    }
    if (fresh->score != old->score) {
        return fresh->score > old->score;
    }
    const bool is_fuller =
        fresh->values.len > 0 && (old->values.len == 0 || qn_is_same_saved_case(fresh, old));
    return is_fuller || qn_tree_choices(&fresh->tree) < qn_tree_choices(&old->tree);
}

/* One pattern can have several causes, and a cause can grow worse than was accepted. */
static bool is_same_family(const qn_saved_case *a, const qn_saved_case *b) {
    return qn_is_same_saved_case(a, b) &&
           strcmp(qn_text_string(&a->message), qn_text_string(&b->message)) == 0 &&
           strcmp(qn_text_string(&a->label), qn_text_string(&b->label)) == 0 &&
           qn_is_same_cause(&a->place, &a->callers, &b->place, &b->callers);
}

qn_saving qn_store_save(const char *store, qn_saved_case *saved, qn_text *error) {
    qn_name_saved_case(store, saved, 1);
    const int lock = qn_lock_folder_of(saved->path.items);
    qn_saved_case old = {0};
    qn_text ignored = {0};
    bool has_old = false;
    for (int attempt = 2; !has_old && access(saved->path.items, F_OK) == 0; attempt++) {
        qn_saved_case_release(&old);
        has_old = qn_saved_case_read(&old, saved->path.items, &ignored) &&
                  old.kind == saved->kind &&
                  (old.kind != QN_SAVED_FAMILY || is_same_family(saved, &old));
        if (!has_old) {
            qn_name_saved_case(store, saved, attempt);
        }
    }
    qn_saving saving =
        has_old && qn_is_same_saved_case(saved, &old) ? QN_SAVED : QN_KEPT_A_BETTER_ONE;
    if (!has_old || qn_supersedes(saved, &old)) {
        saving = qn_write_saved_case(saved, error) ? QN_SAVED : QN_NOT_SAVED;
    }
    qn_unlock_folder(lock);
    qn_saved_case_release(&old);
    QN_RELEASE(&ignored);
    return saving;
}

bool qn_store_add(const char *store, qn_saved_case *saved, qn_text *error) {
    qn_name_saved_case(store, saved, 1);
    return access(saved->path.items, F_OK) == 0 || qn_write_saved_case(saved, error);
}

/* Errors are left to the saving at the end, which will meet them too. */
void qn_store_draft(const char *store, qn_saved_case *saved, qn_text *path) {
    qn_text ignored = {0};
    qn_saved_case old = {0};
    saved->is_draft = true;
    qn_name_saved_case(store, saved, 1);
    const int lock = qn_lock_folder_of(saved->path.items);
    if (strcmp(saved->path.items, qn_text_string(path)) != 0 &&
        qn_store_add(store, saved, &ignored)) {
        if (path->len > 0 && qn_saved_case_read(&old, path->items, &ignored) && old.is_draft) {
            unlink(path->items);
        }
        QN_SWAP(path, &saved->path);
    }
    qn_unlock_folder(lock);
    qn_saved_case_release(&old);
    QN_RELEASE(&ignored);
}

bool qn_store_save_corpus(const char *store, const char *property, const qn_archive *archive,
                          uint64_t size, uint64_t from_step, qn_text *error) {
    qn_index done = {0}; /* by the case's address */
    qn_saved_case saved = {.kind = QN_SAVED_COVERAGE, .size = size};
    qn_text_add_printable(&saved.property, property);
    for (const qn_record *record = archive->records.items;
         record < QN_END(&archive->records) && error->len == 0; record++) {
        if (qn_traits_of_features[record->rating.kind].is_corpus && record->kept != NULL &&
            record->rating.step >= from_step &&
            qn_index_find(&done, (uintptr_t)record->kept) == QN_ABSENT) {
            *qn_index_at(&done, (uintptr_t)record->kept) = 0;
            qn_tree_copy(&saved.tree, &record->kept->tree);
            qn_store_add(store, &saved, error);
        }
    }
    qn_saved_case_release(&saved);
    qn_index_release(&done);
    return error->len == 0;
}

bool qn_store_rescore(const qn_saved_case *saved, double score, const char *place, qn_text *error) {
    const int lock = qn_lock_folder_of(saved->path.items);
    qn_saved_case now = {0};
    bool is_done = qn_saved_case_read(&now, saved->path.items, error);
    if (is_done && qn_is_same_saved_case(saved, &now)) {
        now.score = score;
        qn_text_truncate(&now.place, 0);
        qn_text_add(&now.place, place);
        is_done = qn_write_saved_case(&now, error);
    }
    qn_unlock_folder(lock);
    qn_saved_case_release(&now);
    return is_done;
}

void qn_text_add_attachments_folder(qn_text *folder, const char *case_path) {
    qn_text_format(folder, "%.*s.files", (int)(strlen(case_path) - strlen(SUFFIX)), case_path);
}

static void remove_file(const char *path, void *context, qn_text *complaints) {
    (void)context;
    (void)complaints;
    unlink(path);
}

void qn_remove_attachments(const char *case_path) {
    qn_text folder = {0};
    qn_text ignored = {0};
    qn_text_add_attachments_folder(&folder, case_path);
    visit_folder(folder.items, remove_file, NULL, &ignored);
    rmdir(folder.items);
    QN_RELEASE(&folder);
    QN_RELEASE(&ignored);
}

void qn_store_remove(const char *case_path) {
    qn_remove_attachments(case_path);
    unlink(case_path);
}

static void copy_into(const char *path, void *folder, qn_text *error) {
    qn_text bytes = {0};
    qn_text copy = {0};
    qn_text_format(&copy, "%s%s", (const char *)folder, strrchr(path, '/'));
    if (error->len == 0 && qn_read_file(path, QN_MAX_ATTACHMENT, &bytes, error)) {
        qn_write_file(copy.items, bytes.items, bytes.len, QN_WHOLE, error);
    }
    QN_RELEASE(&bytes);
    QN_RELEASE(&copy);
}

bool qn_store_copy_attachments(const char *from_case, const char *to_case, qn_text *error) {
    qn_text from = {0};
    qn_text to = {0};
    qn_text_add_attachments_folder(&from, from_case);
    qn_text_add_attachments_folder(&to, to_case);
    visit_folder(from.items, copy_into, to.items, error);
    QN_RELEASE(&from);
    QN_RELEASE(&to);
    return error->len == 0;
}

/* The new file is there before the old one goes, so any other program sees at least one. */
bool qn_store_move(const char *store, qn_saved_case *saved, const char *property, qn_text *error) {
    qn_text old = saved->path;
    saved->path = (qn_text){0};
    qn_text_truncate(&saved->property, 0);
    qn_text_add_printable(&saved->property, property);
    const bool is_moved = qn_store_save(store, saved, error) != QN_NOT_SAVED &&
                          qn_store_copy_attachments(old.items, saved->path.items, error);
    if (is_moved && !qn_is_same_file(old.items, saved->path.items)) {
        qn_store_remove(old.items);
        *strrchr(old.items, '/') = '\0';
        rmdir(old.items); /* if that was its last file */
    }
    QN_RELEASE(&old);
    return is_moved;
}
